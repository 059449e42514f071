"""Facts about CANN, each stated once."""
