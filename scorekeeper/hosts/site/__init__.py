"""The phone alone: the same app under Pyodide, as a static site."""
