"""Keeping the round being entered in step across a group's phones.

Each phone stores a `SharedRound` beside the match's draft. On the scorer's phone the draft leads, and what its taps
changed is worked out afterwards. On the others the draft is made from the shared round. The scorer answers each pile
with its whole shared round, which is how a player learns that the pile has arrived.
"""

import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from scorekeeper.games.game import AnyGame
from scorekeeper.match.draft import Draft, edits_between, is_blank
from scorekeeper.match.match import Match
from scorekeeper.refusal import Stale
from scorekeeper.services.live import LiveState, Snapshot
from scorekeeper.services.protocol import ChangeNotice, PileState
from scorekeeper.store.drafts import write_draft
from scorekeeper.store.settings import read_setting, write_setting
from scorekeeper.sync.group.digest import MATCH
from scorekeeper.sync.group.message import RoundMessage
from scorekeeper.sync.group.record_store import RecordStore
from scorekeeper.sync.group.round_schedule import RoundSchedule
from scorekeeper.sync.group.shared_round import (
    NO_SEAT,
    Entry,
    SharedRound,
    change_in_claims,
    entry_fact,
    pile_of,
)
from scorekeeper.sync.group.stored_round import StoredRound, is_missed
from scorekeeper.sync.relay.clock import Clock

MOMENTS = 30
"""Seconds for which a claim from another phone may have gone unnoticed."""
PAST_ROUNDS_KEPT = 4
"""So that a round which Undo hands back has the same claims as before."""
OTHER_PHONE = "phone "
"""Begins the name of the device, in a draft's taps, for what came through the shared round."""

PileProblem = Literal["missed", "overruled"]
"""`missed`: the round was saved, or the match ended, without something that this phone entered."""


class Doubt(NamedTuple):
    """Two claims that may be one card, entered on two phones."""

    pair: tuple[str, str]
    seat: int
    card: str


@dataclass
class _Edit:
    """One transaction's work on a round."""

    snapshot: Snapshot
    round: StoredRound
    source: str = ""
    """The phone that a change to the draft comes from."""
    pile_of: int | None = None


def round_name(match: Match) -> str:
    """Name the round being entered, alike on every phone. Correcting an earlier round does not change it."""
    return f"{match.played} {match.seatings[-1]}"


class Piles:
    def __init__(
        self,
        live: LiveState,
        record_store: RecordStore,
        clock: Clock,
        is_live: Callable[[AnyGame], bool],
        on_problem: Callable[[str, PileProblem], None],
    ) -> None:
        """`is_live` says whether a game's scoreboard counts the round as it is entered. Then every tap is sent."""
        self.schedule = RoundSchedule(clock)
        self._live = live
        self._record_store = record_store
        self._phone = record_store.phone
        self._clock = clock
        self._is_live = is_live
        self._on_problem = on_problem
        self._rounds = [StoredRound.model_validate(each) for each in read_setting(live.db, "piles").get("rounds", ())]
        self._arrived: dict[str, float] = {}
        """When each claim came from another phone."""
        for table in live.tables.values():  # The app may have closed just after a tap.
            self.schedule.queue_update(table.match_id)
        for stored in self._rounds:
            if stored.is_current:
                self.schedule.queue_update(stored.match)
                self._queue_if_unsent(stored)

    def state(self, match_id: str) -> PileState:
        """Say what has become of the things that this phone entered for a round which another phone scores."""
        stored = self._current(match_id)
        if stored is None:
            return "none"
        if stored.unconfirmed:
            return "unsent" if stored.is_unsent else "sent"
        if stored.is_overruled:
            return "overruled"
        own = stored.own & stored.shared.facts()
        if own & stored.shared.contested:
            return "stands"
        return "received" if own else "none"

    def seats_received(self, match_id: str) -> set[int]:
        """Return the seats whose piles the scorer has said it has, just as they are shown here."""
        stored = self._current(match_id)
        if stored is None:
            return set()
        facts = {seat: stored.shared.facts_of(seat) for seat in range(self._live.snapshot(match_id).match.seats)}
        return {seat for seat in facts if facts[seat] and facts[seat] <= stored.received}

    def doubt(self, match_id: str) -> Doubt | None:
        """Return a question for the scorer, if this is the scorer's phone and there is one."""
        stored = self._current(match_id)
        if stored is None or stored.scorer != self._phone:
            return None
        for pair in stored.shared.doubts():
            claim = stored.shared.claims[pair[0]]
            return Doubt(pair, claim.seat, claim.card)
        return None

    def scores_changed(self, notice: ChangeNotice) -> bool:
        """Take note of a change on this phone, and return whether it may have to be sent."""
        if (notice.device or "").startswith(OTHER_PHONE):
            return False
        if notice.match_id is None:
            changed = [stored.match for stored in self._rounds if stored.is_current]
        else:
            is_known = any(stored.match == notice.match_id for stored in self._rounds)
            is_shown = notice.draft_only and self._is_live(self._live.snapshot(notice.match_id).match.game)
            changed = [notice.match_id] if is_known or is_shown else []
        for match_id in changed:
            self.schedule.queue_update(match_id)
        return bool(changed)

    async def give(self, match_id: str, name: str, seat: int, before: Any, after: Any) -> None:
        """Store, and then send, what a player changed in their own pile between these two drafts."""
        async with self._editing(match_id) as edit:
            if edit is None or edit.round.name != name:
                raise Stale("pile-too-late")
            match, stored = edit.snapshot.match, edit.round
            game = match.game
            change = change_in_claims(game.claims(before, seat), game.claims(after, seat))
            shared = self._with_claims_changed(stored.shared, seat, change)
            pile = pile_of(game, after, seat, match.seats)
            if shared == stored.shared or pile != pile_of(game, before, seat, match.seats):
                sends = shared.entries[seat].sends if seat in shared.entries else 0
                shared = shared.with_entry(seat, Entry(pile=pile, phone=self._phone, sends=sends + 1))
            stored.own |= shared.facts() - stored.shared.facts()
            stored.shared = shared
            stored.is_unsent = True
            stored.is_overruled = False
        self.schedule.queue_pile(match_id)

    async def settle(self, match_id: str, pair: tuple[str, str], *, are_two: bool) -> None:
        """Take the scorer's word on whether two claims are two cards."""
        async with self._editing(match_id) as edit:
            if edit and pair in edit.round.shared.doubts():
                answer = (
                    SharedRound(counted_twice=frozenset([pair]))
                    if are_two
                    else SharedRound(put_back=frozenset(pair[1:]))
                )
                edit.round.shared = edit.round.shared.merged(answer)
                edit.round.own = edit.round.shared.facts()
                edit.round.is_unsent = True
                self.schedule.queue_answer(match_id)

    async def take(self, message: RoundMessage, phone: str) -> None:
        """Merge another phone's round, unless this phone is at another. Its sender tries again, or is told."""
        if not self._record_store.scorer_of(message.match):
            return
        snapshot = self._live.snapshot(message.match)
        if message.name != round_name(snapshot.match):
            return
        async with self._editing(message.match) as edit:
            if edit is None or message.name != edit.round.name:
                return
            stored, before = edit.round, edit.round.shared
            stored.shared = before.merged(message.shared)
            self._arrived |= dict.fromkeys(stored.shared.claims.keys() - before.claims.keys(), self._clock.now())
            edit.source = phone
            if stored.scorer == self._phone:
                self._take_as_scorer(edit, before, message)
            else:
                self._take_as_follower(edit, before, message, phone)

    def _take_as_scorer(self, edit: _Edit, before: SharedRound, message: RoundMessage) -> None:
        stored, match = edit.round, edit.snapshot.match
        arrived = {seat: entry for seat, entry in stored.shared.entries.items() if entry != before.entries.get(seat)}
        edit.pile_of = next((seat for seat in arrived if seat != NO_SEAT), None)
        # The claims are left out, since they displace nothing.
        with_entries = before.model_copy(update={"entries": stored.shared.entries}).as_draft(match.game, match.seats)
        draft = edit.snapshot.draft
        for change in edits_between(before.as_draft(match.game, match.seats), with_entries):
            if change.old is not None and draft.author(change) not in (None, OTHER_PHONE + edit.source):
                contested = frozenset(entry_fact(seat, entry) for seat, entry in arrived.items())
                stored.shared = stored.shared.merged(SharedRound(contested=contested))
        # A pile that has lost a card to this one has changed, and its player must hear of that.
        self._record_taps(stored, match, stored.shared.as_draft(match.game, match.seats))
        stored.own = stored.shared.facts()
        if not message.is_scorer:
            stored.is_unsent = True
            self.schedule.queue_answer(match.id)

    def _take_as_follower(self, edit: _Edit, before: SharedRound, message: RoundMessage, phone: str) -> None:
        stored, after = edit.round, edit.round.shared
        lost_claim = any(claim.phone == self._phone for key, claim in before.held().items() if key in after.put_back)
        lost_entry = any(
            entry.phone == self._phone and entry.pile != after.entries[seat].pile
            for seat, entry in before.entries.items()
        )
        if lost_claim or lost_entry:
            stored.is_overruled = True
            self._on_problem(stored.match, "overruled")
        if message.is_scorer and phone == stored.scorer:
            stored.received |= message.shared.facts()
            if stored.unconfirmed:
                self.schedule.queue_resend(stored.match)

    async def update(self, match_id: str, *, is_news: bool = False) -> None:
        """Catch up with the scorer's taps, a take-over or the end of the round. `is_news`: another phone changed it."""
        scorer = self._record_store.scorer_of(match_id)
        snapshot = self._live.snapshot(match_id)
        has_taps = scorer == self._phone and not is_blank(snapshot.draft, snapshot.match)
        if has_taps or any(stored.match == match_id for stored in self._rounds):
            async with self._editing(match_id, may_begin=has_taps, is_news=is_news):
                pass

    async def update_if_claimed(self, match_id: str) -> None:
        """Catch up with the scorer's taps before a save, if one of them could be the same as another phone's claim."""
        stored = self._current(match_id)
        if stored and any(claim.phone != self._phone for claim in stored.shared.claims.values()):
            await self.update(match_id)

    async def update_due(self) -> None:
        for match_id in self.schedule.take_updates():
            await self.update(match_id)

    def message_for(self, match_id: str) -> RoundMessage | None:
        """Return what this phone has to send of a match's round, if anything."""
        stored = self._current(match_id)
        if stored is None:
            return None
        is_scorer = stored.scorer == self._phone
        is_needed = stored.is_unsent if is_scorer else bool(stored.unconfirmed)
        if not is_needed:
            return None
        return RoundMessage(match=match_id, name=stored.name, is_scorer=is_scorer, shared=stored.shared)

    async def note_sent(self, message: RoundMessage) -> None:
        async with self._editing(message.match, may_begin=False) as edit:
            if edit and edit.round.shared == message.shared:
                edit.round.is_unsent = False

    def relay_may_have_lost(self) -> None:
        for stored in self._rounds:
            if stored.is_current and stored.scorer != self._phone and stored.unconfirmed:
                self.schedule.queue_resend(stored.match)

    def _queue_if_unsent(self, stored: StoredRound) -> None:
        if stored.is_unsent and stored.scorer == self._phone:
            self.schedule.queue_answer(stored.match)
        elif stored.is_unsent:
            self.schedule.queue_pile(stored.match)

    def _current(self, match_id: str) -> StoredRound | None:
        name = round_name(self._live.snapshot(match_id).match)
        found = (stored for stored in self._rounds if (stored.match, stored.name) == (match_id, name))
        return next((stored for stored in found if stored.is_current), None)

    @asynccontextmanager
    async def _editing(
        self, match_id: str, *, may_begin: bool = True, is_news: bool = False
    ) -> AsyncIterator[_Edit | None]:
        """Bring a match's round up to date, let it be changed, and store it with its draft in one transaction."""
        db = self._live.db
        async with db.change(flush=False):
            snapshot = self._live.snapshot(match_id)
            rounds = [stored.model_copy() for stored in self._rounds]
            has_missed = self._close_past_rounds(rounds, snapshot, is_news)
            edit = self._open_round(rounds, snapshot, may_begin)
            recorded = edit.round.shared if edit else None
            yield edit
            draft = snapshot.draft
            if edit and (edit.round.scorer != self._phone or edit.round.shared != recorded):
                draft = self._drafted(edit)
            if draft is not snapshot.draft:
                write_draft(db, match_id, draft)
            past = [stored for stored in rounds if not stored.is_current]
            rounds = [*past[-PAST_ROUNDS_KEPT:], *(stored for stored in rounds if stored.is_current)]
            is_changed = rounds != self._rounds
            if is_changed:
                write_setting(db, "piles", {"rounds": [stored.model_dump(mode="json") for stored in rounds]})
        self._rounds = rounds
        if edit and draft is not snapshot.draft:
            self._live.forget(match_id)
            self._live.tell(_notice_of(edit, draft))
        elif edit and is_changed and (edit.round.scorer != self._phone or self.doubt(match_id)):
            self._live.tell(ChangeNotice(match_id, draft_only=True, device=OTHER_PHONE))
        if has_missed:
            self._on_problem(match_id, "missed")

    def _close_past_rounds(self, rounds: list[StoredRound], snapshot: Snapshot, is_news: bool) -> bool:
        """Return whether the match has moved on without something that this phone entered."""
        has_missed = False
        for stored in rounds:
            is_over = not snapshot.entering or stored.name != round_name(snapshot.match)
            if stored.match == snapshot.match.id and stored.is_current and is_over:
                stored.is_current = False
                if is_news or stored.scorer != self._phone:
                    has_missed = is_missed(stored, snapshot.match, self._phone)
        return has_missed

    def _open_round(self, rounds: list[StoredRound], snapshot: Snapshot, may_begin: bool) -> _Edit | None:
        match = snapshot.match
        scorer = self._record_store.scorer_of(match.id)
        if not snapshot.entering or not scorer:
            return None
        name = round_name(match)
        stored = next((each for each in rounds if (each.match, each.name) == (match.id, name)), None)
        if stored is None:
            if not may_begin:
                return None
            stored = StoredRound(match=match.id, name=name, played=match.played, scorer=scorer)
            rounds.append(stored)
        elif not stored.is_current:
            stored.is_current = True
            self.schedule.queue_resend(match.id)
        if stored.scorer == self._phone:
            self._record_taps(stored, match, snapshot.draft.entered)
        if stored.scorer != scorer:
            self._change_scorer(stored, match, scorer)
        return _Edit(snapshot, stored)

    def _change_scorer(self, stored: StoredRound, match: Match, scorer: str) -> None:
        if stored.scorer == self._phone and not self._is_live(match.game):
            # The new scorer counts the cards afresh, and late taps of the old one's would only get in the way.
            entries = stored.shared.entries
            sent = {seat: entry for seat, entry in entries.items() if entry.phone != self._phone or not entry.edits}
            stored.shared = stored.shared.model_copy(update={"entries": sent})
        stored.scorer = scorer
        stored.received = frozenset()
        if scorer == self._phone:
            stored.own = stored.shared.facts()
            stored.is_unsent = bool(stored.own)
            self.schedule.queue_answer(match.id)
        else:
            self.schedule.queue_resend(match.id)

    def _record_taps(self, stored: StoredRound, match: Match, entered: Any) -> None:
        """Put into the shared round whatever the scorer's draft has that it has not."""
        game, shared = match.game, stored.shared
        blank = game.new_draft(match.seats).model_dump(mode="json")
        has_overruled = False
        for seat in range(match.seats):
            held = [claim.card for claim in shared.held(seat).values()]
            shared = self._with_claims_changed(shared, seat, change_in_claims(held, game.claims(entered, seat)))
        for seat in (NO_SEAT, *range(match.seats)):
            old = shared.entries.get(seat, Entry(pile=blank, phone=self._phone))
            pile = pile_of(game, entered, seat, match.seats)
            if pile != old.pile:
                take_overs = max(old.take_overs, self._take_overs(match.id))
                new = Entry(pile=pile, phone=self._phone, sends=old.sends, take_overs=take_overs, edits=old.edits + 1)
                shared = shared.with_entry(seat, new)
                has_overruled |= old.sends > 0
        if shared == stored.shared:
            return
        stored.shared = shared
        stored.own = shared.facts()
        if has_overruled:
            stored.is_unsent = True
            self.schedule.queue_answer(match.id)
        elif self._is_live(game):
            stored.is_unsent = True
            self.schedule.queue_taps(match.id)

    def _with_claims_changed(self, shared: SharedRound, seat: int, change: Counter[str]) -> SharedRound:
        recent = [claim_id for claim_id, when in self._arrived.items() if when > self._clock.now() - MOMENTS]
        return shared.with_claims_changed(seat, change, self._phone, lambda: secrets.token_urlsafe(4), recent)

    def _take_overs(self, match_id: str) -> int:
        record = dict(self._record_store.records([MATCH + match_id]))[MATCH + match_id]
        return max(version.lead for version in record)

    def _drafted(self, edit: _Edit) -> Draft:
        match, draft = edit.snapshot.match, edit.snapshot.draft
        entered = edit.round.shared.as_draft(match.game, match.seats)
        return draft if entered == draft.entered else draft.given(entered, OTHER_PHONE + edit.source, "")


def _notice_of(edit: _Edit, after: Draft) -> ChangeNotice:
    before, device = edit.snapshot.draft, OTHER_PHONE + edit.source
    authors = ((change, before.author(change)) for change in edits_between(before.entered, after.entered))
    overwritten = tuple((change, author) for change, author in authors if author not in (None, device))
    return ChangeNotice(
        edit.round.match,
        draft_only=True,
        device=device,
        overwritten=overwritten if edit.source else (),
        pile_of=edit.pile_of,
    )
