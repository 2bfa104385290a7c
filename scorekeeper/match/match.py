"""A match as it stands.

A player has a *place* among everyone who took part, for the whole match, and a *seat* while they are at the table.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, TypeVar

from scorekeeper.games.game import AnyGame, Points, Rules, check_seat
from scorekeeper.match.changes import Change
from scorekeeper.match.entries import (
    Entry,
    FinalTotals,
    LineUp,
    PointsRound,
    Round,
    check_entry,
    check_length,
    check_note,
    kind_of,
    numbered,
)
from scorekeeper.match.players import COLOURS, MOST_IN_A_MATCH, Player, check_count, colours_of, name_seat
from scorekeeper.match.source import Source
from scorekeeper.match.standings import Ending, Scoresheet, Standings, standings_of
from scorekeeper.refusal import Caution, Illegal, NotFound, Refusal

T = TypeVar("T")
Places = tuple[int, ...]


@dataclass(frozen=True)
class EarlierVersion:
    """A round or an adjustment as it was when it was corrected, deleted or undone."""

    entry: Entry
    players: tuple[Player, ...]
    points: Points
    index: int
    number: int
    """Among its kind."""
    between: tuple[int, int] = (0, 0)
    """The lines that were above and below it, or 0 for none."""


class AgreedEnd(NamedTuple):
    """The rule that Play on raised, with the value that the table had agreed on."""

    rule: str
    value: int | None


@dataclass(frozen=True)
class Match:
    """Every fact about a match. `formats/document.py` writes it for the database, a backup and other phones."""

    id: str
    game: AnyGame
    everyone: tuple[Player, ...]
    rules: Rules
    entries: tuple[Entry, ...] = ()
    ending: Ending | None = None
    started_at: datetime | None = None
    played_at: datetime | None = None
    """When the last round was saved. A match with neither time is undated."""
    deleted: bool = False
    note: str = ""
    opening: Places = ()
    """The first line-up, where it changed."""
    dealer: int | None = None
    """Who deals now, where that was put right."""
    tiebreak: bool = False
    """The table has chosen one more round over a shared win."""
    winner: int | None = None
    """The place of the player who won a tie that the table settled."""
    agreed: AgreedEnd | None = None
    played_before: int = 0
    """For a tablet that was not sent the earliest rounds."""
    totals_before: Points = ()
    """Likewise, by place."""
    earlier: tuple[EarlierVersion, ...] = field(default=(), repr=False)
    """Everything that has ever left the sheet, the first first. Not even Undo shortens this."""
    changes: tuple[Change, ...] = field(default=(), repr=False, compare=False)
    """Who changed what and when, the first first. Not even Undo shortens this."""
    order: int = field(default=0, compare=False)
    """Where an undated match comes among the others, which is as their files had them."""
    source: Source | None = field(default=None, compare=False)
    """None for a match that was scored in the app."""
    known_until: float | None = field(default=None, compare=False)
    """When its players had last played, as far as the phone that began it knew. It repeats no match up to then."""
    distinct_from: tuple[str, ...] = ()
    """The ids of matches that look like this one, of which someone has said that both were played."""
    last_count: tuple[Scoresheet, Standings] | None = field(default=None, repr=False, compare=False)
    """The standings as last worked out, and from what. A copy uses them if its sheet is the same."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "game", self.game.under(self.rules))

    @property
    def has_end(self) -> bool:
        """Whether the rules say when it is over. Otherwise the table does."""
        return bool(self.game.target(self.rules) or self.game.length(self.rules))

    @property
    def is_totals_only(self) -> bool:
        """Whether only its final totals are known, so that it has no target and no length."""
        return any(isinstance(entry, FinalTotals) for entry in self.entries)

    @property
    def target(self) -> int | None:
        return None if self.is_totals_only else self.game.target(self.rules)

    @property
    def agreed_rules(self) -> Rules:
        """The rules to begin another match by: playing on is for the one match."""
        if self.agreed is None:
            return self.rules
        return self.rules.model_copy(update={self.agreed.rule: self.agreed.value})

    @property
    def is_undated(self) -> bool:
        return not (self.started_at or self.played_at)

    @property
    def is_open(self) -> bool:
        """Whether a round is expected."""
        return not self.deleted and (self.tiebreak or not self.standings.over)

    @property
    def last_line(self) -> int:
        """The highest line that has ever been used."""
        entries = (*self.entries, *(version.entry for version in self.earlier))
        return max([entry.line for entry in entries], default=0)

    @cached_property
    def seatings(self) -> tuple[Places, ...]:
        """Who is at the table before each entry, and after the last."""
        seatings = [self.opening or tuple(range(len(self.everyone)))]
        for entry in self.entries:
            seatings.append(entry.lineup if isinstance(entry, LineUp) else seatings[-1])
        return tuple(seatings)

    def at_table(self, index: int) -> tuple[Player, ...]:
        return tuple(self.everyone[place] for place in self.seatings[index])

    def by_place(self, index: int, values: Sequence[T]) -> list[T | None]:
        """An entry's values by seat, spread over everyone, with None for the absent."""
        seated = dict(zip(self.seatings[index + 1], values, strict=True))
        return [seated.get(place) for place in range(len(self.everyone))]

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """Those at the table now."""
        return self.at_table(-1)

    @property
    def seats(self) -> int:
        return len(self.players)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def everyones_names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.everyone)

    @cached_property
    def everyones_colours(self) -> tuple[int, ...]:
        """Nobody's changes in a match, so a newcomer gives way: to everyone if they can, and else to those seated."""
        colours = dict(zip(self.seatings[0], colours_of(self.at_table(0)), strict=True))
        for seating in dict.fromkeys(self.seatings):
            for place in seating:
                seated = {colours.get(other) for other in seating}
                used = set(colours.values())
                liked = (self.everyone[place].colour, *range(COLOURS))
                colours.setdefault(place, min(liked, key=lambda colour: (colour in seated, colour in used)))
        return tuple(colours.get(place, 0) for place in range(len(self.everyone)))

    @cached_property
    def colours(self) -> tuple[int, ...]:
        return tuple(self.everyones_colours[place] for place in self.seatings[-1])

    @property
    def sheet(self) -> Scoresheet:
        return Scoresheet(
            game=self.game,
            rules=self.rules,
            entries=self.entries,
            seatings=self.seatings,
            totals_before=self.totals_before or (0,) * len(self.everyone),
            played_before=self.played_before,
            ending=self.ending,
            dealer=self.dealer,
            winner=self.winner,
        )

    @cached_property
    def standings(self) -> Standings:
        sheet = self.sheet
        if self.last_count and self.last_count[0] == sheet:
            return self.last_count[1]
        standings = standings_of(sheet)
        object.__setattr__(self, "last_count", (sheet, standings))
        return standings

    @property
    def has_possible_winner(self) -> bool:
        """Whether the winner that the table named, if any, is among those tied for first."""
        if self.winner is None:
            return True
        return self.winner in [self.seatings[-1][seat] for seat in self.standings.tied_for_first]

    @property
    def played(self) -> int:
        return self.standings.played

    @cached_property
    def numbers(self) -> tuple[dict[str, int], ...]:
        return tuple(numbered(self.entries, self.played_before))

    @property
    def last_round(self) -> int | None:
        """The index of the last round that counts, unless the line-up has changed since."""
        counted = reversed(range(self.standings.counted))
        last = next((index for index in counted if isinstance(self.entries[index], Round | LineUp)), None)
        return last if last is not None and isinstance(self.entries[last], Round) else None

    @property
    def race(self) -> list[list[int | None]]:
        """By place, the totals at the start and after each counted round, with adjustments folded in."""
        opening = self.totals_before or (0,) * len(self.everyone)
        totals = [self.by_place(-1, [opening[place] for place in self.seatings[0]])]
        for index, running in enumerate(self.standings.running):
            now = self.by_place(index, running)
            if not isinstance(self.entries[index], Round):
                now = [old if new is None else new for old, new in zip(totals.pop(), now, strict=True)]
            totals.append(now)
        return totals

    def index_of(self, line: int) -> int:
        for index, entry in enumerate(self.entries):
            if line and entry.line == line:
                return index
        raise NotFound("no-such-entry")

    def marked(self, entries: Sequence[Entry]) -> "Match":
        """With the same entries, which now say their lines or their dealers. That leaves the standings as they are."""
        sheet = self.sheet
        last_count = None
        if self.last_count and self.last_count[0] == sheet:
            last_count = sheet._replace(entries=tuple(entries)), self.last_count[1]
        return replace(self, entries=tuple(entries), last_count=last_count)

    def before(self, index: int) -> "Match":
        """As it stood when an entry was made."""
        return replace(self, entries=self.entries[:index], ending=None, dealer=None, tiebreak=False, winner=None)

    def check(self) -> None:
        """Refuse rules that do not fit the table, or the first entry that does not fit the rules."""
        self.check_players()
        self.game.check_rules(self.rules, len(self.seatings[0]))
        check_seat("dealer", self.dealer or 0, self.seats)
        check_note(self.note)
        check_length(0, *Counter(map(kind_of, self.entries)).values())
        for index in range(len(self.entries)):
            if refusal := self.misfit(index):
                raise refusal
        if not self.has_possible_winner:
            raise Illegal("winner-not-tied", value=self.winner)

    def check_players(self) -> None:
        for seating in set(self.seatings):
            check_count(self.game, len(seating))
        if len(self.everyone) > MOST_IN_A_MATCH:
            raise Illegal("too-many-players", limit=MOST_IN_A_MATCH)
        met: dict[str, Player] = {}
        for player in self.everyone:
            if player.key in met:
                raise Illegal("player-twice", name=player.name, other=met[player.key].name)
            met[player.key] = player

    def misfit(self, index: int) -> Refusal | None:
        """Why an entry does not fit the rules, if it does not."""
        try:
            check_entry(self.game, self.entries[index], self.rules, len(self.seatings[index]))
        except Refusal as refusal:
            return name_seat(refusal, [player.name for player in self.at_table(index)]).at(**self.numbers[index])
        return None

    def is_impossible(self, entry: Entry) -> bool:
        if not isinstance(entry, PointsRound) or isinstance(entry, FinalTotals) or entry.cards:
            return False
        return not self.game.could_score(entry.points, self.rules)

    def cautions(self) -> list[Caution]:
        return [
            Caution("impossible-round", self.numbers[index]["round"], {"points": self.standings.scores[index]})
            for index, entry in enumerate(self.entries)
            if self.is_impossible(entry)
        ]
