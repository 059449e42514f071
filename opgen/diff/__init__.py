"""What a change of specs does to callers."""
