"""Specs from the files that an existing project has."""
