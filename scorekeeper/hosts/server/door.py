"""The way in: joining by a link or a code, and knowing a device by its cookie afterwards."""

import hashlib
import secrets
import time
from collections.abc import Callable
from html import escape
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from scorekeeper.hosts.server.language import language_of
from scorekeeper.hosts.web import client
from scorekeeper.hosts.web.words import translated
from scorekeeper.refusal import KeyUnknown, Refusal, TooManyGuesses
from scorekeeper.table.club import Club
from scorekeeper.table.protocol import Role
from scorekeeper.words.locale import speaking
from scorekeeper.words.sentences import say

YEAR = 365 * 24 * 3600
LARGEST_FORM = 1024
PASS_SECONDS = 15 * 60
MOST_PASSES = 1000
PRIVATE = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": f"{client.POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Passes:
    """A scanner's browser hands Safari its address, but not its cookies. So the address holds a pass.

    Unlike a key, a pass works once, soon, and only from the network address that joined.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._issued: dict[str, tuple[str, str, float]] = {}

    def issue(self, key: str, holder: str) -> str:
        if len(self._issued) >= MOST_PASSES:
            del self._issued[next(iter(self._issued))]
        name = secrets.token_urlsafe(12)
        self._issued[name] = key, holder, self._clock() + PASS_SECONDS
        return name

    def redeem(self, name: str, bearer: str) -> str | None:
        key, holder, expiry = self._issued.pop(name, (None, "", 0.0))
        return key if holder == bearer and self._clock() < expiry else None

    def withdraw(self, key: str, holder: str) -> None:
        self._issued = {name: held for name, held in self._issued.items() if held[:2] != (key, holder)}


class Door:
    def __init__(self, club: Club, public_url: str | None) -> None:
        self._club = club
        self._passes = Passes()
        self._public = urlsplit(public_url) if public_url else None
        # Cookies ignore the port, so two servers on one machine need different names.
        suffix = hashlib.sha256(str(Path(club.live.db.path).resolve()).encode()).hexdigest()[:8]
        self._owner_cookie, self._table_cookie = f"goat-owner-{suffix}", f"goat-table-{suffix}"

    def key_of(self, connection: HTTPConnection) -> str | None:
        """The best key that a device holds: an owner stays one after trying a table's link."""
        held = (connection.cookies.get(name, "") for name in (self._owner_cookie, self._table_cookie))
        return next((key for key in held if self._club.keys.grant(key)), None)

    def is_ours(self, connection: HTTPConnection) -> bool:
        """Whether a request comes from our own page. One with no origin is not a browser acting for another site."""
        origin = connection.headers.get("origin")
        if origin is None or self._is_public(origin):
            return True
        return origin in (f"{scheme}://{connection.headers.get('host')}" for scheme in ("http", "https"))

    def address_of(self, connection: HTTPConnection) -> str:
        """The address by which a device reached us."""
        origin = connection.headers.get("origin") or f"http://{connection.headers.get('host')}"
        return self._public.geturl() if self._public and self._is_public(origin) else f"{origin}/"

    def _is_public(self, origin: str) -> bool:
        return self._public is not None and origin == f"{self._public.scheme}://{self._public.netloc}"

    def let_in(self, request: Request, app: Response) -> Response:
        """The app for a device with a key or a pass, and otherwise the page that asks for a code."""
        key = self._passes.redeem(request.query_params.get("pass", ""), _sender(request))
        if key and self._club.keys.grant(key):
            return self._admit(request, app, key)
        if self.key_of(request):
            return app
        had_key = request.cookies.keys() & {self._owner_cookie, self._table_cookie}
        return self._stranger_page(request, KeyUnknown("key-unknown") if had_key else None)

    def _stranger_page(self, request: Request, refusal: Refusal | None = None, status: int = 200) -> Response:
        problem = f'<p role="alert">{escape(_told(request, refusal))}</p>' if refusal else ""
        language = language_of(request)
        body = translated(Path(__file__).parent / "stranger.html", language).replace("{{problem}}", problem)
        return HTMLResponse(client.page(body, language), status, PRIVATE)

    async def join(self, request: Request) -> Response:
        key = await _field(request, "key")
        if not self.is_ours(request) or self._club.keys.grant(key) is None:
            return PlainTextResponse(_told(request, KeyUnknown("key-unknown")), 403, PRIVATE)
        headers = PRIVATE | {"Goat-Pass": self._passes.issue(key, _sender(request))}
        return self._admit(request, Response(status_code=204, headers=headers), key)

    async def join_by_code(self, request: Request) -> Response:
        if not self.is_ours(request):
            return self._stranger_page(request, status=403)
        try:
            key = self._club.keys.key_for_code(await _field(request, "code"), _sender(request))
        except TooManyGuesses as refusal:
            return self._stranger_page(request, refusal, 429)
        except Refusal as refusal:
            return self._stranger_page(request, refusal, 403)
        return self._admit(request, RedirectResponse("./", 303, PRIVATE), key)

    async def leave(self, request: Request) -> Response:
        """Forget the device's table. An owner stays one, and a link on another site does nothing."""
        response = RedirectResponse("./", 303, PRIVATE)
        came_from = urlsplit(request.headers.get("referer", "")).netloc
        is_ours = came_from in ("", request.headers.get("host"), self._public and self._public.netloc)
        if is_ours and request.headers.get("sec-fetch-site") != "cross-site":
            self._passes.withdraw(request.cookies.get(self._table_cookie, ""), _sender(request))
            response.delete_cookie(self._table_cookie)
            if self._club.keys.grant(request.cookies.get(self._owner_cookie, "")) is None:
                response.delete_cookie(self._owner_cookie)
        return response

    def _admit(self, request: Request, response: Response, key: str) -> Response:
        grant = self._club.keys.require(key, Role.WATCHER)
        held = self._club.keys.grant(request.cookies.get(self._table_cookie, ""))
        if held and held.table == grant.table and held.role > grant.role:
            return response  # A scorer who scans the tablet's code goes on scoring.
        is_https = self.address_of(request).startswith("https:")
        name = self._owner_cookie if grant.role == Role.OWNER else self._table_cookie
        response.set_cookie(name, key, max_age=YEAR, httponly=True, samesite="lax", secure=is_https)
        return response


def _told(request: Request, refusal: Refusal) -> str:
    with speaking(language_of(request)):
        return say(refusal)


def _sender(request: Request) -> str:
    return request.client.host if request.client else ""


async def read_body(request: Request, limit: int) -> bytes | None:
    """A request's body, or None as soon as it is over the limit."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            return None
    return bytes(body)


async def _field(request: Request, name: str) -> str:
    body = await read_body(request, LARGEST_FORM) or b""
    return parse_qs(body.decode(errors="replace")).get(name, [""])[0]
