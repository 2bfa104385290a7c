"""The root of every device's screen, and attaching it to a page."""

import logging
from itertools import count

import flet as ft

from scorekeeper.i18n.locale import Locale, _
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import KeyUnknown, NotFound, Refusal, Stale
from scorekeeper.services.protocol import ChangeNotice, MatchClient
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, display
from scorekeeper.ui.entry.controllers import mention_overwrites, pass_over_pile
from scorekeeper.ui.files.backups import offer_when_not_saved
from scorekeeper.ui.host import Host
from scorekeeper.ui.routes import screen_for
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.drawing import Drawing
from scorekeeper.ui.shell.navigator import Dialog
from scorekeeper.ui.shell.notices import Notice
from scorekeeper.ui.shell.requests import mention_undo
from scorekeeper.ui.widgets.basics import button, icon_button, row, tappable, text
from scorekeeper.ui.widgets.components import broken, component, keyed, memoised
from scorekeeper.ui.widgets.frames import GUTTER, HEADER, dialog, empty_state, felt, framed, scrolling

log = logging.getLogger(__name__)
RULER = 50
_trees = count()


def start(page: ft.Page, client: MatchClient, host: Host, locale: Locale) -> None:
    """Show the app on a page, once the device has said what it remembers."""
    device = page.data = Device(page, client, host, locale)
    offer_when_not_saved(device)

    def hear(news: ChangeNotice) -> None:
        device.hear(news)
        mention_overwrites(device, news)
        device.session.within(lambda: pass_over_pile(device, news))
        mention_undo(device, news)
        if news.match_id is None:
            device.session.within(lambda: _explain_stand_ins(device))

    def leave() -> None:
        device.stop_listening()
        device.session.close()

    async def begin() -> None:
        await device.memory.read()
        draw_afresh(device)

    page.on_route_change = lambda event: device.navigator.hear(event.route)
    page.on_resize = lambda: device.drawing.resized()
    page.on_connect = lambda: device.reconnected()
    page.on_keyboard_event = lambda event: _pressed(device, event.key)
    page.on_close = leave
    if not page.web:  # A browser has its own Back.
        page.views[0].can_pop = False
        page.views[0].on_confirm_pop = lambda: device.session.spawn(page.views[0].confirm_pop(not _back(device)))
    device.listen(hear)
    device.session.spawn(begin())


def tap_missed(page: ft.Page) -> None:
    """For a host to call when a tap arrives for a control that has gone."""
    device: Device = page.data
    if device.late_taps.is_recent:
        device.session.within(lambda: device.notices.refuse(Stale("tap-too-late")))


def draw_afresh(device: Device) -> None:
    """Send a whole new tree, which owes nothing to whatever the device was sent before."""
    device.session.page.render(keyed(next(_trees), App), device, device.drawing)


def show_refusal(page: ft.Page, refusal: Refusal) -> None:
    """Say why the app cannot start, where there is no terminal to say it in."""
    state = empty_state(_("The scores cannot be opened"), say(refusal))
    page.add(ft.SafeArea(ft.Container(state, padding=GUTTER, key="ruler 0")))


def _explain_stand_ins(device: Device) -> None:
    install = device.host.install
    if not install or not install.fontless or device.notices.notice:
        return
    if any(install.lacks(player.name) for player in device.services.people.everyone(device.key)):
        device.notices.advise(
            _("A name’s letters need a connection, once. Until the app starts with one, a number stands in.")
        )


def _pressed(device: Device, key: str) -> None:
    if key == "Tab" and not device.display.uses_keyboard:
        device.display.uses_keyboard = True
        device.drawing.refresh()
    elif key == "Escape" and device.navigator.dialog:
        device.navigator.close()


def _back(device: Device) -> bool:
    """Android's Back: close the dialog, or go up a screen. False when there is nowhere to go but out."""
    navigator = device.navigator
    if navigator.dialog:
        navigator.close()
    elif navigator.address.base and navigator.address.page:
        navigator.to()
    elif navigator.address.base or navigator.address.page:
        navigator.go("/")
    else:
        return False
    return True


@component
def App(device: Device, drawing: Drawing) -> ft.Control:
    try:
        screen = screen_for(device)
    except Refusal as refusal:
        screen = _refused(device, refusal)
    except Exception:
        log.exception("%s could not be drawn", device.navigator.address.page)
        screen = _refused(device, Refusal("unexpected"))
    opened, notice, install = device.navigator.dialog, device.notices.notice, device.host.install
    layers: list[ft.Control] = [
        # A new one on each reconnection, whose patch also tells the page that it can drop its loading screen.
        ft.Container(keyed(f"ruler {device.session.connections}", _Ruler)(Call(_measured, device)), left=0, top=0),
        ft.Container(
            ft.Semantics(
                content=screen,
                exclude_semantics=bool(opened),
                key=f"text {device.display.text_scale} {install and hash(install.fontless)}",
            ),
            disabled=bool(opened),
            left=0,
            top=0,
            right=0,
            bottom=0,
        ),
    ]
    if opened:
        layers.append(
            ft.Container(keyed(id(opened), _Dialog)(opened, device.navigator.close), left=0, top=0, right=0, bottom=0)
        )
    if notice:
        layers.append(_NoticeBar(notice, device.notices.dismiss))
    return felt(ft.SafeArea(ft.Stack(layers, expand=True), expand=True))


def _refused(device: Device, refusal: Refusal) -> ft.Control:
    is_cut_off = isinstance(refusal, KeyUnknown)
    title = (
        _("Not found") if isinstance(refusal, NotFound) else _("Link replaced") if is_cut_off else _("Not available")
    )
    is_home = is_cut_off or device.navigator.route == "/"
    way_out = None if is_home else button(_("Back to the start"), device.display.go_home, "main")
    return framed(None, scrolling([empty_state(title, say(refusal, in_app=True), way_out)]), widest=420)


def _measured(device: Device, height: float) -> None:
    scale = round(height / RULER, 1)
    if scale > 0 and scale != device.display.text_scale:
        device.display.text_scale = scale
        device.drawing.refresh()


@memoised
def _Ruler(on_measure: Call) -> ft.Control:
    """An unseen line of text. Its height tells the device's text size, which Flet does not report."""
    ruler = ft.Text(
        " ", size=RULER, style=ft.TextStyle(height=1), on_size_change=lambda event: on_measure(event.height)
    )
    return ft.Semantics(content=ruler, exclude_semantics=True)


@component
def _Dialog(opened: Dialog, close: Action) -> ft.Control:
    size = display().size
    try:
        inside = opened.draw()
    except Exception:  # Whatever happens, there is a way out from under it.
        log.exception("A dialog could not be drawn")
        inside = dialog(broken(), close)
    sheet = ft.Container(
        inside,
        width=min(size.width - 2 * GUTTER, 460 if opened.is_question else 600),
        padding=ft.Padding(12, 4, 12, 12),
        bgcolor=theme.CARD,
        border=ft.Border.all(1, theme.FADED),
        border_radius=22,
    )
    places = ft.MainAxisAlignment
    around = ft.Column(
        [ft.GestureDetector(content=sheet, on_tap=lambda: None, exclude_from_semantics=True)],
        alignment=places.START if opened.is_question else places.END if size.width < 600 else places.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        scroll=ft.ScrollMode.ALWAYS,  # Its bar shows that a long menu goes on.
    )
    scrim = ft.Container(around, bgcolor=theme.SCRIM, padding=GUTTER)
    return ft.GestureDetector(content=scrim, on_tap=lambda: opened.is_question or close(), exclude_from_semantics=True)


@component
def _NoticeBar(notice: Notice, dismiss: Action) -> ft.Control:
    """A problem goes under the header, clear of Back and of trying again; news goes at the bottom, clear of Undo."""
    fill, ink = (theme.ALARM, theme.PAPER) if notice.is_problem else (theme.CHOSEN, theme.ON_CHOSEN)
    icon, tint = (ft.Icons.ERROR, ink) if notice.is_problem else (ft.Icons.CHECK_CIRCLE, theme.GREEN_ON_CHOSEN)
    if notice.is_advice:
        icon, tint = ft.Icons.INFO_OUTLINE, ink
    words = text(notice.text, 14, ink, bold=notice.is_problem, margin=ft.Margin(10, 8, 0, 8))
    parts = [
        ft.Icon(icon, color=tint, size=22),
        ft.Semantics(content=words, live_region=True, container=True, expand=True),
        *(tappable(label, text(label, 15, ink, bold=True), act, padding=12) for label, act in notice.offers),
        icon_button(ft.Icons.CLOSE, _("Dismiss"), dismiss, ink),
    ]
    side = max(GUTTER, (display().size.width - 520) / 2)
    return ft.Container(
        row(parts, 0),
        bgcolor=fill,
        border_radius=16,
        padding=ft.Padding(14, 2, 2, 2),
        left=side,
        right=side,
        top=HEADER if notice.is_problem else None,
        bottom=None if notice.is_problem else GUTTER,
    )
