"""Cases: reading them, and deriving them from rules."""
