"""The way in: joining by a link or a code, and knowing a device by its cookie afterwards."""

import hashlib
from html import escape
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from scorekeeper.hosts.web import client
from scorekeeper.refusal import Illegal, Refusal
from scorekeeper.table.club import Club
from scorekeeper.table.keys import Role
from scorekeeper.words.sentences import say

YEAR = 365 * 24 * 3600
LARGEST_FORM = 1024
PRIVATE = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": f"{client.POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Door:
    def __init__(self, club: Club, public_url: str | None) -> None:
        self._club = club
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

    def stranger_page(self, refusal: Refusal | None = None, status: int = 200) -> Response:
        problem = f'<p role="alert">{escape(say(refusal))}</p>' if refusal else ""
        body = (Path(__file__).parent / "stranger.html").read_text("utf-8").replace("{{problem}}", problem)
        return HTMLResponse(client.page(body), status, PRIVATE)

    async def join(self, request: Request) -> Response:
        key = await _field(request, "key")
        if not self.is_ours(request) or self._club.keys.grant(key) is None:
            return PlainTextResponse(say(Illegal("key-unknown")), 403, PRIVATE)
        return self._admit(request, Response(status_code=204, headers=PRIVATE), key)

    async def join_by_code(self, request: Request) -> Response:
        if not self.is_ours(request):
            return self.stranger_page(status=403)
        try:
            key = self._club.keys.key_for_code(
                await _field(request, "code"), request.client.host if request.client else ""
            )
        except Refusal as refusal:
            return self.stranger_page(refusal, 429 if refusal.code == "too-many-guesses" else 403)
        return self._admit(request, RedirectResponse("./", 303, PRIVATE), key)

    def _admit(self, request: Request, response: Response, key: str) -> Response:
        is_owner = self._club.keys.require(key, Role.WATCHER).role == Role.OWNER
        is_https = self.address_of(request).startswith("https:")
        name = self._owner_cookie if is_owner else self._table_cookie
        response.set_cookie(name, key, max_age=YEAR, httponly=True, samesite="lax", secure=is_https)
        return response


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
