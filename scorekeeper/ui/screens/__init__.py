"""One module for each screen; `routes` says which is shown.

A screen is a thin component that reads the services, and a plain function that takes values and callbacks.
"""
