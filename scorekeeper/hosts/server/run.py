"""`scorekeeper serve`."""

import asyncio
import errno
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import segno
import uvicorn

from scorekeeper.hosts.server.addresses import EVERYWHERE, http_address, is_loopback, public_address, reachable_host
from scorekeeper.hosts.server.app import Attach, build_app
from scorekeeper.hosts.server.memory import collect_less, on_a_roomy_stack
from scorekeeper.hosts.server.sockets import LARGEST_MESSAGE
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Database
from scorekeeper.table.club import Club
from scorekeeper.ui.app import attach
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
    with closing(_listen(host, port)) as listener, closing(Database.in_folder(folder)) as db:
        port = listener.getsockname()[1]
        address = http_address(reachable_host(host), port)
        here = http_address("127.0.0.1", port) if host in EVERYWHERE else address
        club = Club(db, offload=asyncio.to_thread)
        config = uvicorn.Config(
            build_app(club, address, public_url, show),
            log_level="warning",
            access_log=False,
            server_header=False,
            ws_max_size=LARGEST_MESSAGE,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            ws_per_message_deflate=False,
            limit_concurrency=2000,
            timeout_graceful_shutdown=2,
        )

        async def run() -> None:
            key = await club.keys.keep_owner_key()
            # The socket is listening already, so a visit made at once waits its turn.
            _announce(Host(public_url or address).link(key))
            if open_link:
                open_link(Host(here).link(key))
            collect_less()
            await uvicorn.Server(config).serve([listener])

        with suppress(KeyboardInterrupt):
            on_a_roomy_stack(lambda: asyncio.run(run()))


def open_in_browser(link: str) -> None:
    # With no display, Python would start a text browser in the terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=512, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal("port-in-use", port=port) from None
        raise Refusal("cannot-listen", host=host, port=port, detail=str(error).partition(" (while")[0]) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(link: str) -> None:
    print(f"Open: {link}", flush=True)
    if is_loopback(link):
        print("That link works on this machine only.")
    else:
        print("Scan this on your own phone. It is the owner's link: invite others from a match's menu.")
    segno.make(link, micro=False).terminal(compact=(sys.stdout.encoding or "").lower().startswith("utf"), border=2)
    print("Press Ctrl+C to stop.", flush=True)
