"""`scorekeeper serve`."""

import asyncio
import gc
import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from scorekeeper.hosts.pages import attach
from scorekeeper.hosts.server.addresses import EVERYWHERE, http_address, public_address, reachable_hosts
from scorekeeper.hosts.server.app import Attach, build_app
from scorekeeper.hosts.server.listener import listen
from scorekeeper.hosts.server.sockets import LARGEST_MESSAGE
from scorekeeper.hosts.server.terminal import announce
from scorekeeper.services.container import Services
from scorekeeper.store.database import Database
from scorekeeper.ui.host import Host


def serve(
    host: str,
    port: int,
    folder: Path,
    public_url: str | None,
    open_link: Callable[[str], object] | None,
    show: Attach = attach,
) -> None:
    """Serve until interrupted. `open_link` is given the owner's link, as this machine's browser should use it."""
    public_url = public_address(public_url) if public_url else None
    with closing(listen(host, port)) as listener, closing(Database.in_folder(folder)) as db:
        port = listener.getsockname()[1]
        best, *others = reachable_hosts(host)
        address = http_address(best, port)
        here = http_address("127.0.0.1", port) if host in EVERYWHERE else address
        services = Services(db, offload=asyncio.to_thread)
        config = uvicorn.Config(
            build_app(services, address, public_url, show),
            log_level="warning",
            access_log=False,
            server_header=False,
            ws_max_size=LARGEST_MESSAGE,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            ws_per_message_deflate=False,  # It breaks the socket in Safari 15.0 to 15.3.
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        _stop_on_signals(server)
        gc.freeze()  # Or each full collection would hold up a tap while it went through every module.

        async def run() -> None:
            key = await services.keys.keep_owner_key()
            # The socket is listening already, so a visit made at once waits its turn.
            announce(Host(public_url or address).link(key), [] if public_url else others)
            if open_link:
                open_link(Host(here).link(key))
            await server.serve([listener])

        # Windows' own loop stops listening for good if a connection is aborted while it is being accepted.
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(run())


def _stop_on_signals(server: uvicorn.Server) -> None:
    """Stop in good order on a signal, which would otherwise leave the latest rounds in the database's side file."""

    def stop(*_: object) -> None:
        server.should_exit = True

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, stop)


def open_in_browser(link: str) -> None:
    # With no display, Python would start a text browser in the terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
