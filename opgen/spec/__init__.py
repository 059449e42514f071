"""Spec files, read into a model that knows where each value was written."""
