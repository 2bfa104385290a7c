"""The `MatchClient` behind a watch link. It shows the phone's newest board, and refuses every request."""

import logging
import zlib
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Literal

from scorekeeper.formats.document import Document, Seated, read_document
from scorekeeper.games.models import parse
from scorekeeper.league.statistics import Evening, Tally
from scorekeeper.match.draft import read_draft
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.refusal import Illegal, NotFound, Refusal
from scorekeeper.services.odds import OddsCache
from scorekeeper.services.protocol import ChangeNotice, Grant, Listener, Request, Role, TableInfo, View
from scorekeeper.sync.relay.client import Connection
from scorekeeper.sync.watch.board_message import VERSION, Board, BoardMessage, State

log = logging.getLogger(__name__)
LARGEST_UNPACKED = 1_000_000


class WatchClient:
    def __init__(self, now: Callable[[], datetime] = lambda: datetime.now().astimezone()) -> None:
        self.now = now
        self.chances = OddsCache().chances
        self.connection: Connection = "opening"
        self.heard: datetime | None = None
        self.state: State | Literal["waiting", "unreadable"] = "waiting"
        self.board: Board | None = None
        self._view: View | None = None
        self._listeners: set[Listener] = set()

    def grant(self) -> Grant:
        return Grant(Role.WATCHER, 1)

    def view(self, which: int | str) -> View:
        if self._view is None:
            raise NotFound("no-such-match")
        is_tonight = self._view.tonight and self._view.tonight.is_tonight(self.now().timestamp())
        return self._view if is_tonight else replace(self._view, tonight=None)

    async def send(self, request: Request) -> View:
        raise Illegal("watch-only")

    async def result_effects(self, match: Match) -> None:
        return None

    def evening_of(self, match: Match) -> None:
        return None

    def listen(self, listener: Listener) -> Callable[[], None]:
        self._listeners.add(listener)
        return lambda: self._listeners.discard(listener)

    def hear(self, connection: Connection, body: bytes | None = None, sent: datetime | None = None) -> None:
        """Take in the connection's state, and any newer message that the host has found to be the phone's."""
        self.connection = connection
        if body is not None:
            self.heard = sent
            self._read(body, sent or self.now())
        for listener in list(self._listeners):
            listener(ChangeNotice())

    def _read(self, body: bytes, sent: datetime) -> None:
        self.board = None
        self._view = None
        try:
            message = unpacked(body)
            self._view = _view_of(message.board, sent) if message.board else None
        except (ValueError, LookupError, TypeError, zlib.error, Refusal):
            log.warning("The phone's message could not be read", exc_info=True)
            self.state = "unreadable"
        else:
            self.state = message.state
            self.board = message.board


def unpacked(body: bytes) -> BoardMessage:
    message = BoardMessage.model_validate_json(zlib.decompressobj().decompress(body, LARGEST_UNPACKED))
    if message.version != VERSION:
        raise ValueError(message.version)
    return message


def _view_of(board: Board, sent: datetime) -> View:
    players = {str(number): Player(name, str(number), number, colour) for number, name, colour in board.players}

    def read_players(seated: Seated) -> tuple[Player, ...]:
        return tuple(players[number] for number in seated.player_ids or ())

    match = read_document(board.match, parse(Document, board.document), read_players)
    match = replace(match, played_before=board.played_before, totals_before=board.totals_before)
    match.check_players()
    draft = read_draft(match, board.draft or match.game.new_draft(match.seats))
    tallies = tuple(Tally(players[str(number)], won, won, won, won) for number, won in board.wins)
    tonight = Evening(sent.timestamp(), sent.timestamp(), len(tallies), tallies)
    return View(match, draft, Role.WATCHER, table=TableInfo(1, match.id, board.show_odds), tonight=tonight)
