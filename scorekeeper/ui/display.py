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

    def readable(self, text: str) -> str:
        """A right-to-left name would turn the figures after it around, so a mark ends it."""
        return text if text.isascii() else _RIGHT_TO_LEFT.sub("\\g<0>\u200e", self._with_stand_ins(text))

    def _with_stand_ins(self, text: str) -> str:
        """A name whose font could not be fetched would be invisible, so a number stands in for it."""
        if not (self.install and self.install.lacks(text)):
            return text
        runs = (("".join(run), is_lacking) for is_lacking, run in groupby(text, self.install.lacks))
        return "".join(
            _("Player {number}", number=crc32(run.encode()) % 90 + 10) if is_lacking else run
            for run, is_lacking in runs
        )

    @property
    def size(self) -> Size:
        edges = self.page.media.padding
        width, height = self.page.width or 360, self.page.height or 640
        return Size(width - edges.left - edges.right, height - edges.top - edges.bottom)


def display() -> Display:
    """Of the device being drawn or served."""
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
    """A `partial` that equals another with the same parts, so that it does not defeat a memoised component."""

    function: Callable[..., object]
    given: tuple[Any, ...] = field(repr=False)

    def __init__(self, function: Callable[..., object], *given: Any) -> None:
        self.function, self.given = function, given

    def __call__(self, *more: Any) -> Any:
        return self.function(*self.given, *more)
