"""The root of every device's screen, and attaching it to a page."""

import logging
from itertools import count

import flet as ft

from scorekeeper.i18n.locale import Locale, _
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import KeyUnknown, NotFound, Refusal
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
from scorekeeper.ui.shell.notices import NoticeBar, Notices, bar_width
from scorekeeper.ui.shell.requests import explain_late_tap, mention_undo
from scorekeeper.ui.widgets.basics import CENTRE, button, column
from scorekeeper.ui.widgets.components import broken, component, keyed, memoised
from scorekeeper.ui.widgets.frames import GUTTER, dialog, empty_state, felt, framed, scrolling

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

    page.on_route_change = lambda event: _route_changed(device, event.route)
    page.on_resize = lambda: _resized(device)
    page.on_platform_brightness_change = lambda: device.drawing.refresh()
    page.on_connect = lambda: device.reconnected()
    page.on_keyboard_event = lambda event: _pressed(device, event.key)
    page.on_close = leave
    if not page.web:  # A browser has its own Back.
        page.views[0].can_pop = False
        page.views[0].on_confirm_pop = lambda: device.session.spawn(page.views[0].confirm_pop(not _back(device)))
    device.listen(hear)
    device.session.spawn(begin())


def tap_missed(page: ft.Page) -> None:
    """Answer a tap that arrived for a control which has gone. A host calls this."""
    device: Device = page.data
    device.session.within(lambda: explain_late_tap(device))


def draw_afresh(device: Device) -> None:
    """Send a whole new tree, which owes nothing to whatever the device was sent before."""
    device.session.page.render(keyed(next(_trees), App), device, device.drawing)


def show_refusal(page: ft.Page, refusal: Refusal) -> None:
    """Say why the app cannot start, where there is no terminal to say it in."""
    state = empty_state(_("The scores cannot be opened"), say(refusal))
    page.add(ft.SafeArea(ft.Container(state, padding=GUTTER, key="ruler 0")))


def _route_changed(device: Device, route: str) -> None:
    """The browser's Back can lead to a match among the scores that were showing before a switch of group."""
    navigator = device.navigator
    navigator.hear(route)
    has_groups = device.host.membership and device.host.membership.groups
    if has_groups and navigator.address.base and navigator.match_id is None:
        navigator.go("/")


def _resized(device: Device) -> None:
    if device.notices.notice:
        device.notices.arrange()
    device.drawing.resized()


def _explain_stand_ins(device: Device) -> None:
    install = device.host.install
    if not install or not install.fontless or device.notices.notice:
        return
    if any(install.lacks(player.name) for player in device.services.people.everyone(device.key)):
        device.notices.advise(
            _(
                "The letters in one name have to be downloaded. You will see a number instead until you open the"
                " app online."
            )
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
    opened = device.navigator.dialog
    notices = device.notices
    layers: list[ft.Control] = [
        # A new one on each reconnection, whose patch also tells the page that it can drop its loading screen.
        ft.Container(keyed(f"ruler {device.session.connections}", _Ruler)(Call(_measured, device)), left=0, top=0),
        ft.Container(
            ft.Semantics(
                content=screen,
                exclude_semantics=bool(opened),
                key=f"text {device.display.text_scale}",
            ),
            disabled=bool(opened),
            opacity=0 if opened and opened.fills_screen else 1,
            left=0,
            top=0,
            right=0,
            bottom=device.display.notice_strip,
        ),
    ]
    if opened:
        over = keyed(id(opened), _Dialog)(opened, device.navigator.close, notices)
        layers.append(ft.Container(over, left=0, top=0, right=0, bottom=0))
    elif notices.notice and notices.place == "strip":
        side = (device.display.size.width - bar_width(device.display)) / 2
        layers.append(ft.Container(NoticeBar(notices.notice, notices.dismiss), left=side, bottom=GUTTER))
    return felt(ft.SafeArea(ft.Stack(layers, expand=True), expand=True))


def _refused(device: Device, refusal: Refusal) -> ft.Control:
    is_cut_off = isinstance(refusal, KeyUnknown)
    if isinstance(refusal, NotFound):
        title = _("Not found")
    elif is_cut_off:
        title = _("Link replaced")
    else:
        title = _("Not available")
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
def _Dialog(opened: Dialog, close: Action, notices: Notices) -> ft.Control:
    size = display().size
    try:
        inside = opened.draw()
    except Exception:  # Whatever happens, there is a way out from under it.
        log.exception("A dialog could not be drawn")
        inside = dialog(broken(), close)
    if opened.fills_screen:
        return inside
    sheet = ft.Container(
        inside,
        width=min(size.width - 2 * GUTTER, 460 if opened.is_question else 600),
        padding=ft.Padding(12, 4, 12, 12),
        bgcolor=theme.CARD,
        border=ft.Border.all(1, theme.FADED),
        border_radius=22,
    )
    if opened.is_question:
        alignment = ft.MainAxisAlignment.START
    elif size.width < 600:
        alignment = ft.MainAxisAlignment.END
    else:
        alignment = ft.MainAxisAlignment.CENTER
    around = ft.Column(
        [ft.GestureDetector(content=sheet, on_tap=lambda: None, exclude_from_semantics=True)],
        alignment=alignment,
        expand=True,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        scroll=ft.ScrollMode.ALWAYS,  # Its bar shows that a long menu goes on.
    )
    bar = NoticeBar(notices.notice, notices.dismiss) if notices.notice else None
    is_at_foot = alignment == ft.MainAxisAlignment.END
    above, below = (bar, None) if is_at_foot else (None, bar)
    both = column([ft.Container(above, alignment=CENTRE), around, ft.Container(below, alignment=CENTRE)], 4)
    scrim = ft.Container(both, bgcolor=theme.SCRIM, padding=GUTTER)
    return ft.GestureDetector(content=scrim, on_tap=lambda: opened.is_question or close(), exclude_from_semantics=True)
