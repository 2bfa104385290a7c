"""What a device is being told."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal
from scorekeeper.ui.display import Action
from scorekeeper.ui.shell.drawing import Drawing

Offer = tuple[str, Action]
SECONDS = 6


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    is_problem: bool = False
    offers: tuple[Offer, ...] = ()
    is_advice: bool = False


class Notices:
    def __init__(self, drawing: Drawing) -> None:
        self.notice: Notice | None = None
        """A bar over the screen. It goes with the next tap or screen, or else fades."""
        self.remark = ""
        """A line in the entry panel, where it covers no key. It stays until the next tap or save."""
        self.remedies: dict[str, Callable[[], Offer]] = {}
        """What to offer with a refusal, by its code."""
        self._drawing = drawing

    def tell(self, text: str, *offers: Offer) -> None:
        """Say that something was done."""
        self._show(Notice(text, offers=offers))

    def warn(self, text: str, *offers: Offer) -> None:
        """Say that something was not, or may not have been."""
        self._show(Notice(text, is_problem=True, offers=offers))

    def advise(self, text: str) -> None:
        """Say something that is neither."""
        self._show(Notice(text, is_advice=True))

    def _show(self, notice: Notice) -> None:
        self.notice = notice
        seconds = SECONDS * (1 + notice.is_problem + bool(notice.offers))
        asyncio.get_running_loop().call_later(seconds, self._fade, notice)
        self._drawing.refresh()

    def _fade(self, notice: Notice) -> None:
        if self.notice is notice:
            self.notice = None
            with suppress(RuntimeError):  # The page may have closed since.
                self._drawing.refresh()

    def mention(self, text: str) -> None:
        self.remark = text
        self._drawing.refresh()

    def refuse(self, refusal: Refusal) -> None:
        remedy = self.remedies.get(refusal.code)
        self._show(Notice(say(refusal, in_app=True), is_problem=True, offers=(remedy(),) if remedy else ()))

    def dismiss(self) -> None:
        if self.notice or self.remark:
            self.notice, self.remark = None, ""
            self._drawing.refresh()
