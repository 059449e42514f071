"""From generated text to the disk: formatting, manifests, the render cache and safe writing."""
