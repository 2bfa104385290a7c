"""The root of every device's screen, and attaching it to a page."""

import flet as ft

from scorekeeper.refusal import Refusal
from scorekeeper.table.club import Club
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device, Notice
from scorekeeper.ui.hooks import component, keyed, memoised, use_redraw
from scorekeeper.ui.host import Host
from scorekeeper.ui.routes import screen_for
from scorekeeper.ui.widgets.basics import button, icon_button, row, tappable, text
from scorekeeper.ui.widgets.frames import GUTTER, empty_state, framed, scrolling
from scorekeeper.words.sentences import say

TITLE = "Goat Scorekeeper"
RULER = 50


def attach(page: ft.Page, club: Club, key: str, host: Host) -> None:
    """Show the app on a page, with the rights of `key`."""
    device = Device(page, club, key, host)
    _dress(page)
    page.data = device
    page.on_route_change = lambda event: device.arrive(event.route)
    page.on_resize = lambda: device.refresh()
    page.on_connect = lambda: device.reconnected()
    page.on_keyboard_event = lambda event: device.pressed(event.key)
    page.on_close = lambda: device.leave()
    club.live.listeners.add(device.hear)
    page.render(App, device)


def attach_refusal(page: ft.Page, refusal: Refusal) -> None:
    """Say why the app cannot start, where there is no terminal to say it in."""
    _dress(page)
    page.add(ft.SafeArea(ft.Container(empty_state("The scores cannot be opened", say(refusal)), padding=GUTTER)))


def _dress(page: ft.Page) -> None:
    page.title = TITLE
    page.theme, page.dark_theme = theme.themed(theme.LIGHT), theme.themed(theme.DARK)
    page.padding = 0


@component
def App(device: Device) -> ft.Control:
    device.redraw = use_redraw()
    try:
        screen = screen_for(device)
    except Refusal as refusal:
        screen = _refused(device, refusal)
        device.dialog = None
    covered = device.dialog is not None
    layers = [
        # A new one on each reconnection, whose patch also tells the page that it can drop its loading screen.
        keyed(f"ruler {device.reconnections}", _Ruler(device)),
        ft.Container(
            ft.Semantics(content=screen, exclude_semantics=covered),
            disabled=covered,
            key=f"screen {device.text_scale}",
            left=0,
            top=0,
            right=0,
            bottom=0,
        ),
    ]
    if covered:
        layers.append(keyed("dialog", _Dialog(device)))
    if device.notice:
        layers.append(keyed(id(device.notice), _NoticeBar(device, device.notice)))
    return ft.SafeArea(ft.Stack(layers, expand=True), expand=True)


def _refused(device: Device, refusal: Refusal) -> ft.Control:
    is_cut_off = refusal.code == "key-unknown"
    title = "Not found" if refusal.code.startswith("no-such") else "Link replaced" if is_cut_off else "Not available"
    way_out = None if is_cut_off or device.route == "/" else button("Back to the start", lambda: device.go("/"), "main")
    return framed(device, None, scrolling([empty_state(title, say(refusal, in_app=True), way_out)]), widest=420)


@memoised
def _Ruler(device: Device) -> ft.Control:
    """An unseen line of text. Its height tells the device's text size, which Flet does not report."""

    def measured(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        scale = round(event.height / RULER, 1)
        if scale > 0 and scale != device.text_scale:
            device.text_scale = scale
            device.refresh()

    ruler = ft.Text(" ", size=RULER, style=ft.TextStyle(height=1), on_size_change=measured)
    return ft.Container(ft.Semantics(content=ruler, exclude_semantics=True), left=0, top=0)


@component
def _Dialog(device: Device) -> ft.Control:
    size = device.size
    sheet = ft.Container(
        device.dialog() if device.dialog else None,
        width=min(size.width - 2 * GUTTER, 460),
        padding=ft.Padding(16, 6, 10, 14),
        bgcolor=theme.CARD,
        border_radius=22,
    )
    inside = ft.GestureDetector(content=sheet, on_tap=lambda: None, exclude_from_semantics=True)
    where = ft.MainAxisAlignment.END if size.width < 600 else ft.MainAxisAlignment.CENTER
    around = ft.Column(
        [inside], alignment=where, horizontal_alignment=ft.CrossAxisAlignment.CENTER, scroll=ft.ScrollMode.AUTO
    )
    scrim = ft.Container(around, bgcolor=theme.SCRIM, padding=GUTTER)
    return ft.GestureDetector(
        content=scrim,
        on_tap=lambda: device.close_dialog(),
        exclude_from_semantics=True,
        left=0,
        top=0,
        right=0,
        bottom=0,
    )


@component
def _NoticeBar(device: Device, notice: Notice) -> ft.Control:
    """A problem goes at the top, clear of the button to try again with; news goes at the bottom, clear of Undo."""
    ink = theme.RED_ON_CHOSEN if notice.is_problem else theme.ON_CHOSEN
    words = text(notice.text, 14, theme.ON_CHOSEN, bold=notice.is_problem, margin=ft.Margin.symmetric(vertical=8))
    offers = [tappable(label, text(label, 15, ink, bold=True), act, padding=12) for label, act in notice.offers]
    parts = [
        ft.Icon(ft.Icons.ERROR_OUTLINE, color=ink, size=22) if notice.is_problem else None,
        ft.Semantics(content=words, live_region=True, container=True, expand=True),
        *offers,
        icon_button(ft.Icons.CLOSE, "Dismiss", device.dismiss, theme.ON_CHOSEN),
    ]
    side = max(GUTTER, (device.size.width - 520) / 2)
    return ft.Container(
        row(parts, 8 if notice.is_problem else 0),
        bgcolor=theme.CHOSEN,
        border_radius=16,
        padding=ft.Padding(14, 2, 2, 2),
        left=side,
        right=side,
        top=4 if notice.is_problem else None,
        bottom=None if notice.is_problem else GUTTER,
    )
