"""What a phone tells its tablets: the whole state of one table, in one small message.

Tablets must go on reading every version that a phone may still send, so change the shape only under a new one.
"""

import json
import zlib
from datetime import datetime
from typing import Any, Literal

from scorekeeper.games.models import Frozen
from scorekeeper.match.entries import Adjustment, write_entry
from scorekeeper.match.match import Match
from scorekeeper.match.standings import Ending
from scorekeeper.table.history import Evening
from scorekeeper.table.live import Snapshot

VERSION = 1
LARGEST = 2880
"""The most bytes that seal.js can fit in one message."""
LARGEST_UNPACKED = 1_000_000
LINES = (300, 150, 70, 30, 15, 6, 1)
"""How many of the sheet's latest lines to try, until they fit."""
STRUCK_SHOWN = 5
State = Literal["shown", "deleted", "too-large", "stopped", "replaced"]


class Part(Frozen):
    """One line-up's share of a match, or the end of it."""

    players: tuple[tuple[int, str], ...]
    """Each player's number and name."""
    rules: dict[str, Any]
    ending: Ending | None
    brought: tuple[int, ...] | None
    """The totals of the lines that were left out."""
    entries: tuple[dict[str, Any], ...]
    originals: dict[int, dict[str, Any]]
    struck: tuple[tuple[int, tuple[int, ...]], ...]


class Board(Frozen):
    match: str
    game: str
    began: datetime | None
    note: str
    unsent: int
    """How many rounds were played before the first that is here."""
    parts: tuple[Part, ...]
    draft: dict[str, Any] | None
    tiebreak: bool
    show_odds: bool
    wins: tuple[tuple[int, int], ...]
    """Tonight's tally, in order: a player's number, and their wins."""
    is_slowed: bool
    """The draft is being sent late or not at all, to save messages."""


class Bulletin(Frozen):
    version: int = VERSION
    state: State
    board: Board | None = None

    def packed(self) -> bytes:
        return zlib.compress(self.model_dump_json().encode(), 9)


def unpacked(body: bytes) -> Bulletin:
    """Raises ValueError for anything but a bulletin of this version."""
    try:
        bulletin = Bulletin.model_validate(json.loads(zlib.decompressobj().decompress(body, LARGEST_UNPACKED)))
    except zlib.error as error:
        raise ValueError(error) from None
    if bulletin.version != VERSION:
        raise ValueError(bulletin.version)
    return bulletin


def bulletin_of(snapshot: Snapshot, tonight: Evening | None, show_odds: bool, is_live: bool, is_slowed: bool) -> bytes:
    """`is_live` says that the game's scoreboard counts the draft. Only then is it sent."""
    match = snapshot.match
    if match.deleted:
        return Bulletin(state="deleted").packed()
    tallies = [tally for tally in tonight.tallies if tally.won and tally.player in match.players] if tonight else []
    for lines in LINES:
        unsent, parts = _latest(match, lines)
        board = Board(
            match=match.id,
            game=match.game.id,
            began=match.began,
            note=match.note,
            unsent=unsent,
            parts=parts,
            draft=snapshot.draft.entered.model_dump(mode="json") if is_live else None,
            tiebreak=snapshot.draft.tiebreak,
            show_odds=show_odds,
            wins=tuple((tally.player.number, tally.won) for tally in tallies),
            is_slowed=is_slowed and is_live and snapshot.entering,
        )
        if len(body := Bulletin(state="shown", board=board).packed()) <= LARGEST:
            return body
    return Bulletin(state="too-large").packed()


def _latest(match: Match, lines: int) -> tuple[int, tuple[Part, ...]]:
    """The last counted lines and the first uncounted ones, with the number of rounds before them."""
    counted = match.standings.counted
    rounds = [index for index, entry in enumerate(match.entries[:counted]) if not isinstance(entry, Adjustment)]
    # The round that could have ended the match always goes, or the tablet would find another result.
    deciding = next((index for index in reversed(rounds) if not getattr(match.entries[index], "tiebreak", False)), 0)
    start = max(0, min(counted - lines, deciding))
    left_out = sum(index < start for index in rounds)
    part = _part(match, range(start, min(counted + lines, len(match.entries))), left_out)
    if match.earlier and counted < lines:
        unsent, earlier = _latest(match.earlier, lines - counted)
        return unsent, (*earlier, part)
    return match.played_before + left_out, (part,)


def _part(match: Match, sent: range, left_out: int) -> Part:
    game, start = match.game, sent.start
    dealer = (match.rules.first_dealer + left_out) % match.seats
    return Part(
        players=tuple((player.number, player.name) for player in match.players),
        rules=game.rules_after(match.rules, left_out).model_dump(mode="json") | {"first_dealer": dealer},
        ending=match.ending,
        brought=match.standings.running[start - 1] if start else None,
        entries=tuple(write_entry(game, match.entries[index]) for index in sent),
        originals={index - start: write_entry(game, first) for index in sent if (first := match.original(index))},
        struck=match.struck[-STRUCK_SHOWN:],
    )
