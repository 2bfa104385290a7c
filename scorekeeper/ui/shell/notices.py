"""What a device is being told, and where on the screen that goes so that it covers nothing."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from typing import Literal

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Display, display
from scorekeeper.ui.shell.drawing import Drawing
from scorekeeper.ui.widgets.basics import icon_button, row, tappable, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import GUTTER
from scorekeeper.ui.widgets.measure import text_width

Offer = tuple[str, Action]
ScreenKind = Literal["dialog", "entry", "scoreboard", "other"]
SECONDS = 6
WIDEST = 520
PROMPT_EMS = 66
"""How much text an entry panel's prompt holds."""


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    is_problem: bool = False
    offers: tuple[Offer, ...] = ()
    is_advice: bool = False

    @property
    def seconds(self) -> float:
        """How long it shows. A problem takes longer to read, and an offer to decide on."""
        if self.is_problem and self.offers:
            return 3 * SECONDS
        return 2 * SECONDS if self.is_problem or self.offers else SECONDS


class Notices:
    """A notice goes beside an open dialog, in an entry panel's prompt, or else in a strip under the screen."""

    def __init__(self, drawing: Drawing, display: Display, screen_kind: Callable[[], ScreenKind]) -> None:
        self.notice: Notice | None = None
        """It goes with the next tap or screen, or else fades."""
        self.place: Literal["dialog", "prompt", "strip"] = "strip"
        self.remark = ""
        """A line in the entry panel's prompt. It stays until the next tap or save."""
        self.remedies: dict[str, Callable[[], Offer]] = {}
        """What to offer with a refusal, by its code."""
        self._drawing = drawing
        self._display = display
        self._screen_kind = screen_kind

    def tell(self, text: str, *offers: Offer) -> None:
        """Say that something was done."""
        self._show(Notice(text, offers=offers))

    def warn(self, text: str, *offers: Offer) -> None:
        """Say that something was not done, or may not have been."""
        self._show(Notice(text, is_problem=True, offers=offers))

    def advise(self, text: str) -> None:
        """Say something that is neither a success nor a failure."""
        self._show(Notice(text, is_advice=True))

    def refuse(self, refusal: Refusal) -> None:
        remedy = self.remedies.get(refusal.code)
        self._show(Notice(say(refusal, in_app=True), is_problem=True, offers=(remedy(),) if remedy else ()))

    def mention(self, text: str) -> None:
        """Put a line in the entry panel's prompt."""
        self.remark = text
        if self.place == "prompt":
            self.notice = None
        self._drawing.refresh()

    @property
    def in_prompt(self) -> Notice:
        """What the entry panel's prompt should say, which may be nothing."""
        return self.notice if self.notice and self.place == "prompt" else Notice(self.remark)

    def hide(self) -> None:
        """Take down what is showing. Its strip stays empty, so that no key moves under the finger."""
        if self.notice or self.remark:
            self.notice = None
            self.remark = ""
            self._drawing.refresh()

    def dismiss(self) -> None:
        """Take down what is showing, and give the screen its strip back."""
        self.hide()
        self.arrange()

    def arrange(self) -> None:
        """Find the notice its place on the screen as it is now."""
        strip = 0.0
        if self.notice:
            self.place = self._place_for(self.notice)
            if self.place == "strip":
                strip = _bar_height(self.notice, self._display) + GUTTER
        if strip != self._display.notice_strip:
            self._display.notice_strip = strip
            self._drawing.refresh()

    def _place_for(self, notice: Notice) -> Literal["dialog", "prompt", "strip"]:
        screen = self._screen_kind()
        if screen == "dialog":
            return "dialog"
        if screen == "entry" and not notice.offers and text_width(notice.text, bold=True) <= PROMPT_EMS:
            return "prompt"
        return "strip"

    def _show(self, notice: Notice) -> None:
        self.notice = notice
        self.arrange()
        asyncio.get_running_loop().call_later(notice.seconds, self._fade, notice)
        self._drawing.refresh()

    def _fade(self, notice: Notice) -> None:
        if self.notice is notice:
            self.notice = None
            with suppress(RuntimeError):  # The page may have closed since.
                if self._screen_kind() == "scoreboard":  # No finger is on it, so it may move.
                    self.arrange()
                self._drawing.refresh()


def bar_width(display: Display) -> float:
    return min(display.size.width - 2 * GUTTER, WIDEST)


def _bar_height(notice: Notice, display: Display) -> float:
    """An estimate on the high side, since Flet cannot measure before it draws."""
    scale = display.text_scale
    offers = sum(text_width(label, bold=True) * 15 * scale + 24 for label, _action in notice.offers)
    room = max(60, bar_width(display) - 48 - theme.TOUCH - offers)
    width = text_width(notice.text, notice.is_problem) * 14 * scale
    lines = 1 if width <= room else ceil(width / (room * 0.86))
    return max(theme.TOUCH, lines * 19 * scale + 16) + 4


@component
def NoticeBar(notice: Notice, dismiss: Action) -> ft.Control:
    if notice.is_problem:
        fill, ink = theme.ALARM, theme.PAPER
        icon = ft.Icon(ft.Icons.ERROR, color=ink, size=22)
    elif notice.is_advice:
        fill, ink = theme.CHOSEN, theme.ON_CHOSEN
        icon = ft.Icon(ft.Icons.INFO_OUTLINE, color=ink, size=22)
    else:
        fill, ink = theme.CHOSEN, theme.ON_CHOSEN
        icon = ft.Icon(ft.Icons.CHECK_CIRCLE, color=theme.GREEN_ON_CHOSEN, size=22)
    words = text(notice.text, 14, ink, bold=notice.is_problem, margin=ft.Margin(10, 8, 0, 8))
    parts = [
        icon,
        ft.Semantics(content=words, live_region=True, container=True, expand=True),
        *(tappable(label, text(label, 15, ink, bold=True), act, padding=12) for label, act in notice.offers),
        icon_button(ft.Icons.CLOSE, _("Dismiss"), dismiss, ink),
    ]
    padding = ft.Padding(14, 2, 2, 2)
    return ft.Container(row(parts, 0), width=bar_width(display()), bgcolor=fill, border_radius=16, padding=padding)
