"""What a phone tells its tablets: the view of one table, in one small message.

Tablets must go on reading every version that a phone may still send, so change the shape only under a new one.
"""

import zlib
from dataclasses import replace
from typing import Any, Literal

from scorekeeper.games.models import Frozen
from scorekeeper.match.entries import LineUp, Round
from scorekeeper.match.events import Started, start_of
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.services.protocol import View

VERSION = 2
LARGEST = 2880
"""The most bytes that seal.js can fit in one message."""
LINES = (300, 150, 70, 30, 15, 6, 1)
"""How many of the sheet's latest lines to try, until they fit."""
VERSIONS_SENT = 5
State = Literal["shown", "deleted", "too-large", "stopped", "replaced"]


class Board(Frozen):
    match: str
    players: tuple[tuple[int, str, int], ...]
    """Each player's number, which is their id here, their name and their colour."""
    start: Started
    draft: dict[str, Any] | None
    tiebreak: bool
    show_odds: bool
    wins: tuple[tuple[int, int], ...]
    """Tonight's tally, in order: a player's number, and their wins."""
    is_slowed: bool
    """The draft is being sent late or not at all, to save messages."""


class BoardMessage(Frozen):
    version: int = VERSION
    state: State
    board: Board | None = None

    def packed(self) -> bytes:
        return zlib.compress(self.model_dump_json().encode(), 9)


def board_message_of(view: View, is_live: bool, is_slowed: bool) -> bytes:
    """`is_live` says that the game's scoreboard counts the draft. Only then is it sent."""
    match, tallies = view.match, view.tonight.tallies if view.tonight else ()
    if match.deleted:
        return BoardMessage(state="deleted").packed()
    colours = dict(zip(match.everyone, match.everyones_colours, strict=True))
    for lines in LINES:
        sent = _latest(match, lines)
        named = {*match.everyone, *(player for version in sent.earlier for player in version.players)}
        board = Board(
            match=match.id,
            players=tuple(sorted((p.number, p.name, colours.get(p, p.colour)) for p in named)),
            start=start_of(_by_number(sent)),
            draft=view.draft.entered.model_dump(mode="json") if is_live else None,
            tiebreak=view.draft.tiebreak,
            show_odds=bool(view.table and view.table.show_odds),
            wins=tuple((each.player.number, each.won) for each in tallies if each.won and each.player in match.players),
            is_slowed=is_slowed and is_live and view.entering,
        )
        if len(body := BoardMessage(state="shown", board=board).packed()) <= LARGEST:
            return body
    return BoardMessage(state="too-large").packed()


def _latest(match: Match, lines: int) -> Match:
    """With the last counted lines and the first uncounted ones, and without their times."""
    counted = match.standings.counted
    rounds = [(index, entry) for index, entry in enumerate(match.entries[:counted]) if isinstance(entry, Round)]
    # The round that could have ended the match always goes, or the tablet would find another result.
    start = max(0, min(counted - lines, next((index for index, entry in reversed(rounds) if not entry.tiebreak), 0)))
    entries = (e.model_copy(update={"at": None}) if isinstance(e, Round) else e for e in match.entries)
    # A line-up at the end keeps anything before it from ending the match.
    unsent = replace(match.before(start), entries=(*match.entries[:start], LineUp(lineup=match.seatings[start])))
    return replace(
        match,
        entries=tuple(entries)[start : counted + lines],
        opening=match.seatings[start] if match.opening else (),
        rules=match.rules if not start else match.rules.model_copy(update={"first_dealer": 0}),
        played_before=sum(index < start for index, _ in rounds),
        totals_before=unsent.standings.everyones if start else (),
        earlier=tuple(
            replace(each, index=max(0, each.index - start)) for each in match.earlier[-min(lines, VERSIONS_SENT) :]
        ),
    )


def _by_number(match: Match) -> Match:
    def short(players: tuple[Player, ...]) -> tuple[Player, ...]:
        return tuple(replace(player, id=str(player.number)) for player in players)

    earlier = tuple(replace(version, players=short(version.players)) for version in match.earlier)
    return replace(match, everyone=short(match.everyone), earlier=earlier)
