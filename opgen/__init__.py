"""Generates guarded host code for Ascend CANN operators from short YAML specs."""
