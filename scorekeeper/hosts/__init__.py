"""The ways to run the app: the command line, a server, a static site and a native build."""
