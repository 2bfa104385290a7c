"""Where an entry panel's taps go: to the table's shared draft, or to one device's correction of a round."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from scorekeeper.games.game import Points
from scorekeeper.match.entries import CardRound
from scorekeeper.match.players import name_seat, naming
from scorekeeper.refusal import Illegal, Refusal
from scorekeeper.table.commands import ChangeEntry, SaveRound
from scorekeeper.ui.device import Action
from scorekeeper.ui.lag import lag
from scorekeeper.ui.place import Place
from scorekeeper.words.sentences import say, short


class Desk(ABC):
    """It lasts for one round, so a panel can hand its methods to memoised parts."""

    save_words = "Save round"

    def __init__(self, place: Place, taps: Any) -> None:
        self.place = place
        self.taps = taps

    @property
    def totals(self) -> Points:
        """The totals that this round adds to."""
        return self.place.match.standings.totals

    def tap(self, choose: Callable[[Any], object | None], then: Action | None = None) -> None:
        """Make the tap that `choose` picks from the draft as it is by then: quick taps outrun the renders."""

        async def apply() -> None:
            if (tap := choose(self.taps)) is not None:
                self.taps = await self._tapped(tap)
            if then:
                then()
            self._redraw()

        self.place.device.do(apply)

    def missing(self) -> str | None:
        """What stands between the draft and a possible round."""
        match = self.place.match
        try:
            match.game.finish(self.taps, match.rules)
        except Refusal as refusal:
            return say(name_seat(refusal, [short(name) for name in match.names]))
        return None

    def _redraw(self) -> None:
        self.place.device.refresh()

    @abstractmethod
    async def _tapped(self, tap: object) -> Any: ...

    @abstractmethod
    def save(self) -> None: ...


class SharedDesk(Desk):
    def __init__(self, place: Place, before: "SharedDesk | None") -> None:
        super().__init__(place, place.snapshot.draft.taps)
        self._turn = place.snapshot.log.turn
        self._saved = False
        # The keys outlast a round. Until this device hears of someone else's save, its taps mean the saved round.
        self._is_behind = lag(place.device) if before and not before._saved else lambda: False

    def tap(self, choose: Callable[[Any], object | None], then: Action | None = None) -> None:
        if self._is_behind():
            self.place.device.refuse(Illegal("already-saved"))
        else:
            super().tap(choose, then)

    def follow(self, place: Place) -> None:
        self.place, self.taps = place, place.snapshot.draft.taps

    def _redraw(self) -> None:
        self.place.device.refresh_draft()

    async def _tapped(self, tap: object) -> Any:
        device = self.place.device
        return (await device.club.scoring.tap(device.key, self.place.match.id, self._turn, tap)).draft.taps

    def save(self) -> None:
        place = self.place

        async def save() -> None:
            if not self._saved:
                await place.send(SaveRound(self.taps))
                self._saved = True

        place.device.do(save)


class CorrectionDesk(Desk):
    save_words = "Save change"

    def __init__(self, place: Place, index: int, entry: CardRound, on_stale: Action) -> None:
        super().__init__(place, place.match.game.new_draft(place.match.seats, entry.cards))
        self._index = index
        self._on_stale = on_stale

    @property
    def totals(self) -> Points:
        running = self.place.match.standings.running[: self._index]
        return running[-1] if running else (0,) * self.place.match.seats

    async def _tapped(self, tap: object) -> Any:
        with naming(self.place.match.names):
            return self.place.match.game.tap(self.taps, tap)

    def save(self) -> None:
        match = self.place.match
        if self.missing() is None:
            entry = CardRound(cards=match.game.finish(self.taps, match.rules))
            self.place.order(ChangeEntry(self._index, entry), self.place.to("sheet"), on_stale=self._on_stale)
