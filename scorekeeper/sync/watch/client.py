"""The tablet's end of the protocol: it shows the newest bulletin, and takes no request."""

import json
import logging
import zlib
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any, Literal

from scorekeeper.games import game_named
from scorekeeper.games.models import parse
from scorekeeper.league.statistics import Evening, Tally
from scorekeeper.match.draft import read_draft
from scorekeeper.match.edits import with_lines
from scorekeeper.match.entries import Adjustment, read_entry
from scorekeeper.match.events import start_of, started
from scorekeeper.match.match import Match
from scorekeeper.match.parts import BROUGHT_OVER, joined, old_draft, old_entry
from scorekeeper.match.players import Player
from scorekeeper.refusal import Illegal, NotFound, Refusal
from scorekeeper.services.odds import OddsCache
from scorekeeper.services.protocol import ChangeNotice, Grant, Listener, Request, Role, TableInfo, View
from scorekeeper.sync.watch.board_message import VERSION, Board, BoardMessage, State

log = logging.getLogger(__name__)
LARGEST_UNPACKED = 1_000_000
Connection = Literal["opening", "open", "lost"]
"""To the relay."""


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
        """Take in the state of the line, and any newer message that the host has found to be the phone's."""
        self.connection = connection
        if body is not None:
            self.heard, self.board, self._view = sent, None, None
            try:
                bulletin = unpacked(body)
                self._view = _view_of(bulletin.board, sent or self.now()) if bulletin.board else None
                self.state, self.board = bulletin.state, bulletin.board
            except (ValueError, LookupError, TypeError, zlib.error, Refusal):
                log.warning("The phone's message could not be read", exc_info=True)
                self.state = "unreadable"
        for listener in list(self._listeners):
            listener(ChangeNotice())


def unpacked(body: bytes) -> BoardMessage:
    written = dict(json.loads(zlib.decompressobj().decompress(body, LARGEST_UNPACKED)))
    if written["version"] not in (1, VERSION):
        raise ValueError(written["version"])
    if written["version"] == 1 and written.get("board"):
        written["board"] = _from_version_1(written["board"])
    return BoardMessage.model_validate(written)


def _view_of(board: Board, sent: datetime) -> View:
    who = {str(number): Player(name, str(number), number, colour) for number, name, colour in board.players}
    match = started(board.match, board.start, who)
    match.check_players()
    draft = read_draft(match, board.draft or match.game.new_draft(match.seats), board.tiebreak)
    tallies = tuple(Tally(who[str(number)], won, won, won, won) for number, won in board.wins)
    tonight = Evening(sent.timestamp(), sent.timestamp(), len(tallies), tallies)
    return View(match, draft, Role.WATCHER, table=TableInfo(1, match.id, board.show_odds), tonight=tonight)


def _from_version_1(board: dict[str, Any]) -> dict[str, Any]:
    """Release 1.1 sent a part for each line-up."""
    game, parts = game_named(board["game"]), list[Match]()
    for part in board["parts"]:
        brought = (
            [Adjustment.model_construct(adjust=tuple(part["brought"]), note=BROUGHT_OVER)] if part["brought"] else []
        )
        entries = (*brought, *(read_entry(game, old_entry(entry)) for entry in part["entries"]))
        players = tuple(Player(name, str(number), number) for number, name in part["players"])
        match = Match(board["match"], game, players, parse(game.rules_type, part["rules"]), entries, part["ending"])
        began = board["began"] and datetime.fromisoformat(board["began"])
        parts.append(
            replace(match, note=board["note"], started_at=began, played_before=0 if parts else board["unsent"])
        )
    match = with_lines(joined(parts))
    return {
        **{key: board[key] for key in ("match", "tiebreak", "show_odds", "wins", "is_slowed")},
        "players": [(p.number, p.name, c) for p, c in zip(match.everyone, match.everyones_colours, strict=True)],
        "start": start_of(match),
        "draft": board["draft"] and old_draft(board["draft"]),
    }
