"""The server's routes."""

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
from scorekeeper.hosts.server.language import choice_of, choose, language_of
from scorekeeper.hosts.server.sockets import Sockets
from scorekeeper.hosts.server.uploads import Uploads
from scorekeeper.table.club import Club
from scorekeeper.ui.host import Host, Speech
from scorekeeper.ui.routes import import_screens
from scorekeeper.words.languages import best
from scorekeeper.words.locale import _, speaking

Attach = Callable[[ft.Page, Club, str, Host], None]
_socket: ContextVar[WebSocket] = ContextVar("socket")
"""The one being served."""


async def _reload_in(page: ft.Page, came_by: str, language: str | None) -> None:
    link = ft.Url(f"{came_by}language?to={language or ''}#{page.data.where.route}", ft.UrlTarget.SELF)
    await page.data.session.service(ft.UrlLauncher).launch_url(link)


def build_app(club: Club, address: str, public_url: str | None = None, show: Attach = attach) -> Starlette:
    """`address` is where other devices find this machine."""
    import_screens()
    files, door, uploads = ClientFiles(), Door(club, public_url), Uploads()
    zones = available_timezones()

    def show_app(page: ft.Page, key: str, came_by: str) -> None:
        # An address that has just worked for one device is the best to give to the next.
        shared = public_url or (address if is_loopback(came_by) else came_by)
        is_secure = came_by.startswith("https:") or is_loopback(came_by)
        socket, upload = _socket.get(), partial(uploads.fetch, came_by)
        zone = ZoneInfo(name) if (name := socket.cookies.get("goat-zone", "")) in zones else None
        # Not every browser tells a socket its languages, so the page says which it is in.
        language = best([socket.query_params.get("language") or language_of(socket)])
        speech = Speech(language, choice_of(socket), partial(_reload_in, page, came_by))
        host = Host(shared, came_by, is_loopback(shared), is_secure, upload, zone=zone, speech=speech)
        show(page, club, key, host)

    sockets = Sockets(club, door, show_app)

    async def connect(socket: WebSocket) -> None:
        _socket.set(socket)
        await sockets.serve(socket)

    async def home(request: Request) -> Response:
        return door.let_in(request, await joining(request))

    async def joining(request: Request) -> Response:
        return HTMLResponse(files.pages[language_of(request)], headers=PRIVATE)

    async def pulse(request: Request) -> Response:
        key = door.key_of(request)
        if key is None:
            return Response(status_code=403, headers=PRIVATE)
        if not sockets.has_room(key):
            with speaking(language_of(request)):
                return PlainTextResponse(_("Too many devices are connected. Waiting for one to leave…"), 503, PRIVATE)
        return PlainTextResponse(files.folder, headers=PRIVATE)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        files.warm()
        yield

    routes: list[BaseRoute] = [
        Route("/", home),
        Route("/join", joining),
        Route("/join", door.join, methods=["POST"]),
        Route("/code", home),
        Route("/code", door.join_by_code, methods=["POST"]),
        Route("/leave", door.leave),
        Route("/language", choose),
        Route("/pulse", pulse),
        Route("/upload/{ticket}", uploads.receive, methods=["PUT"]),
        WebSocketRoute("/ws", connect),
        Route("/{name:path}", files.answer),
    ]
    # A proxy may pass its path on, or strip it.
    prefix = urlsplit(public_url or "").path.rstrip("/")
    return Starlette(routes=[Mount(prefix, routes=routes), *routes] if prefix else routes, lifespan=lifespan)
