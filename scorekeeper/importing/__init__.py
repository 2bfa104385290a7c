"""Deciding what a file adds to the stored scores."""
