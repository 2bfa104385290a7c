"""A match: its record, the edits that can be made to it, and the standings derived from it. Pure."""
