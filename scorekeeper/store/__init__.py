"""The event log, and the rows kept beside it, in SQLite."""
