"""A match: its entries, the log that they come from, and everything derived from them. Pure."""
