"""Putting the app on a Flet page, for every host. Both of its leanings on Flet's private details are here."""

import logging
from collections.abc import Callable
from typing import Any

import flet as ft
from flet.components.component import Component

from scorekeeper.refusal import Refusal
from scorekeeper.table.club import Club
from scorekeeper.ui import app, theme
from scorekeeper.ui.host import Host
from scorekeeper.words.locale import Locale

log = logging.getLogger(__name__)
TITLE = "Goat Scorekeeper"


def attach(page: ft.Page, club: Club, key: str, host: Host) -> None:
    _dress(page)
    app.start(page, club, key, host, Locale(zone=host.zone))


def attach_refusal(page: ft.Page, refusal: Refusal) -> None:
    _dress(page)
    app.show_refusal(page, refusal)


def _dress(page: ft.Page) -> None:
    page.title = TITLE
    page.theme, page.dark_theme = _themed(theme.LIGHT), _themed(theme.DARK)
    page.padding = 0


def _themed(colours: dict[str, str]) -> Any:
    """An `ft.Theme` as it is sent. Importing the class itself is a third of the app's share of a start in a browser."""
    return {
        "color_scheme": colours,
        "scaffold_bgcolor": colours["surface"],
        "focus_color": "#66808080",
        "visual_density": "standard",
    }


def _update_or_start_afresh(component: Component) -> None:
    """A failure in Flet's diff would end the session's drawing for good, and in silence."""
    try:
        _update(component)
    except Exception:
        log.exception("A screen could not be sent, so its device starts afresh")
        app.draw_afresh(ft.context.page.data)


_update: Callable[[Component], None] = Component.update
setattr(Component, "update", _update_or_start_afresh)  # noqa: B010
