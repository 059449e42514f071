"""Formatting generated text and keeping the output folder in step with it."""
