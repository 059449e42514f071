"""Checks of compiled code against what its spec means."""
