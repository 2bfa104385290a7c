"""What a phone tells those who hold its watch link: the view of one table, in one small message."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from scorekeeper.formats.document import write_document
from scorekeeper.games.game import Points
from scorekeeper.games.models import Frozen
from scorekeeper.match.entries import Entry, LineUp, Round
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.services.protocol import View

VERSION = 3
"""Raise it with any change of shape. A watcher that gets another version asks for the update."""
LARGEST = 2880
"""The most bytes that seal.js can fit in one message."""
ENTRIES_TRIED = (300, 150, 70, 30, 15, 6, 1)
"""How many of the sheet's latest entries to try, until they fit."""
EARLIER_VERSIONS_SENT = 5
State = Literal["shown", "deleted", "too-large", "stopped", "replaced"]


class Board(Frozen):
    match: str
    players: tuple[tuple[int, str, int], ...]
    """Each player's number, which is their id here, their name and their colour."""
    document: dict[str, Any]
    """The match, without its earliest entries if it is long."""
    played_before: int
    totals_before: Points
    """The rounds that were left out, and what they came to."""
    draft: dict[str, Any] | None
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
    """`is_live` says that the game's scoreboard counts the draft. Only then is the draft sent."""
    match = view.match
    if match.deleted:
        return BoardMessage(state="deleted").packed()
    winners = [tally for tally in view.tonight.tallies if tally.won] if view.tonight else []
    for count in ENTRIES_TRIED:
        sent = _shortened(match, count)
        others = [*(tally.player for tally in winners), *(each for version in sent.earlier for each in version.players)]
        players = {player.number: (player.number, player.name, player.colour) for player in others}
        for player, colour in zip(match.everyone, match.everyones_colours, strict=True):
            players[player.number] = (player.number, player.name, colour)
        board = Board(
            match=match.id,
            players=tuple(sorted(players.values())),
            document=write_document(sent, _by_number),
            played_before=sent.played_before,
            totals_before=sent.totals_before,
            draft=view.draft.entered.model_dump(mode="json") if is_live else None,
            show_odds=bool(view.table and view.table.show_odds),
            wins=tuple((tally.player.number, tally.won) for tally in winners),
            is_slowed=is_slowed and is_live and view.entering,
        )
        body = BoardMessage(state="shown", board=board).packed()
        if len(body) <= LARGEST:
            return body
    return BoardMessage(state="too-large").packed()


def _by_number(players: Sequence[Player]) -> dict[str, Any]:
    return {"player_ids": [str(player.number) for player in players]}


def _shortened(match: Match, count: int) -> Match:
    """Return the match with its last `count` counted entries, as many uncounted ones, and only what a board shows."""
    counted = match.standings.counted
    rounds = {index: entry for index, entry in enumerate(match.entries[:counted]) if isinstance(entry, Round)}
    # The round that could have ended the match always goes, or the watcher would find another result.
    deciding = max((index for index, entry in rounds.items() if not entry.tiebreak), default=0)
    start = max(0, min(counted - count, deciding))
    earlier = match.earlier[-min(count, EARLIER_VERSIONS_SENT) :]
    sent = replace(
        match,
        entries=tuple(map(_without_time, match.entries[start : counted + count])),
        earlier=tuple(replace(version, index=max(0, version.index - start)) for version in earlier),
        changes=(),
        source=None,
        known_until=None,
        distinct_from=(),
    )
    if start == 0:
        return sent
    # A line-up at the end keeps anything before it from ending the match.
    left_out = replace(match.before(start), entries=(*match.entries[:start], LineUp(lineup=match.seatings[start])))
    return replace(
        sent,
        opening=match.seatings[start] if match.opening else (),
        rules=match.rules.model_copy(update={"first_dealer": 0}),
        played_before=len([index for index in rounds if index < start]),
        totals_before=left_out.standings.everyones,
    )


def _without_time(entry: Entry) -> Entry:
    return entry.model_copy(update={"at": None}) if isinstance(entry, Round) else entry
