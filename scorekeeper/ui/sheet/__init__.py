"""The score sheet, and correcting it."""
