"""Drafts that stay on one device until they are saved or sent, such as a correction or a player's own pile."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from scorekeeper.match.players import naming
from scorekeeper.services.commands import Written
from scorekeeper.ui.panels.entering import Cursor, Entering, Press
from scorekeeper.ui.shell.device import Device


@dataclass(frozen=True)
class LocalDraftController(ABC):
    """Applies an entry panel's taps to a draft in the device's memory."""

    device: Device = field(repr=False)
    match_id: str

    @abstractmethod
    def is_open(self) -> bool:
        """Whether the round that the panel was drawn for can still be entered. If not, its taps are dropped."""

    @abstractmethod
    def entering(self) -> Entering:
        """The draft as it stands."""

    @abstractmethod
    def keep(self, entered: Written, cursor: Cursor) -> None:
        """Remember the draft that a tap has left."""

    @abstractmethod
    def save(self) -> None:
        """Save or send the draft."""

    def press(self, press: Press) -> None:
        async def apply() -> None:
            if not self.is_open():
                return
            now = self.entering()
            with naming(now.match.names):
                tap, cursor = press(now)
                entered = now.entered if tap is None else now.match.game.tap(now.entered, tap)
            self.keep(entered.model_dump(mode="json"), cursor)

        self.device.do(apply)
