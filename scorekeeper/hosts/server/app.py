"""The server's routes."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

import flet as ft
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketClose

from scorekeeper.hosts.pages import attach
from scorekeeper.hosts.server.addresses import is_loopback, is_near
from scorekeeper.hosts.server.files import ClientFiles
from scorekeeper.hosts.server.join_auth import PRIVATE, JoinAuth
from scorekeeper.hosts.server.language import choice_of, choose, language_of
from scorekeeper.hosts.server.sockets import Sockets
from scorekeeper.hosts.server.uploads import Uploads
from scorekeeper.i18n.languages import best
from scorekeeper.i18n.locale import _, speaking
from scorekeeper.services.container import Services
from scorekeeper.ui import hand_over
from scorekeeper.ui.host import DeviceLanguage, Host
from scorekeeper.ui.routes import import_screens

Attach = Callable[[ft.Page, Services, str, Host], None]
_socket: ContextVar[WebSocket] = ContextVar("socket")
"""The one being served."""


async def _reload_in(page: ft.Page, came_by: str, language: str | None) -> None:
    link = ft.Url(f"{came_by}language?to={language or ''}#{page.data.navigator.route}", ft.UrlTarget.SELF)
    await page.data.session.service(ft.UrlLauncher).launch_url(link)


async def _handed_over(request: Request) -> Response:
    hand_over.report(request.path_params["ticket"], request.path_params["outcome"])
    return Response(status_code=204)


def _near_only(app: ASGIApp) -> ASGIApp:
    """Refuse devices outside the local network: a computer may have a public address without its owner knowing."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or (scope.get("client") and is_near(scope["client"][0])):
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            with speaking(language_of(Request(scope))):
                refusal = PlainTextResponse(_("Check that this device is on the table’s Wi-Fi."), 403, PRIVATE)
            await refusal(scope, receive, send)

    return guarded


def build_app(services: Services, address: str, public_url: str | None = None, show: Attach = attach) -> Starlette:
    """Build the server's routes. `address` is where other devices find this machine."""
    import_screens()
    join_auth = JoinAuth(services, public_url)
    uploads = Uploads()
    files = ClientFiles(join_auth.name)
    zones = available_timezones()

    def show_app(page: ft.Page, key: str, came_by: str) -> None:
        # An address that has just worked for one device is the best to give to the next.
        shared = public_url or (address if is_loopback(came_by) else came_by)
        is_secure = came_by.startswith("https:") or is_loopback(came_by)
        socket = _socket.get()
        upload = partial(uploads.fetch, came_by)
        zone_name = socket.cookies.get("goat-zone", "")
        zone = ZoneInfo(zone_name) if zone_name in zones else None
        # Not every browser tells a socket its languages, so the page says which it is in.
        language = best([socket.query_params.get("language") or language_of(socket)])
        device_language = DeviceLanguage(language, choice_of(socket), partial(_reload_in, page, came_by))
        host = Host(shared, came_by, is_loopback(shared), is_secure, upload, zone=zone, device_language=device_language)
        show(page, services, key, host)

    sockets = Sockets(services, join_auth, show_app)

    async def connect(socket: WebSocket) -> None:
        _socket.set(socket)
        await sockets.serve(socket)

    async def page(request: Request) -> Response:
        return HTMLResponse(files.pages[language_of(request)], headers=PRIVATE)

    async def leave(request: Request) -> Response:
        """At this address the page forgets its table, which another site's link must not bring about."""
        if join_auth.is_linked_from_elsewhere(request):
            return RedirectResponse("./", 303, PRIVATE)
        return await page(request)

    async def pulse(request: Request) -> Response:
        """A page that is out of touch asks this, and reloads if its client is no longer the one served."""
        return PlainTextResponse(files.folder, headers=PRIVATE)

    routes: list[BaseRoute] = [
        Route("/", page),
        Route("/join", page),
        Route("/join", join_auth.join, methods=["POST"]),
        Route("/leave", leave),
        Route("/language", choose),
        Route("/pulse", pulse),
        Route("/upload/{ticket}", uploads.receive, methods=["PUT"]),
        Route("/handed-over/{ticket}/{outcome}", _handed_over, methods=["POST"]),
        WebSocketRoute("/ws", connect),
        Route("/{name:path}", files.answer),
    ]
    # A proxy may pass its path on, or strip it.
    prefix = urlsplit(public_url or "").path.rstrip("/")
    mounted = [Mount(prefix, routes=routes), *routes] if prefix else routes
    return Starlette(routes=mounted, middleware=[] if public_url else [Middleware(_near_only)])
