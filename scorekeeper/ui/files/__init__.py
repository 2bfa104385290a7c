"""Importing a file, and taking a backup."""
