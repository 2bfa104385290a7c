"""The tablet's side: a club held in memory, whose one table shows the newest bulletin."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from scorekeeper.games import game_named
from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import parse
from scorekeeper.match.draft import Draft, empty_draft
from scorekeeper.match.entries import CarriedOver, Entry, read_entry
from scorekeeper.match.log import Log
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.refusal import Refusal
from scorekeeper.relay.bulletin import Board, Part, State, unpacked
from scorekeeper.store.database import Database
from scorekeeper.table.club import Club, local_now
from scorekeeper.table.history import Evening, History, Tally
from scorekeeper.table.keys import new_table
from scorekeeper.table.live import News, Snapshot

log = logging.getLogger(__name__)
Line = Literal["opening", "open", "lost"]
"""The connection to the relay."""


@dataclass(frozen=True)
class _Unsent(Match):
    """Stands for the rounds that did not fit, so that the later ones keep their numbers."""

    rounds: int = 0

    @property
    def played(self) -> int:
        return self.rounds


class _Hearsay(History):
    evening: Evening | None = None

    def tonight(self, key: str) -> Evening | None:
        return self.evening if self.evening and self.evening.is_tonight(self._now().timestamp()) else None


class Mirror:
    def __init__(self, now: Callable[[], datetime] = local_now) -> None:
        self.club = club = Club(Database.in_memory(), now=now)
        self.line: Line = "opening"
        self.heard: datetime | None = None
        self.state: State | Literal["waiting", "unreadable"] = "waiting"
        self.board: Board | None = None
        self._table = club.live.tables[1] = new_table(1, "")
        self._history = club.history = _Hearsay(club.live, club.keys, club.offload, now)
        self.key = self._table.watch_key

    def hear(self, line: Line, body: bytes | None = None, sent: datetime | None = None) -> None:
        """Take in the state of the line, and any newer message that the host has found to be the phone's."""
        self.line = line
        if body is not None:
            self.heard, self.board = sent, None
            try:
                bulletin = unpacked(body)
                if bulletin.board:
                    self._show(bulletin.board)
                self.state, self.board = bulletin.state, bulletin.board
            except (ValueError, LookupError, Refusal):
                log.warning("The phone's message could not be read", exc_info=True)
                self.state = "unreadable"
        self.club.live.tell(News())

    def _show(self, board: Board) -> None:
        match, live, sent = _match(board), self.club.live, self.heard or self.club.now()
        draft = Draft(parse(match.game.draft_type, board.draft)) if board.draft else empty_draft(match)
        players = {player.number: player for player in match.players}
        tallies = tuple(Tally(players[number], won, won, won) for number, won in board.wins)
        self._history.evening = Evening(sent, sent.timestamp(), len(tallies), tallies)
        live.keep(Snapshot(Log(match, 1, 1), replace(draft, tiebreak=board.tiebreak)))
        live.tables[1] = replace(self._table, match_id=match.id, show_odds=board.show_odds)


def _match(board: Board) -> Match:
    game = game_named(board.game)
    first, *later = (_part(game, part, board) for part in board.parts)
    if board.unsent:
        first = replace(first, earlier=_Unsent("", game, (), first.rules, started_at=board.began, rounds=board.unsent))
    for part in later:
        first = replace(part, earlier=first)
    return first


def _part(game: AnyGame, part: Part, board: Board) -> Match:
    entries = [read_entry(game, entry, logged=True) for entry in part.entries]
    originals: list[Entry | None] = [None] * len(entries)
    for index, first in part.originals.items():
        originals[index] = read_entry(game, first, logged=True)
    if part.brought:  # Unchecked, since a total may be larger than any one adjustment.
        entries.insert(0, CarriedOver.model_construct(adjust=part.brought))
        originals.insert(0, None)
    return Match(
        board.match,
        game,
        tuple(Player(name, str(number), number) for number, name in part.players),
        parse(game.rules_type, part.rules),
        tuple(entries),
        part.ending,
        board.began,
        note=board.note,
        originals=tuple(originals),
        struck=part.struck,
    )
