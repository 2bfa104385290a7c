"""Known matches, written out as sheets in random mixes of every documented shape."""
