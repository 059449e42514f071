"""The expression language: parsing, types and type checking."""
