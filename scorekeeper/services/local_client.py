"""The match client of a device whose services run in this process."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from scorekeeper.league.rating import ResultEffects
from scorekeeper.match.match import Match
from scorekeeper.refusal import NotFound
from scorekeeper.services.commands import Rematch, ReplaceLink, Resume, ShowOdds, TakeOver, UndoChange
from scorekeeper.services.container import Services
from scorekeeper.services.protocol import Grant, Listener, Request, Role, View


@dataclass
class LocalClient:
    services: Services
    key: str

    def grant(self) -> Grant:
        return self.services.keys.require(self.key, Role.WATCHER)

    def view(self, which: int | str) -> View:
        services, key = self.services, self.key
        match_id = services.seating.table(key, which).match_id if isinstance(which, int) else which
        now = services.scoring.view(key, match_id)
        role = self.grant().role
        table = services.seating.table_of(key, now.match.id)
        return View(
            match=now.match,
            draft=now.draft,
            role=role,
            revision=now.revision,
            round_id=now.round_id,
            can_undo=now.can_undo,
            can_redo=now.can_redo,
            table=table,
            invitation=services.keys.invitation(key, table.number) if table else None,
            tonight=services.history.tonight(key) if table else None,
            offers=services.people.to_offer(key) if role >= Role.SCORER else (),
        )

    async def send(self, request: Request) -> View:
        services, key = self.services, self.key
        match_id = request.match_id
        match request.command:
            case Rematch():
                return self.view(await services.seating.rematch(key, match_id, request.id))
            case Resume():
                await services.seating.resume(key, match_id)
            case UndoChange(change_id):
                await services.changes.undo(
                    key, [change_id], match_id=match_id, by=request.by, confirmed=request.confirmed
                )
            case TakeOver():  # Every device of one database scores already.
                pass
            case ShowOdds(shown):
                await services.seating.show_odds(key, self._table_of(match_id), shown)
            case ReplaceLink(is_scorers):
                role = Role.SCORER if is_scorers else Role.WATCHER
                await services.keys.replace_table_key(key, self._table_of(match_id), role)
            case _:
                await services.scoring.send(key, request)
        return self.view(match_id)

    def _table_of(self, match_id: str) -> int:
        if table := self.services.seating.table_of(self.key, match_id):
            return table.number
        raise NotFound("no-such-match")

    def listen(self, listener: Listener) -> Callable[[], None]:
        listeners = self.services.live.listeners
        listeners.add(listener)
        return lambda: listeners.discard(listener)

    def now(self) -> datetime:
        return self.services.now()

    async def chances(self, match: Match) -> tuple[float, ...] | None:
        return await self.services.odds.chances(match)

    async def result_effects(self, match: Match) -> ResultEffects | None:
        if self.grant().role < Role.OWNER:
            return None  # It tells of other tables' matches, which a table's link does not reach.
        return await self.services.league.result_effects(self.key, match.id)

    def evening_of(self, match: Match) -> tuple[datetime, list[str]] | None:
        return self.services.history.evening_of(self.key, match.id)
