"""Receipts, which tell a device how many of its frames the server has read, and so whether a tap has arrived.

A receipt is a frame of one byte for its kind and four for the count. `live.js` keeps them from Flet.
"""

from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass

from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

THIS_SOCKET = b"\x02"
LOST_SOCKET = b"\x03"
CLICK = b"\xa4name\xa5click"
"""How MessagePack writes the part of an event that makes it a tap."""
SOCKETS_KEPT = 2000


@dataclass
class FrameCount:
    frames: int = 0
    is_final: bool = False
    """The device has given this socket up, and nothing more is read from it."""

    def receipt(self, kind: bytes = THIS_SOCKET) -> bytes:
        return kind + self.frames.to_bytes(4)


class Receipts:
    """The counts of the latest sockets, by the ticket that opened each."""

    def __init__(self) -> None:
        self._counts: OrderedDict[str, FrameCount] = OrderedDict()

    def counting(self, socket: WebSocket) -> tuple[WebSocket, FrameCount]:
        """Wrap a socket so that each tap gets a receipt.

        Its `after` names a socket that the device has lost. That one's count is closed and sent first, so a tap that
        the device is told did not arrive can never arrive later.
        """
        lost = self._counts.get(socket.query_params.get("after", ""))
        if lost:
            lost.is_final = True
        count = self._counts[socket.query_params["ticket"]] = FrameCount()
        if len(self._counts) > SOCKETS_KEPT:
            self._counts.popitem(last=False)

        async def send(message: Message) -> None:
            # Starlette stops receiving once a send has failed, though the device's last taps may still be waiting.
            with suppress(WebSocketDisconnect, RuntimeError, OSError):
                await socket.send(message)

        async def receive() -> Message:
            message = await socket.receive()
            if message["type"] != "websocket.receive":
                return message
            if count.is_final:
                return {"type": "websocket.disconnect", "code": 1000}
            count.frames += 1
            if lost and count.frames == 1:
                await send({"type": "websocket.send", "bytes": lost.receipt(LOST_SOCKET)})
            if CLICK in (message.get("bytes") or b""):
                await send({"type": "websocket.send", "bytes": count.receipt()})
            return message

        return WebSocket(socket.scope, receive, send), count
