"""Runs hand-written C++ against a spec, and reports where the two disagree."""
