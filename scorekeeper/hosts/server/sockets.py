"""Each device's WebSocket: who may open one, how many, and the heartbeat on it."""

import asyncio
import gc
import hashlib
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import flet as ft
from flet.messaging.protocol import MessageAction
from flet_web.fastapi import app_manager
from flet_web.fastapi.flet_app import FletApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from scorekeeper.hosts.server.door import Door
from scorekeeper.table.club import Club
from scorekeeper.table.protocol import Role

MOST_CONNECTIONS = 250
MOST_PER_KEY = 32
LARGEST_MESSAGE = 2 * 2**20
"""Room for the result card, which a device draws and sends back."""
SESSION_SECONDS = 45
"""How long a device that drops out keeps what it was typing. Scores are in the database, and do not depend on it."""
MESSAGES_A_SECOND = 20
MESSAGES_AT_ONCE = 200
"""A socket is read no faster than this. Nothing is dropped: a sender who hurries only waits."""
SWEEP_SECONDS = 2
PULSE = b"\x02"
PULSE_SECONDS = 2
Show = Callable[[ft.Page, str, str], None]
"""Puts the app on a page, given the device's key and the address that it came by."""


async def sweep_sessions() -> None:
    """Forget the devices that have stayed away. Flet's own sweep holds on to the last one that it looked at."""
    sessions, closed = app_manager._FletAppManager__sessions, 0
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        now = datetime.now(UTC)
        gone = [name for name, session in sessions.items() if session.expires_at and session.expires_at < now]
        for name in gone:
            await app_manager.delete_session(name)
        closed += len(gone)
        if closed > len(sessions):
            closed = 0
            await asyncio.sleep(1)  # Their close handlers run first.
            gc.collect()  # A closed screen is full of cycles, which would otherwise last into the next evening.


class Sockets:
    def __init__(self, club: Club, door: Door, show: Show) -> None:
        self._club = club
        self._door = door
        self._show = show
        self._open: Counter[str] = Counter()

    def has_room(self, key: str) -> bool:
        """The owner is never shut out by everyone else."""
        grant = self._club.keys.grant(key)
        if grant and grant.role == Role.OWNER:
            return self._open[key] < MOST_CONNECTIONS
        return self._open[key] < MOST_PER_KEY and self._open.total() < MOST_CONNECTIONS

    async def serve(self, socket: WebSocket) -> None:
        key = self._door.key_of(socket)
        if key is None or not self._door.is_ours(socket) or not self.has_room(key):
            await socket.close(1008)
            return
        self._open[key] += 1
        connection = _Connection(self._show, key, self._door.address_of(socket))
        pulse = asyncio.create_task(self._pulse(socket, key))
        try:
            await connection.handle(_bound_to(key, socket))
        except (WebSocketDisconnect, RuntimeError, OSError):
            pass  # It went away in mid-message.
        finally:
            pulse.cancel()
            self._open -= Counter([key])
            await connection.let_go()

    async def _pulse(self, socket: WebSocket, key: str) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while True:
                await asyncio.sleep(PULSE_SECONDS)
                if self._club.keys.grant(key) is None:
                    await socket.close(1008)
                    return
                await socket.send_bytes(PULSE)


class _Connection(FletApp):  # type: ignore[misc]
    """Flet's connection, mended where it would keep a closed device, freeze one that returns, or be swamped by one."""

    def __init__(self, show: Show, key: str, address: str) -> None:
        self._start = lambda page: show(page, key, address)
        self._is_registered = False
        self._allowance, self._counted_at = float(MESSAGES_AT_ONCE), time.monotonic()
        super().__init__(asyncio.get_running_loop(), app_manager.executor, None, None, SESSION_SECONDS)

    async def _FletApp__on_session_created(self) -> None:
        # Flet keeps a hub for every `main` that it has seen, so each device's own is kept out of its sight.
        self._FletApp__main = self._start
        await FletApp._FletApp__on_session_created(self)

    async def _FletApp__on_message(self, data: Any) -> None:
        now = time.monotonic()
        earned, self._counted_at = (now - self._counted_at) * MESSAGES_A_SECOND, now
        self._allowance = min(MESSAGES_AT_ONCE, self._allowance + earned) - 1
        await asyncio.sleep(max(0, -self._allowance / MESSAGES_A_SECOND))  # Even at 0, others get their turn.
        if (data[0] == MessageAction.REGISTER_CLIENT.value) == self._is_registered:
            raise WebSocketDisconnect(1008)  # It registers first, and once: each time would make another session.
        self._is_registered = True
        # Flet would search the whole tree for a control that it does not know.
        if data[0] != MessageAction.CONTROL_EVENT.value or data[1]["target"] in self._FletApp__session.index:
            await FletApp._FletApp__on_message(self, data)

    async def _FletApp__receive_loop(self) -> None:
        await FletApp._FletApp__receive_loop(self)
        if self._FletApp__session is None:  # It left before registering, and Flet would wait for ever.
            self._FletApp__send_queue.put_nowait(None)
            raise WebSocketDisconnect

    def send_message(self, message: object) -> None:
        # Flet drops its queue a turn before it tells the session. A patch sent then would raise, and silently end the
        # session's drawing for good. Nothing is lost by dropping it: a device that returns is sent the whole page.
        if self._FletApp__send_queue is not None:
            super().send_message(message)

    async def let_go(self) -> None:
        """Start the session's expiry, which Flet skips when a send fails."""
        if (session := self._FletApp__session) is not None and session.connection is self:
            await session.disconnect(SESSION_SECONDS)


def _bound_to(key: str, socket: WebSocket) -> WebSocket:
    """Flet resumes a session for the same user agent. With the key in it, a new key starts a new session."""
    agent = hashlib.sha256(f"{key} {socket.headers.get('user-agent')}".encode()).hexdigest()
    socket.scope["headers"] = [(b"user-agent", agent.encode()), *socket.scope["headers"]]
    del socket._headers
    return socket
