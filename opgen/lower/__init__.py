"""From the spec model to the IR."""
