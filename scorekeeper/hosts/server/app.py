"""The server's routes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import partial
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

import flet as ft
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.websockets import WebSocket

from scorekeeper.hosts.pages import attach
from scorekeeper.hosts.server.addresses import is_loopback
from scorekeeper.hosts.server.door import PRIVATE, Door
from scorekeeper.hosts.server.files import ClientFiles
from scorekeeper.hosts.server.sockets import Sockets, sweep_sessions
from scorekeeper.hosts.server.uploads import Uploads
from scorekeeper.table.club import Club
from scorekeeper.ui.host import Host
from scorekeeper.ui.routes import import_screens

Attach = Callable[[ft.Page, Club, str, Host], None]
_zone: ContextVar[ZoneInfo | None] = ContextVar("zone")
"""Of the device whose socket is being served."""


def build_app(club: Club, address: str, public_url: str | None = None, show: Attach = attach) -> Starlette:
    """`address` is where other devices find this machine."""
    import_screens()
    files, door, uploads = ClientFiles(), Door(club, public_url), Uploads()
    zones = available_timezones()

    def show_app(page: ft.Page, key: str, came_by: str) -> None:
        # An address that has just worked for one device is the best to give to the next.
        shared = public_url or (address if is_loopback(came_by) else came_by)
        is_secure = came_by.startswith("https:") or is_loopback(came_by)
        host = Host(shared, came_by, is_loopback(shared), is_secure, partial(uploads.fetch, came_by), zone=_zone.get())
        show(page, club, key, host)

    sockets = Sockets(club, door, show_app)

    async def connect(socket: WebSocket) -> None:
        name = socket.cookies.get("goat-zone")
        _zone.set(ZoneInfo(name) if name and name in zones else None)
        await sockets.serve(socket)

    async def home(request: Request) -> Response:
        return door.let_in(request, HTMLResponse(files.page, headers=PRIVATE))

    async def joining(request: Request) -> Response:
        return HTMLResponse(files.page, headers=PRIVATE)

    async def pulse(request: Request) -> Response:
        key = door.key_of(request)
        if key is None:
            return Response(status_code=403, headers=PRIVATE)
        if not sockets.has_room(key):
            return PlainTextResponse("Too many devices are connected. Waiting for one to leave…", 503, PRIVATE)
        return PlainTextResponse(files.folder, headers=PRIVATE)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        files.warm()
        sweeping = asyncio.create_task(sweep_sessions())
        yield
        sweeping.cancel()

    routes: list[BaseRoute] = [
        Route("/", home),
        Route("/join", joining),
        Route("/join", door.join, methods=["POST"]),
        Route("/code", home),
        Route("/code", door.join_by_code, methods=["POST"]),
        Route("/leave", door.leave),
        Route("/pulse", pulse),
        Route("/upload/{ticket}", uploads.receive, methods=["PUT"]),
        WebSocketRoute("/ws", connect),
        Route("/{name:path}", files.answer),
    ]
    # A proxy may pass its path on, or strip it.
    prefix = urlsplit(public_url or "").path.rstrip("/")
    return Starlette(routes=[Mount(prefix, routes=routes), *routes] if prefix else routes, lifespan=lifespan)
