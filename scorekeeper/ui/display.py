"""What every widget may know of the screen that it is drawn on, and the callbacks that it is given."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any
from zlib import crc32

import flet as ft

from scorekeeper.i18n.locale import Locale, _, read_for
from scorekeeper.ui.host import Install

Action = Callable[[], object]
_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}](?:[ \u00a0\u200c\u200d…-]?[{_LETTERS}])*")


@dataclass(frozen=True)
class Size:
    width: float
    height: float


@dataclass
class Display:
    page: ft.Page
    locale: Locale
    go_home: Action
    text_scale: float = 1.0
    uses_keyboard: bool = False
    install: Install | None = None
    notice_strip: float = 0
    """The height at the foot that screens give up to a notice."""
    top_strip: Callable[[], float] = lambda: 0
    """The height at the head that screens give up to a group's trouble."""

    @property
    def look(self) -> object:
        """What a control may depend on without being given it. Controls that were kept are redrawn when it changes."""
        return self.is_dark, self.install and self.install.fontless

    @property
    def is_dark(self) -> bool:
        return self.page.platform_brightness == ft.Brightness.DARK

    def readable(self, text: str) -> str:
        """The text as it is drawn. A mark ends each right-to-left name, which would turn later figures around."""
        return text if text.isascii() else _RIGHT_TO_LEFT.sub("\\g<0>\u200e", self._with_stand_ins(text))

    def lacks_font(self, text: str) -> bool:
        """Whether some of the text needs a font that could not be fetched."""
        return bool(self.install and self.install.lacks(text))

    def _with_stand_ins(self, text: str) -> str:
        """The text with a number in place of each name whose font could not be fetched."""
        if not self.lacks_font(text):
            return text
        runs = (("".join(run), is_lacking) for is_lacking, run in groupby(text, self.lacks_font))
        return "".join(
            _("Player {number}", number=crc32(run.encode()) % 90 + 10) if is_lacking else run
            for run, is_lacking in runs
        )

    @property
    def size(self) -> Size:
        edges = self.page.media.padding
        width = (self.page.width or 360) - edges.left - edges.right
        height = (self.page.height or 640) - edges.top - edges.bottom
        return Size(width, height - self.top_strip() - self.notice_strip)


def display() -> Display:
    """The display of the device that is being drawn or served."""
    found: Display = ft.context.page.data.display
    return found


def _locale() -> Locale | None:
    try:
        return display().locale
    except (RuntimeError, AttributeError):  # No page is being served, or not one of ours.
        return None


read_for(_locale)


@dataclass(init=False)
class Call:
    """A function with its first arguments, like `partial`, but equal to any other with the same ones.

    `use_pieces` can therefore tell that nothing has changed.
    """

    function: Callable[..., object]
    given: tuple[Any, ...] = field(repr=False)

    def __init__(self, function: Callable[..., object], *given: Any) -> None:
        self.function = function
        self.given = given

    def __call__(self, *more: Any) -> Any:
        return self.function(*self.given, *more)
