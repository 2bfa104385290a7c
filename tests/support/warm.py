"""Imported once, by the process from which `ForkedServer` forks, so that no server has to import anything."""

import os
import sys

import scorekeeper.hosts.server.run  # noqa: F401
from scorekeeper.hosts.cli import main
from scorekeeper.ui.routes import import_screens

import_screens()


def run(words, out, errors):
    sys.stdout, sys.stderr = os.fdopen(out.fileno(), "w"), os.fdopen(os.open(errors, os.O_WRONLY | os.O_APPEND), "w", 1)
    sys.exit(main(words))
