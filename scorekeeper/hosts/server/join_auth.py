"""Joining by a link or a code, and the ticket for a device's WebSocket.

A browser sends a cookie to every port of a host. So the page keeps its keys in its own storage, and posts them here.
"""

import hashlib
import secrets
import time
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response

from scorekeeper.hosts.server.language import language_of
from scorekeeper.hosts.web import client
from scorekeeper.i18n.locale import _, speaking
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal, TooManyGuesses
from scorekeeper.services.container import Services
from scorekeeper.services.protocol import Role

KEY_LENGTH = 24
LARGEST_FORM = 1024
PASS_SECONDS = 15 * 60
MOST_PASSES = 1000
MOST_CONNECTIONS = 250
MOST_PER_KEY = 32
PRIVATE = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": f"{client.POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
SLOTS = ("owner", "table")
"""A device holds a key in each, best first: an owner stays one after trying a table's link."""
Fields = dict[str, str]


class Tickets:
    """Stand-ins for keys, fit to go in an address. Each works once, soon, and only for its holder if it has one."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._issued: dict[str, tuple[str, str, float]] = {}

    def issue(self, key: str, holder: str = "") -> str:
        if len(self._issued) >= MOST_PASSES:
            del self._issued[next(iter(self._issued))]
        name = secrets.token_urlsafe(12)
        self._issued[name] = key, holder, self._clock() + PASS_SECONDS
        return name

    def redeem(self, name: str, bearer: str = "") -> str | None:
        key, holder, expiry = self._issued.pop(name, (None, "", 0.0))
        return key if holder == bearer and self._clock() < expiry else None

    def withdraw(self, key: str, holder: str) -> None:
        self._issued = {name: held for name, held in self._issued.items() if held[:2] != (key, holder)}


class JoinAuth:
    def __init__(self, services: Services, public_url: str | None) -> None:
        self._keys = services.keys
        self._passes = Tickets()
        self._tickets = Tickets()
        self._public = urlsplit(public_url) if public_url else None
        self.open_sockets: Counter[str] = Counter()
        """How many sockets each key has open."""
        self.name = hashlib.sha256(str(Path(services.live.db.path).resolve()).encode()).hexdigest()[:8]
        """What a browser keeps these keys under, since one address may serve other scores on another day."""

    def admit(self, socket: HTTPConnection) -> str | None:
        """Return the key that a socket's ticket stands for, if it may come in."""
        key = self._tickets.redeem(socket.query_params.get("ticket", ""))
        if not key or not self._is_ours(socket) or not self._keys.grant(key):
            return None
        return key if self._has_room(key) else None

    def _has_room(self, key: str) -> bool:
        """Whether this key may open another socket. The owner is never shut out by everyone else."""
        if self._keys.require(key, Role.WATCHER).role == Role.OWNER:
            return self.open_sockets[key] < MOST_CONNECTIONS
        return self.open_sockets[key] < MOST_PER_KEY and self.open_sockets.total() < MOST_CONNECTIONS

    def _is_ours(self, connection: HTTPConnection) -> bool:
        """Whether a request comes from our own page. One with no origin is not a browser acting for another site."""
        origin = connection.headers.get("origin")
        if origin is None or self._is_public(origin):
            return True
        return origin in (f"{scheme}://{connection.headers.get('host')}" for scheme in ("http", "https"))

    def is_linked_from_elsewhere(self, request: Request) -> bool:
        came_from = urlsplit(request.headers.get("referer", "")).netloc
        is_ours = came_from in ("", request.headers.get("host"), self._public and self._public.netloc)
        return not is_ours or request.headers.get("sec-fetch-site") in ("cross-site", "same-site")

    def address_of(self, connection: HTTPConnection) -> str:
        """Return the address by which a device reached us."""
        origin = connection.headers.get("origin") or f"http://{connection.headers.get('host')}"
        return self._public.geturl() if self._public and self._is_public(origin) else f"{origin}/"

    def _is_public(self, origin: str) -> bool:
        return self._public is not None and origin == f"{self._public.scheme}://{self._public.netloc}"

    async def join(self, request: Request) -> Response:
        """Take the keys that a page holds, and any `key`, `code`, `pass` or `leave`. Return its keys and a ticket."""
        if not self._is_ours(request):
            return Response(status_code=403, headers=PRIVATE)
        body = await read_body(request, LARGEST_FORM) or b""
        form = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
        # Earlier releases kept each key in a cookie.
        cookies = {slot: f"goat-{slot}-{self.name}" for slot in SLOTS}
        held = {slot: self._best(form.get(slot, ""), request.cookies.get(name, "")) for slot, name in cookies.items()}
        with speaking(language_of(request)):
            status, said = self._answer(form, held, request.client.host if request.client else "")
        response = JSONResponse({"keys": held, **said}, status, PRIVATE)
        for slot, name in cookies.items():
            # A cookie goes only once the page shows that it has stored the key, so a lost answer loses nothing.
            is_stored = form.get(slot) == held[slot] and "unstored" not in form
            if name in request.cookies and (is_stored or not held[slot]):
                response.delete_cookie(name)
        return response

    def _best(self, *keys: str) -> str:
        """Return the first key that works, or else a replaced one, so that its device is told why it is out."""
        return max(keys, key=lambda key: (self._keys.grant(key) is not None, bool(key)))

    def _answer(self, form: Fields, held: Fields, sender: str) -> tuple[int, Fields]:
        if "leave" in form:
            self._passes.withdraw(held["table"], sender)
            held.update(table="", owner=held["owner"] if self._keys.grant(held["owner"]) else "")
        if "key" in form and len(form["key"]) < KEY_LENGTH:
            return 400, {"problem": _("Open the whole link, or scan its QR code.")}
        try:
            offered = self._offered(form, sender)
            if offered:
                self._hold(held, offered)
            key = self._best(*held.values())
            if not key:
                return 403, {}
            self._keys.require(key, Role.WATCHER)
        except Refusal as refusal:
            status = 429 if isinstance(refusal, TooManyGuesses) else 403
            return status, {"problem": say(refusal)}
        # A scanner's browser hands Safari its address, but not its storage. So the address gets a pass.
        said = {"pass": self._passes.issue(form["key"], sender)} if "key" in form else {}
        if not self._has_room(key):
            return 200, said | {"problem": _("Too many devices are connected. Waiting for one to leave…")}
        return 200, said | {"ticket": self._tickets.issue(key)}

    def _offered(self, form: Fields, sender: str) -> str | None:
        if "code" in form:
            # A Japanese keyboard types full-width letters, and a long vowel mark for a hyphen.
            return self._keys.key_for_code(unicodedata.normalize("NFKC", form["code"]).replace("ー", "-"), sender)
        passed = self._passes.redeem(form.get("pass", ""), sender)
        return passed if passed and self._keys.grant(passed) else form.get("key")

    def _hold(self, held: Fields, key: str) -> None:
        grant = self._keys.require(key, Role.WATCHER)
        before = self._keys.grant(held["table"])
        # A scorer who scans the tablet's code goes on scoring.
        if not (before and before.table == grant.table and before.role > grant.role):
            held["owner" if grant.role == Role.OWNER else "table"] = key


async def read_body(request: Request, limit: int) -> bytes | None:
    """Read a request's body, or return None as soon as it is over the limit."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            return None
    return bytes(body)
