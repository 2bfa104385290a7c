"""Sending scores between devices, through a relay."""
