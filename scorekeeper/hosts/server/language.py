"""The language of a request: the one that its device chose, or else its browser's."""

import re

from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response

from scorekeeper.i18n.languages import LANGUAGES, best

COOKIE = "goat-language"
KEPT_SECONDS = 400 * 24 * 3600
"""As long as a browser will."""


def choice_of(connection: HTTPConnection) -> str | None:
    chosen = connection.cookies.get(COOKIE)
    return chosen if chosen in LANGUAGES else None


def language_of(connection: HTTPConnection) -> str:
    """Return the language that a device chose, or else the first of its browser's that we have."""
    asked = re.sub(r";[^,]*", "", connection.headers.get("accept-language", ""))
    return choice_of(connection) or best(asked.split(","))


async def choose(request: Request) -> Response:
    """Remember a language, or with none, follow the browser again. The browser keeps the route, after the #."""
    response = RedirectResponse("./", 303, {"Cache-Control": "no-store"})
    chosen = request.query_params.get("to", "")
    if chosen in LANGUAGES:
        response.set_cookie(COOKIE, chosen, max_age=KEPT_SECONDS, httponly=True, samesite="lax")
    else:
        response.delete_cookie(COOKIE)
    return response
