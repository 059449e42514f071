"""An operator's rules, in the form that every consumer reads."""
