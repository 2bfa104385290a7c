"""The listening socket."""

import errno
import socket
import sys
from typing import Any

from scorekeeper.refusal import Refusal

MOST_SOCKETS = 500 if sys.platform == "win32" else 2000
"""On Windows, select() fails with more than 512, and would take the event loop with it."""


class Listener(socket.socket):
    """Hangs up on connections beyond a limit. Uvicorn's own limit accepts them first."""

    def __init__(self, listening: socket.socket, most: int) -> None:
        super().__init__(listening.family, listening.type, socket.IPPROTO_TCP, listening.detach())
        self._most = most
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted = [held for held in self._accepted if held.fileno() != -1]
        if len(self._accepted) >= self._most:
            connection.close()
            raise ConnectionAbortedError  # The selector loop passes over this one, and goes on listening.
        self._accepted.append(connection)
        return connection, address


def listen(host: str, port: int, most: int = MOST_SOCKETS) -> Listener:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family, backlog=512, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal("port-in-use", port=port) from None
        raise Refusal("cannot-listen", host=host, port=port, detail=str(error).partition(" (while")[0]) from None
    return Listener(listening, most)
