"""Showing a match on another device."""
