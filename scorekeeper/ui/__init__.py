"""The screens, in declarative Flet. The same code runs on a server, in a browser and in a native build."""
