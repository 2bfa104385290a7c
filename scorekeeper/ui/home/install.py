"""What the static site says of itself."""

from functools import partial

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.host import Install
from scorekeeper.ui.widgets.basics import apart, button, card, row, text


def update_offer(install: Install | None) -> ft.Control | None:
    """Offer a waiting update. It is for the screens between matches only, since updating restarts the app."""
    if not (install and install.update_waiting):
        return None
    return card(text(_("A new version is ready.")), button(_("Update now"), install.update))


def reminder(words: str, verb: str, act: Action, colour: str = theme.MUTED) -> ft.Control:
    """Draw a sentence and a button in a strip, which stays smaller than what the screen is for."""
    said = ft.Semantics(content=text(words, 13, colour), container=True, expand=True)
    return card(
        row([said, button(verb, act, height=theme.TOUCH, width=104, room=104)]), padding=ft.Padding(14, 8, 8, 8)
    )


def install_first(install: Install | None) -> ft.Control | None:
    """Advise installing before the first match: the icon has its own storage, so later the scores must be moved."""
    if not (install and install.needs_installing):
        return None
    steps = _(
        "Tap Share, then Add to Home Screen, and open the new icon. If you play in Safari instead, it may erase"
        " your scores after a week without a visit."
    )
    title = text(_("Install it before you play"), 17, theme.ACCENT, bold=True)
    return card(apart(title), apart(text(steps, 14)), spacing=4, border=ft.Border.all(1, theme.ACCENT))


def other_stores(install: Install | None) -> ft.Control | None:
    if not (install and install.other_stores):
        return None
    words = _(
        "This browser also has scores from another address. To combine the two sets, take a backup of one and import"
        " it into the other."
    )
    return card(
        text(words, 14, theme.MUTED),
        *(
            button(_("Open the scores of {path}", path=store.removeprefix("goat ")), partial(install.open_store, store))
            for store in install.other_stores
        ),
    )


def offline_state(install: Install | None) -> ft.Control | None:
    if not install:
        return None
    if install.ready_offline is None:
        return ft.Semantics(content=text(" ", 13), exclude_semantics=True)  # So that the buttons above stay put.
    icon = ft.Icons.OFFLINE_PIN if install.ready_offline else ft.Icons.CLOUD_OUTLINED
    words = _("Ready offline") if install.ready_offline else _("Not yet saved for use offline")
    said = ft.Semantics(content=text(words, 13, theme.MUTED), container=True, live_region=True)
    return row([ft.Icon(icon, size=16, color=theme.MUTED), said], 6, wrap=True, alignment=ft.MainAxisAlignment.CENTER)
