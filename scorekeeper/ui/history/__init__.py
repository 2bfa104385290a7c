"""Past matches."""
