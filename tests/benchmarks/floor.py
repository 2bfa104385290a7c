"""The floor: a one-button Flet counter, served or built exactly as the app is."""

import sys
from pathlib import Path

COUNTER = """
import flet as ft

@ft.component
def Counter():
    count, set_count = ft.use_state(0)
    return ft.Column([ft.Text(f"Count {count}."), ft.Button("Add one", on_click=lambda: set_count(count + 1))])

def show(page, *_):
    page.render(Counter)
"""
SITE_ENTRY = f"{COUNTER}\nft.run(show)\n"
COMMAND = [sys.executable, "-m", "tests.benchmarks.floor"]

if __name__ == "__main__":
    from scorekeeper.hosts.server.run import serve

    program = {}
    exec(COUNTER, program)
    serve("127.0.0.1", 0, Path(sys.argv[sys.argv.index("--data-dir") + 1]), None, None, program["show"])
