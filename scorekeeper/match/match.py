"""A match as it stands."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from scorekeeper.games.game import AnyGame, Points, Rules
from scorekeeper.match.entries import (
    Adjustment,
    Entry,
    FinalTotals,
    PointsRound,
    check_entry,
    check_length,
    check_note,
    numbered,
)
from scorekeeper.match.players import Player, colours_of, name_seat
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
    note: str = ""
    earlier: "Match | None" = None
    """The part played before the line-up last changed. To the players, the parts are one match."""
    originals: tuple[Entry | None, ...] = field(default=(), repr=False)
    """For each entry that was corrected, what was first saved. It may be empty if none was."""
    struck: tuple[tuple[int, Points], ...] = field(default=(), repr=False)
    """The number and points of each round that was deleted."""

    @property
    def seats(self) -> int:
        return len(self.players)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def colours(self) -> tuple[int, ...]:
        return colours_of(self.players)

    @cached_property
    def standings(self) -> Standings:
        return standings_of(self.game, self.rules, self.seats, self.entries, self.ending)

    @property
    def parts(self) -> tuple["Match", ...]:
        """One for each line-up, the first first."""
        return (*self.earlier.parts, self) if self.earlier else (self,)

    def part(self, back: int) -> "Match":
        return self.parts[-1 - back]

    @property
    def began(self) -> datetime | None:
        return self.parts[0].started_at

    @property
    def played_before(self) -> int:
        return self.earlier.played if self.earlier else 0

    @property
    def played(self) -> int:
        """Counted rounds, under every line-up."""
        return self.played_before + self.standings.played

    @property
    def whole_rules(self) -> Rules:
        """The rules as the players know them: `rules` has only the games that were left at the last line-up."""
        rules: Rules = self.game.rules_after(self.rules, -self.played_before)
        return rules

    @cached_property
    def numbers(self) -> tuple[dict[str, int], ...]:
        """Each entry's number, as `{"round": 3}` or `{"adjustment": 1}`."""
        return tuple(numbered((isinstance(entry, Adjustment) for entry in self.entries), self.played_before))

    @property
    def last_round(self) -> int | None:
        """The index of the last round that counts."""
        counted = reversed(range(self.standings.counted))
        return next((i for i in counted if not isinstance(self.entries[i], Adjustment)), None)

    def original(self, index: int) -> Entry | None:
        first = self.originals[index] if self.originals else None
        return first if first != self.entries[index] else None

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
        if self.earlier:
            self.earlier.check()
        self.game.check_rules(self.rules, self.seats)
        check_note(self.note)
        adjustments = sum(isinstance(entry, Adjustment) for entry in self.entries)
        check_length(len(self.entries) - adjustments, adjustments)
        for index in range(len(self.entries)):
            if refusal := self.misfit(index):
                raise refusal

    def misfit(self, index: int) -> Refusal | None:
        """Why an entry does not fit the rules, if it does not."""
        try:
            check_entry(self.game, self.entries[index], self.rules, self.seats)
        except Refusal as refusal:
            return name_seat(refusal, self.names).at(**self.numbers[index])
        return None

    def is_impossible(self, entry: Entry) -> bool:
        if not isinstance(entry, PointsRound) or isinstance(entry, FinalTotals):
            return False
        return not self.game.could_score(entry.points, self.rules)

    def cautions(self) -> list[Caution]:
        return [
            Caution("impossible-round", self.numbers[index]["round"], {"points": self.standings.scores[index]})
            for index, entry in enumerate(self.entries)
            if self.is_impossible(entry)
        ]
