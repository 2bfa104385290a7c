"""Reading score sheets as people keep them."""
