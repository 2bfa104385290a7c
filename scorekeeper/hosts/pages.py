"""Putting the app on a Flet page, for every host. Both of its leanings on Flet's private details are here."""

import logging
from collections.abc import Callable
from typing import Any

import flet as ft
from flet.components.component import Component

from scorekeeper.i18n.locale import Locale, speaking
from scorekeeper.refusal import Refusal
from scorekeeper.services.container import Services
from scorekeeper.services.local_client import LocalClient
from scorekeeper.services.protocol import MatchClient
from scorekeeper.ui import app, theme
from scorekeeper.ui.host import Host

log = logging.getLogger(__name__)
TITLE = "Goat Scorekeeper"


def attach(page: ft.Page, services: Services, key: str, host: Host) -> None:
    attach_end(page, LocalClient(services, key), host)


def attach_end(page: ft.Page, client: MatchClient, host: Host) -> None:
    _dress(page, host.device_language.language)
    app.start(page, client, host, Locale.of(host.device_language.language, host.zone))


def attach_refusal(page: ft.Page, refusal: Refusal, language: str) -> None:
    _dress(page, language)
    with speaking(language):
        app.show_refusal(page, refusal)


def change_language(page: ft.Page, language: str) -> None:
    _dress(page, language)
    page.data.display.locale = Locale.of(language, page.data.host.zone)
    app.draw_afresh(page.data)


def _dress(page: ft.Page, language: str) -> None:
    # For Flutter's own words, such as Paste, and for the `lang` that it gives the page.
    page.locale_configuration = ft.LocaleConfiguration([ft.Locale(language)], ft.Locale(language))
    page.title = TITLE
    page.theme, page.dark_theme = _themed(theme.LIGHT, page.web), _themed(theme.DARK, page.web)
    # Text drawn while a theme fades in lacks our fonts, and Flutter would fetch the whole of Noto for it.
    page.theme_animation_style = ft.AnimationStyle.no_animation()
    page.padding = 0


def _themed(colours: dict[str, str], is_web: bool) -> Any:
    """An `ft.Theme` as it is sent. Importing the class itself would lengthen every start in a browser."""
    letters = {
        "color": colours["on_surface"],
        "font_family": "Roboto",
        "font_family_fallback": [theme.CJK_FONT],
        "letter_spacing": 0,
        "height": 1.35,
    }
    return {
        "color_scheme": colours,
        "scaffold_bgcolor": colours["surface"],
        "focus_color": "#66808080",
        "visual_density": "standard",
        # For text, and for fields. A native build has the system's fonts.
        "text_theme": {"body_medium": letters, "body_large": letters} if is_web else None,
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
