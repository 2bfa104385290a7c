"""Each device's WebSocket: its Flet session, and the heartbeat on it."""

import asyncio
import gc
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import flet as ft
from flet.messaging.protocol import MessageAction
from flet_web.fastapi import app_manager
from flet_web.fastapi.flet_app import FletApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from scorekeeper.hosts.server import properties
from scorekeeper.hosts.server.join_auth import JoinAuth
from scorekeeper.hosts.server.receipts import FrameCount, Receipts
from scorekeeper.services.container import Services
from scorekeeper.ui.app import tap_missed

LARGEST_MESSAGE = 2 * 2**20
"""Room for the result card, which a device draws and sends back."""
LAST_TAPS_SECONDS = 3
"""Closing a session cancels its work, so a save tapped just before its socket closed is given time to finish."""
MESSAGES_A_SECOND = 20
MESSAGES_AT_ONCE = 200
"""A socket is read no faster than this. Nothing is dropped: a sender who hurries only waits."""
PULSE_SECONDS = 2
Show = Callable[[ft.Page, str, str], None]
"""Puts the app on a page, given the device's key and the address that it came by."""


class Sockets:
    def __init__(self, services: Services, join_auth: JoinAuth, show: Show) -> None:
        self._services = services
        self._auth = join_auth
        self._show = show
        self._closing: set[asyncio.Task[None]] = set()
        self._closed = 0
        self._receipts = Receipts()

    async def serve(self, socket: WebSocket) -> None:
        key = self._auth.admit(socket)
        if key is None:
            await socket.close(1008)
            return
        self._auth.open_sockets[key] += 1
        connection = _Connection(self._show, key, self._auth.address_of(socket))
        counted, count = self._receipts.counting(socket)
        pulse = asyncio.create_task(self._pulse(socket, key, count))
        try:
            await connection.handle(counted)
        except (WebSocketDisconnect, RuntimeError, OSError):
            pass  # It went away in mid-message.
        finally:
            pulse.cancel()
            self._auth.open_sockets -= Counter([key])
            closing = asyncio.create_task(self._forget(connection.session_name))
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)

    async def _forget(self, session_name: str) -> None:
        await app_manager.disconnect_session(session_name, 0)  # Flet skips this when a send fails.
        await asyncio.sleep(LAST_TAPS_SECONDS)
        await app_manager.delete_session(session_name)
        self._closed += 1
        if self._closed > self._auth.open_sockets.total() and len(self._closing) == 1:
            self._closed = 0
            # A closed screen is full of cycles, which would otherwise last into the next evening.
            asyncio.get_running_loop().call_later(1, gc.collect)  # Its close handler runs first.

    async def _pulse(self, socket: WebSocket, key: str, count: FrameCount) -> None:
        """Send a receipt every so often, which shows the device that its line is up."""
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while True:
                await asyncio.sleep(PULSE_SECONDS)
                if self._services.keys.grant(key) is None:
                    await socket.close(1008)
                    return
                await socket.send_bytes(count.receipt())


class _Connection(FletApp):  # type: ignore[misc]
    """Flet's connection, mended where it would resume a session, keep a closed device, or be swamped by one."""

    def __init__(self, show: Show, key: str, address: str) -> None:
        self._start = lambda page: show(page, key, address)
        self._is_registered = False
        self.session_name = ""
        self._allowance = float(MESSAGES_AT_ONCE)
        self._counted_at = time.monotonic()
        super().__init__(asyncio.get_running_loop(), app_manager.executor, None, None)

    async def _FletApp__on_session_created(self) -> None:
        # Flet keeps a hub for every `main` that it has seen, so each device's own is kept out of its sight.
        self._FletApp__main = self._start
        await FletApp._FletApp__on_session_created(self)

    async def _FletApp__on_message(self, data: Any) -> None:
        await self._wait_for_allowance()
        action, body = data
        is_registering = action == MessageAction.REGISTER_CLIENT.value
        if is_registering == self._is_registered:
            raise WebSocketDisconnect(1008)  # It registers first, and once: each time would make another session.
        if is_registering:
            self._is_registered = True
            body["session_id"] = ""  # In a resumed session, the device's services never answer.
            body["page"] = properties.allowed(body.get("page"), properties.PAGE)
        elif not self._is_for_a_live_control(body):
            # Flet would search the whole tree for the control, or hang up.
            page = self._FletApp__session.page
            if body.get("name") == "click" and page.data:
                tap_missed(page)
            return
        elif action == MessageAction.UPDATE_CONTROL_PROPS.value:
            control = self._FletApp__session.index.get(body.get("id"))
            body["props"] = properties.allowed(body.get("props"), properties.shape_of(control))
        await FletApp._FletApp__on_message(self, data)

    async def _wait_for_allowance(self) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_A_SECOND
        self._counted_at = now
        self._allowance = min(MESSAGES_AT_ONCE, self._allowance + earned) - 1
        await asyncio.sleep(max(0, -self._allowance / MESSAGES_A_SECOND))  # Even at 0, others get their turn.

    def _is_for_a_live_control(self, body: dict[str, Any]) -> bool:
        return any(body.get(name) in self._FletApp__session.index for name in ("target", "id", "control_id"))

    async def _FletApp__receive_loop(self) -> None:
        await FletApp._FletApp__receive_loop(self)
        if self._FletApp__session is None:  # It left before registering, and Flet would wait for ever.
            self._FletApp__send_queue.put_nowait(None)
            raise WebSocketDisconnect
        self.session_name = self._FletApp__get_unique_session_id(self._FletApp__session.id)

    def send_message(self, message: object) -> None:
        # Flet drops its queue a turn before it tells the session, and a patch sent then would raise.
        if self._FletApp__send_queue is not None:
            super().send_message(message)
