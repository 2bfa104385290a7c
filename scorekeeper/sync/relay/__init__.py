"""The connection to the relay, with its retries and its quota."""
