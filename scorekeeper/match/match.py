"""A match as it stands."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from scorekeeper.games.game import AnyGame, Points, Rules
from scorekeeper.match.entries import Adjustment, Entry, PointsRound, check_entry, check_length, places
from scorekeeper.match.players import Player, name_seat
from scorekeeper.match.standings import Ending, Standings, standings_of
from scorekeeper.refusal import Caution, Refusal


@dataclass(frozen=True)
class Match:
    id: str
    game: AnyGame
    players: tuple[Player, ...]
    rules: Rules
    entries: tuple[Entry, ...] = ()
    ending: Ending | None = None
    started_at: datetime | None = None
    played_at: datetime | None = None
    """When the last round was saved, or the match was stopped."""
    deleted: bool = False

    @property
    def seats(self) -> int:
        return len(self.players)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def standings(self) -> Standings:
        return standings_of(self.game, self.rules, self.seats, self.entries, self.ending)

    @cached_property
    def places(self) -> tuple[dict[str, int], ...]:
        """Each entry's number, as `{"round": 3}` or `{"adjustment": 1}`."""
        return tuple(places(isinstance(entry, Adjustment) for entry in self.entries))

    @property
    def last_round(self) -> int | None:
        """The index of the last round that counts."""
        counted = reversed(range(self.standings.counted))
        return next((i for i in counted if not isinstance(self.entries[i], Adjustment)), None)

    @property
    def race(self) -> list[Points]:
        """The totals at the start and after each counted round, with adjustments folded in."""
        totals: list[Points] = [(0,) * self.seats]
        for entry, running in zip(self.entries, self.standings.running, strict=False):
            if isinstance(entry, Adjustment):
                totals.pop()
            totals.append(running)
        return totals

    def check(self) -> None:
        """Refuse rules that do not fit the table, or the first entry that does not fit the rules."""
        self.game.check_rules(self.rules, self.seats)
        adjustments = sum(isinstance(entry, Adjustment) for entry in self.entries)
        check_length(len(self.entries) - adjustments, adjustments)
        for index, entry in enumerate(self.entries):
            try:
                check_entry(self.game, entry, self.rules, self.seats)
            except Refusal as refusal:
                raise name_seat(refusal, self.names).at(**self.places[index]) from None

    def is_impossible(self, entry: Entry) -> bool:
        return isinstance(entry, PointsRound) and not self.game.could_score(entry.points, self.rules)

    def cautions(self) -> list[Caution]:
        return [
            Caution("impossible-round", self.places[index]["round"], {"points": self.standings.scores[index]})
            for index, entry in enumerate(self.entries)
            if self.is_impossible(entry)
        ]
