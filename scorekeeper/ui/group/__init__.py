"""A group's own screens."""
