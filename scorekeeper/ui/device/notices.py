"""What a device is being told."""

import asyncio
from dataclasses import dataclass

from scorekeeper.refusal import Refusal
from scorekeeper.ui.device.drawing import Drawing
from scorekeeper.ui.display import Action
from scorekeeper.words.sentences import say

Offer = tuple[str, Action]
SECONDS = 6


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    is_problem: bool = False
    offers: tuple[Offer, ...] = ()


class Notices:
    def __init__(self, drawing: Drawing) -> None:
        self.notice: Notice | None = None
        """A bar over the screen. A problem stays until the next tap, and other news fades."""
        self.remark = ""
        """A line in the entry panel, where it covers no key. It stays until the next tap or save."""
        self._drawing = drawing

    def tell(self, text: str, *offers: Offer) -> None:
        notice = self.notice = Notice(text, offers=offers)
        asyncio.get_running_loop().call_later(SECONDS * (2 if offers else 1), self._fade, notice)
        self._drawing.refresh()

    def _fade(self, notice: Notice) -> None:
        if self.notice is notice:
            self.notice = None
            self._drawing.refresh()

    def mention(self, text: str) -> None:
        self.remark = text
        self._drawing.refresh()

    def refuse(self, refusal: Refusal) -> None:
        self.notice = Notice(say(refusal, in_app=True), is_problem=True)
        self._drawing.refresh()

    def dismiss(self) -> None:
        if self.notice or self.remark:
            self.notice, self.remark = None, ""
            self._drawing.refresh()
