"""What a phone owes the others, from what has passed through the relay. It sends nothing itself."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from scorekeeper.sync.group.digest import Digest, explain, settled
from scorekeeper.sync.group.message import Message
from scorekeeper.sync.group.record_store import RecordStore
from scorekeeper.sync.group.records import Record, hash_of
from scorekeeper.sync.relay.client import now
from scorekeeper.sync.relay.pace import NEVER

ANSWER_WITHIN = (0.3, 3.0)
"""Seconds. Each phone waits its own time, and leaves out what another has sent by then."""
TRIES = 2
"""Answers to one difference, so that two phones which cannot mend it stop."""
STILL_THERE = 2 * 3600
"""The relay keeps an attachment for three hours."""
HELLO_IF_APART, HELLO_ANYWAY = 1800, 6 * 3600
MOST_UNASKED = 250
JOINER = ""


class SyncSchedule:
    def __init__(self, record_store: RecordStore, random: Random) -> None:
        self.wants_hello = False
        self._record_store, self._random = record_store, random
        self._aired: dict[str, tuple[int, float]] = {}
        """By key, the mark that last went through the relay, and when."""
        self._digests: dict[frozenset[tuple[str, int]], float] = {}
        self._asked: dict[str, tuple[Digest, float]] = {}
        """By phone, its digest that awaits an answer."""
        self._tries: Counter[tuple[object, ...]] = Counter()
        self._answer_at = self._announce_at = NEVER
        self._announced: int | None = None
        self._latest: tuple[int | None, float] = None, -NEVER
        """The last digest heard, as one figure, and when."""
        self._moment = self._spoke = now()

    def passed(self, records: Mapping[str, Record], digest: Digest | None) -> None:
        """These went through the relay, from this phone or another."""
        self._moment = max(now(), self._moment + 1e-6)  # A replay keeps its order.
        self._aired |= {key: (hash_of(key, record), self._moment) for key, record in records.items()}
        if digest is not None:
            self._digests[frozenset(digest.items())] = self._moment

    def heard(self, message: Message, *, is_stranger: bool) -> None:
        """From another phone, once its records are merged."""
        theirs, ours, is_hello = message.digest, self._record_store.digest, message.says == "hello"
        if theirs is not None:
            self._latest = settled(theirs), now()
            self._asked.pop(message.phone, None)
            difference = message.phone, frozenset(theirs.items()), frozenset(ours.items())
            self._tries[difference] = 1 if is_hello else self._tries[difference] + 1
            if theirs != ours and self._tries[difference] <= TRIES:
                self._asked[message.phone] = theirs, self._moment
                self._answer(theirs, self._record_store.lacked_by(theirs), self._soon())
        # It cannot know that its records are safe, or who else is here, until it is told.
        if is_hello and (is_stranger or message.records):
            self._announced = None

    def expect_joiner(self) -> None:
        self._asked[JOINER], self._answer_at = ({}, now() - STILL_THERE), -NEVER

    def expect(self, others: Mapping[str, Digest]) -> None:
        """Leave what these lack on the relay, unasked: by the time that they ask, this phone may be closed."""
        for phone, theirs in others.items():
            if len(lacked := self._record_store.lacked_by(theirs)) <= MOST_UNASKED:
                self._asked.setdefault(phone, (theirs, -NEVER))
                self._answer(theirs, lacked, -NEVER)

    def _answer(self, theirs: Digest, lacked: list[tuple[str, int]], at: float) -> None:
        """A phone that may only be behind lets the other go first, or it would send whole months for nothing."""
        is_ahead = explain(lacked, self._record_store.digest, theirs)
        self._answer_at = min(self._answer_at, at if is_ahead else self._soon() + ANSWER_WITHIN[1])

    def is_aired(self, key: str, record_hash: int, since: float = -NEVER) -> bool:
        aired, when = self._aired.get(key, (None, -NEVER))
        return aired == record_hash and when > since

    def forgotten(self) -> None:
        """The relay may have lost anything."""
        self.wants_hello = True
        self._aired.clear()

    def answer(self) -> list[str]:
        """The keys that are due to be sent."""
        asked = self._asked.values() if now() >= self._answer_at else ()
        lacked = ((each, since) for theirs, since in asked for each in self._record_store.lacked_by(theirs))
        return list(
            dict.fromkeys(key for (key, record_hash), since in lacked if not self.is_aired(key, record_hash, since))
        )

    def owes_digest(self) -> bool:
        """Call it when no records are owed."""
        ours = self._record_store.digest
        if now() >= self._answer_at:
            aired = self._digests.get(frozenset(ours.items()), -NEVER)
            if any(theirs != ours and aired <= since for theirs, since in self._asked.values()):
                return True
            self._asked, self._answer_at = {}, NEVER
        self._announce_at = min(self._announce_at, self._soon()) if self.has_news else NEVER
        self.wants_hello |= now() >= self._hello_at
        return self.wants_hello or now() >= self._announce_at

    @property
    def is_asked(self) -> bool:
        return self.wants_hello or now() >= self._answer_at

    @property
    def has_news(self) -> bool:
        return settled(self._record_store.digest) != self._announced

    def announced(self, digest: Digest) -> None:
        self._announced, self._announce_at, self._spoke, self.wants_hello = settled(digest), NEVER, now(), False

    @property
    def due(self) -> float:
        return min(self._answer_at, self._announce_at, self._hello_at)

    @property
    def _hello_at(self) -> float:
        theirs, when = self._latest
        is_apart = theirs != self._announced and self._spoke < when + STILL_THERE
        return self._spoke + (HELLO_IF_APART if is_apart else HELLO_ANYWAY)

    def _soon(self) -> float:
        return now() + self._random.uniform(*ANSWER_WITHIN)
