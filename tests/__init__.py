"""The tests start the app many times, so they keep its bytecode even where the environment says not to."""

import os
import sys

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
