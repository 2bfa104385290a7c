"""The floor: a one-button counter on stock Flet. As a static site it is built by our builder: Flet's needs a CDN."""

import socket
import sys

COUNTER = """
import flet as ft

@ft.component
def Counter():
    count, set_count = ft.use_state(0)
    parts = [ft.Text(f"Count {count}."), ft.Button("Add one", on_click=lambda: set_count(count + 1))]
    return ft.Column(parts, key="ruler 0")

def show(page):
    page.render(Counter)
"""
SITE_ENTRY = f"{COUNTER}\nft.run(show)\n"
COMMAND = [sys.executable, "-m", "tests.benchmarks.floor"]

if __name__ == "__main__":
    import flet_web.fastapi
    import uvicorn

    program = {}
    exec(COUNTER, program)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"Open: http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(uvicorn.Config(flet_web.fastapi.app(program["show"], no_cdn=True), log_level="warning")).run(
        [listener]
    )
