"""One module for each screen; `routes` says which is shown."""
