"""The list of who changed what and when, and undoing any of it. Undoing is itself a change."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache

from scorekeeper.formats.reading import Steps
from scorekeeper.games.named import NamedRules, read_named
from scorekeeper.match.changes import Change, in_force, new_change
from scorekeeper.match.duplicates import kept_instead
from scorekeeper.match.match import Match
from scorekeeper.match.people import PlayerRecord
from scorekeeper.match.recording import built_on, changes_of, is_arrival, recorded, undone
from scorekeeper.refusal import NotFound, Stale, Unconfirmed
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState
from scorekeeper.services.offload import Offload, in_slices
from scorekeeper.services.protocol import ChangeNotice, Role
from scorekeeper.store import changes as index
from scorekeeper.store.changes import ChangeRow, RecordKind
from scorekeeper.store.documents import DamagedMatch, StoredMatch, revisions, stored_matches
from scorekeeper.store.drafts import drop_drafts
from scorekeeper.store.likenesses import deleted_beside
from scorekeeper.store.named_rules import all_named, changes_to, record_key, write_named
from scorekeeper.store.players import PlayerDirectory, player_record, player_with_id
from scorekeeper.store.settings import own_player
from scorekeeper.store.writer import Writer


@dataclass(frozen=True)
class ListedChange:
    """A change, with enough of one record that it changed to put it into words."""

    change: Change
    subject: Match | PlayerRecord | NamedRules
    history: Sequence[Change]
    """All of that record's changes."""
    totals: ChangeRow | None = None
    """How many records it changed in all."""


class BuiltOn(Unconfirmed):
    """Undoing it would also take away something that was done since."""

    def __init__(self, later: Sequence[ListedChange], rounds: int) -> None:
        super().__init__("built-on")
        self.later = later
        self.rounds = rounds
        """How many were saved since, on sheets that would go."""


class Changes:
    def __init__(self, live: LiveState, keys: Keys, offload: Offload, now: Callable[[], datetime]) -> None:
        self._live = live
        self._db = live.db
        self._keys = keys
        self._offload = offload
        self._now = now

    def latest(self, key: str, limit: int, offset: int = 0) -> list[ListedChange]:
        """The newest first."""
        self._keys.require(key, Role.OWNER)
        listed = []
        for row in index.latest_changes(self._db, limit, offset):
            with suppress(DamagedMatch):
                subject, history = self._record(*index.parts_of(self._db, row.id, 1)[0])
                change = next(change for change in history if change.id == row.id)
                listed.append(ListedChange(change, subject, history, row))
        return listed

    def of_evening(self, key: str, day: str, author: str) -> dict[str, bool]:
        """The ids of one person's changes of one evening, each with whether it is in force."""
        self._keys.require(key, Role.OWNER)
        return index.changes_of_evening(self._db, day, author)

    def names(self, key: str) -> Callable[[str], str]:
        """For naming the players whom changes know by id. An unknown id has an empty name."""
        self._keys.require(key, Role.OWNER)
        return cache(lambda player_id: player.name if (player := player_with_id(self._db, player_id)) else "")

    def _record(self, kind: RecordKind, record: str) -> tuple[Match | PlayerRecord | NamedRules, Sequence[Change]]:
        if kind == "match":
            match = self._live.snapshot(record).match
            return match, changes_of(match)
        if kind == "player":
            player = player_record(self._db, record)
            return player, player.changes
        named = next(named for named in all_named(self._db) if record_key(named) == record)
        return named, changes_to(named)

    async def undo(
        self, key: str, ids: Iterable[str], *, match_id: str | None = None, by: str = "", confirmed: bool = False
    ) -> str:
        """Take these changes back, everywhere or in one match, as one new change. Returns its id.

        Unless `confirmed`, it refuses with `BuiltOn` if that would take away anything else.
        """
        self._keys.require(key, Role.SCORER if match_id else Role.OWNER, match_id=match_id)
        db, wanted = self._db, set(ids)
        parts = {part for change_id in wanted for part in index.parts_of(db, change_id)}
        if match_id:
            parts &= {("match", match_id)}
        if not parts:
            raise NotFound("no-such-change")
        undo = new_change("undo", self._now(), by or own_player(db))
        if len(wanted) > 1:
            undo = undo.model_copy(update={"together": len(wanted)})
        work = _Undoing(wanted, undo, PlayerDirectory(db))
        stored = stored_matches(db, sorted(record for kind, record in parts if kind == "match"), work.directory)
        await in_slices(self._offload, work.undo_matches(stored), lambda _: None)
        others = [other for other in deleted_beside(db, work.withdrawn) if ("match", other) not in parts]
        beside = stored_matches(db, others, work.directory)
        await in_slices(self._offload, work.restore_duplicates(beside), lambda _: None)
        stored += beside
        async with db.change():
            if revisions(db, [each.id for each in stored]) != {each.id: each.revision for each in stored}:
                raise Stale("stale")
            for kind, record in sorted(parts):
                if kind == "player":
                    work.undo_player(record, player_record(db, record))
            named = [work.undo_rules(each) for each in all_named(db) if ("rules", record_key(each)) in parts]
            if not work.has_effect:
                raise Stale("already-undone")
            if (work.later or work.rounds) and not confirmed:
                raise BuiltOn(work.later, work.rounds)
            work.writer.write(db)
            write_named(db, named)
            drop_drafts(db, work.reseated)
        self._live.reload()
        for notice in work.notices:
            self._live.tell(notice)
        return work.undo.id


class _Undoing:
    """One undoing, over all the records that it reaches."""

    def __init__(self, ids: set[str], undo: Change, directory: PlayerDirectory) -> None:
        self.undo = undo
        self.directory = directory
        self._ids = ids
        self.writer = Writer()
        self.has_effect = False
        """Whether any of the changes was still in force."""
        self.later: list[ListedChange] = []
        self.rounds = 0
        self.reseated: list[str] = []
        """Matches whose half-entered round is for a line-up that has gone."""
        self.notices: list[ChangeNotice] = []
        self.withdrawn: set[str] = set()
        """Matches that go with the import that added them."""

    def _reaches(self, history: Sequence[Change]) -> bool:
        is_in_force = any(change.id in self._ids for change in in_force(history))
        self.has_effect |= is_in_force
        return is_in_force

    def undo_matches(self, stored: Sequence[StoredMatch]) -> Steps[None]:
        for each in stored:
            old = each.read()
            if self._reaches(changes_of(old)):
                later, rounds = built_on(old, self._ids)
                self.later += [ListedChange(change, old, old.changes) for change in later]
                self.rounds += rounds
                new = undone(old, self._ids, self.undo, self.directory.seated)
                self.writer.add(new)
                is_added = any(change.id in self._ids and is_arrival(change) for change in old.changes)
                if is_added and new.deleted and not old.deleted:
                    self.withdrawn.add(new.id)
                if (new.game.id, new.seatings[-1]) != (old.game.id, old.seatings[-1]):
                    self.reseated.append(new.id)
                if len(stored) == 1:
                    self.notices.append(ChangeNotice(new.id, change=new.changes[-1]))
            yield 0

    def restore_duplicates(self, deleted: Sequence[StoredMatch]) -> Steps[None]:
        """A match that gave way to an imported one comes back when that goes."""
        for each in deleted:
            with suppress(DamagedMatch):
                old = each.read()
                if kept_instead(old) in self.withdrawn:
                    self.writer.add(recorded(old, replace(old, deleted=False), self.undo))
            yield 0

    def _taken_back(
        self, subject: PlayerRecord | NamedRules, history: Sequence[Change]
    ) -> tuple[Change, dict[str, object]]:
        """The undoing's part in a player's or named rules' record, and the facts to put back."""
        facts: dict[str, object] = {}
        for change in history:
            if change.id in self._ids:
                facts = change.before | facts
            elif change.undoes or change.kind == "backup":
                continue  # Neither builds on anything.
            elif change in in_force(history) and facts.keys() & change.before.keys():
                self.later.append(ListedChange(change, subject, history))
        undoes = tuple(change.id for change in history if change.id in self._ids)
        return self.undo.model_copy(update={"undoes": undoes}), facts

    def undo_player(self, player_id: str, record: PlayerRecord) -> None:
        if self._reaches(record.changes):
            undo, facts = self._taken_back(record, record.changes)
            self.writer.players[player_id] = record.changed(undo, **facts)

    def undo_rules(self, named: NamedRules) -> NamedRules:
        if not self._reaches(changes_to(named)):
            return named
        undo, facts = self._taken_back(named, changes_to(named))
        undo = undo.model_copy(update={"before": {"rules": named.written()["rules"], "deleted": named.deleted}})
        return replace(read_named(named.written() | facts), changes=(*named.changes, undo.written()))
