"""The round being entered, across phones: players' own piles, and the scorer's draft where a scoreboard counts it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from scorekeeper.games.game import AnyGame
from scorekeeper.match.draft import read_draft
from scorekeeper.match.entries import CardRound, Round, score_entry
from scorekeeper.match.match import Match
from scorekeeper.refusal import Illegal, Refusal, Stale
from scorekeeper.services.commands import Pile
from scorekeeper.services.container import Services
from scorekeeper.services.protocol import ChangeNotice, Request
from scorekeeper.sync.group.message import PileMessage
from scorekeeper.sync.group.record_store import RecordStore
from scorekeeper.sync.relay.client import now
from scorekeeper.sync.relay.pace import NEVER, draft_gap

BURST = 1.0
"""Seconds that the scorer's draft waits, so that a run of taps makes one message."""
ELSEWHERE = "phone "


def turn_of(match: Match) -> str:
    """Names the round being entered, alike on every phone. One that is undone has a new name."""
    return f"{match.played} {len(match.entries)} {len(match.earlier)}"


@dataclass(frozen=True)
class Own:
    """The last pile that this phone gave for a match."""

    entered: PileMessage
    round: int
    seat: int
    is_sent: bool = False


class SentPiles:
    def __init__(self, services: Services, record_store: RecordStore, is_live: Callable[[AnyGame], bool]) -> None:
        self.own: dict[str, Own] = {}
        self._services, self._record_store, self._is_live = services, record_store, is_live
        self._launch, self._numbers = secrets.token_urlsafe(6), count(1)
        self._latest: dict[tuple[str, str, str | None], int] = {}
        self._drafted: dict[str, float] = {}
        """When the first tap that has not been sent was made."""
        self._draft_sent = -NEVER

    async def give(self, request: Request, seat: int, draft: dict[str, Any]) -> None:
        now_here = self._services.live.snapshot(request.match_id)
        if not now_here.entering or request.turn != now_here.log.turn:
            raise Stale("pile-too-late")
        match = now_here.match
        entered = self._entered(match, draft, match.players[seat].id)
        await self.take(entered, self._record_store.phone)
        self._keep(Own(entered, match.played + 1, seat))

    async def take(self, entered: PileMessage, phone: str) -> None:
        """Every phone does, so that whoever takes over has the round so far. A late one is dropped."""
        here, source = self._services.live.snapshot(entered.match), (entered.launch, entered.match, entered.player)
        if entered.turn != turn_of(here.match) or entered.number <= self._latest.get(source, 0):
            return
        seats = {player.id: seat for seat, player in enumerate(here.match.players)}
        seat = seats.get(self._record_store.who(entered.player)) if entered.player else None
        if seat is None and (
            entered.player or not self._record_store.phone != phone == self._record_store.scorer_of(entered.match)
        ):
            raise Illegal("watch-only")
        name, log = f"{entered.launch} {entered.number}", here.log
        request = Request(name, entered.match, log.revision, log.turn, Pile(entered.draft, seat), ELSEWHERE + phone)
        await self._services.scoring.send(self._services.live.owner_key, request)
        self._latest[source] = entered.number

    async def hand_over(self, match_id: str) -> None:
        """Whoever scores now has the piles that were sent, but none of this phone's own taps."""
        here = self._services.live.snapshot(match_id)
        if not here.entering or self._is_live(here.match.game):
            return
        draft, log = here.draft, here.log
        for at in reversed(range(len(draft.taps))):
            draft = draft if draft.taps[at].device.startswith(ELSEWHERE) else draft.without(at)
        if draft.entered != here.draft.entered:
            name, piles = f"{self._launch} {next(self._numbers)}", Pile(draft.entered.model_dump(mode="json"), None)
            request = Request(name, match_id, log.revision, log.turn, piles, ELSEWHERE)
            await self._services.scoring.send(self._services.live.owner_key, request)

    def note(self, news: ChangeNotice) -> None:
        if news.match_id is None:
            return
        if not news.draft_only:
            self._drafted.pop(news.match_id, None)
        elif not (news.device or "").startswith(ELSEWHERE) and self._is_live(self._match(news.match_id).game):
            self._drafted.setdefault(news.match_id, now())

    def missed(self) -> list[Own]:
        """This phone's piles whose rounds have been saved, or matches ended, without them. Each is given once."""
        missed = []
        for own in [*self.own.values()]:
            match = self._match(own.entered.match)
            if match.played + 1 != own.round:
                del self.own[match.id]
                missed += [own] * (match.played >= own.round and not _is_in(match, own))
            elif match.ending == "stopped":
                missed.append(self.own.pop(match.id))
            elif own.entered.turn != turn_of(match) and match.players[own.seat :][:1] and not own.is_sent:
                self.own[match.id] = replace(own, entered=own.entered.model_copy(update={"turn": turn_of(match)}))
        return missed

    def due(self, left: float) -> float:
        if any(not own.is_sent for own in self.own.values()):
            return -NEVER
        return max(min(self._drafted.values(), default=NEVER) + BURST, self._draft_sent + draft_gap(left))

    def next(self) -> PileMessage:
        for own in self.own.values():
            if not own.is_sent:
                return own.entered
        here = self._services.live.snapshot(next(iter(self._drafted)))
        del self._drafted[here.match.id]
        self._draft_sent = now()
        return self._entered(here.match, here.draft.entered.model_dump(mode="json"), None)

    def sent(self, entered: PileMessage) -> None:
        if (own := self.own.get(entered.match)) and own.entered is entered:
            self._keep(replace(own, is_sent=True))

    def _keep(self, own: Own) -> None:
        self.own[own.entered.match] = own
        self._services.live.tell(ChangeNotice(own.entered.match, draft_only=True, device=ELSEWHERE))

    def _entered(self, match: Match, draft: dict[str, Any], player: str | None) -> PileMessage:
        launch, number = self._launch, next(self._numbers)
        return PileMessage(
            match=match.id, turn=turn_of(match), player=player, draft=draft, launch=launch, number=number
        )

    def _match(self, match_id: str) -> Match:
        return self._services.live.snapshot(match_id).match


def _is_in(match: Match, own: Own) -> bool:
    game, saved = match.game, [entry for entry in match.entries if isinstance(entry, Round)][own.round - 1]
    try:
        pile = read_draft(match, own.entered.draft).entered
        if not isinstance(saved, CardRound):
            points = game.preview(pile, match.rules)[own.seat]
            return (points,) == score_entry(game, saved, match.rules)[own.seat : own.seat + 1]
        draft = game.new_draft(match.seats, saved.cards)
        return bool(game.finish(game.with_pile(draft, pile, own.seat), match.rules) == game.finish(draft, match.rules))
    except (Refusal, LookupError):  # With this pile, it is not even a possible round.
        return False
