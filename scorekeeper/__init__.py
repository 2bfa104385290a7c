"""Goat Scorekeeper. Its public surface is the command line and its files; these modules are internal."""
