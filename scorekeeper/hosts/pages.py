"""Putting the app on a Flet page, for every host."""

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
    _set_up_page(page, host.device_language.language)
    app.start(page, client, host, Locale.of(host.device_language.language, host.zone))


def attach_refusal(page: ft.Page, refusal: Refusal, language: str) -> None:
    _set_up_page(page, language)
    with speaking(language):
        app.show_refusal(page, refusal)


def change_language(page: ft.Page, language: str) -> None:
    _set_up_page(page, language)
    page.data.display.locale = Locale.of(language, page.data.host.zone)
    app.draw_afresh(page.data)


def _set_up_page(page: ft.Page, language: str) -> None:
    # For Flutter's own words, such as Paste, and for the `lang` that it gives the page.
    page.locale_configuration = ft.LocaleConfiguration([ft.Locale(language)], ft.Locale(language))
    page.title = TITLE
    page.theme = _theme(theme.LIGHT, page.web)
    page.dark_theme = _theme(theme.DARK, page.web)
    if page.web:
        page.bgcolor = "transparent"  # The felt shows through from page.html.
    # Text drawn while a theme fades in lacks our fonts, and Flutter would fetch the whole of Noto for it.
    page.theme_animation_style = ft.AnimationStyle.no_animation()
    page.padding = 0


def _theme(colours: dict[str, Any], is_web: bool) -> ft.Theme:
    letters = ft.TextStyle(
        color=colours["on_surface"],
        font_family="Roboto",
        font_family_fallback=[theme.CJK_FONT],
        letter_spacing=0,
        height=1.35,
    )
    return ft.Theme(
        color_scheme=ft.ColorScheme(**colours),
        scaffold_bgcolor=colours["surface"],
        focus_color="#66808080",
        visual_density=ft.VisualDensity.STANDARD,
        # For text, and for fields. A native build has the system's fonts.
        text_theme=ft.TextTheme(body_medium=letters, body_large=letters) if is_web else None,
    )


def _update_or_start_afresh(component: Component) -> None:
    """Update a component, or else redraw its device: a failure in Flet's diff would freeze that, in silence."""
    try:
        _update(component)
    except Exception:
        log.exception("A screen could not be sent, so its device starts afresh")
        app.draw_afresh(ft.context.page.data)


_update: Callable[[Component], None] = Component.update
setattr(Component, "update", _update_or_start_afresh)  # noqa: B010
