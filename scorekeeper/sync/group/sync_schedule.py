"""Which records and digests a phone should send, and when, from what has passed through the relay.

A *digest* sums up what a phone holds. One that differs from ours is a request for what its sender lacks. A *hello* is
a digest sent on opening, which is always answered. This module sends nothing itself.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from scorekeeper.sync.group.digest import PLAYING, Digest, bucket_of, explains_difference, finished_hash
from scorekeeper.sync.group.message import Message
from scorekeeper.sync.group.peers import Peers
from scorekeeper.sync.group.record_store import RecordStore
from scorekeeper.sync.group.records import Record, hash_of
from scorekeeper.sync.relay.clock import LONG_AGO, NEVER, Clock

ANSWER_WITHIN = (0.3, 3.0)
"""Seconds. Each phone waits its own time, and leaves out what another has sent by then."""
MOST_ANSWERS = 2
"""To one and the same difference, so that two phones which cannot mend it stop."""
STILL_OPEN = 120
"""A phone that asked more than so many seconds ago is taken to be closed."""
PIECES_FOR_A_CLOSED_PHONE = 24
"""Text messages to one request. They outlast attachments, but each costs one of the day's messages."""
ATTACHMENT_IS_THERE = 2 * 3600
"""The relay keeps an attachment for three hours."""
HELLO_IF_DIFFERENT = 1800
HELLO_ANYWAY = 6 * 3600
QUIET_BETWEEN_MATCHES = 60
QUIET_IN_A_MATCH = 900
"""Seconds of silence after which a confirmation that was put off is sent."""
MOST_UNASKED = 250
JOINER = ""
"""Stands in for the id of a phone that has yet to join."""

Confirming = Literal["soon", "when quiet", "not now"]
"""When to send a digest whose only purpose is to say that this phone has the latest matches."""


class _Post(NamedTuple):
    """The last time that a record went through the relay."""

    record_hash: int
    sequence: int
    at: float


@dataclass
class CatchUpRequest:
    """Another phone's digest, which this phone should answer with the records that it lacks."""

    phone: str
    digest: Digest
    after_sequence: int = 0
    """Messages are numbered as they pass. Only one with a higher number than this has answered the request."""
    posted_since: float = LONG_AGO
    """Nor has one that was posted before this time."""
    match_count: int = 0
    """How many matches that phone has."""
    pieces_left: int | None = None
    """For a phone that has closed, how many more text messages it may be left. None for one that is open."""

    @property
    def is_unanswered(self) -> bool:
        return self.pieces_left == PIECES_FOR_A_CLOSED_PHONE

    def spend(self, pieces: int) -> None:
        self.pieces_left = max(0, (self.pieces_left or 0) - pieces)

    def give_up(self) -> None:
        self.pieces_left = 0


class Answer(NamedTuple):
    keys: list[str]
    closed_phone: CatchUpRequest | None = None
    """The request of the phone that this is left for, if it has closed."""


class SyncSchedule:
    def __init__(self, record_store: RecordStore, peers: Peers, clock: Clock, random: Random) -> None:
        self.wants_hello = False
        self._record_store = record_store
        self._peers = peers
        self._clock = clock
        self._random = random
        self._sequence = 0
        self._posts: dict[str, _Post] = {}
        self._digest_sequences: dict[frozenset[tuple[str, int]], int] = {}
        self._requests: dict[str, CatchUpRequest] = {}
        self._answers_given: Counter[tuple[object, ...]] = Counter()
        self._answer_at = NEVER
        self._confirm_at = NEVER
        self._quiet_at = LONG_AGO
        self._confirmed: int | None = None
        """This phone's finished matches as one figure, when it last sent its digest."""
        self._confirmed_at = clock.now()
        self._last_heard: int | None = None
        """The same figure, from the last digest of any other phone."""
        self._last_heard_at = LONG_AGO

    def passed(self, records: Mapping[str, Record], digest: Digest | None, age: float = 0) -> None:
        """Note that these went through the relay, from this phone or another."""
        self._sequence += 1
        posted_at = self._clock.now() - age
        for key, record in records.items():
            self._posts[key] = _Post(hash_of(key, record), self._sequence, posted_at)
        if digest is not None:
            self._digest_sequences[frozenset(digest.items())] = self._sequence
        if records:
            is_in_a_match = any(bucket_of(key, record) == PLAYING for key, record in records.items())
            self._quiet_at = posted_at + (QUIET_IN_A_MATCH if is_in_a_match else QUIET_BETWEEN_MATCHES)

    def heard(self, message: Message, age: float) -> None:
        """Note another phone's message, once its records have been merged."""
        theirs, ours = message.digest, self._record_store.digest
        if theirs is None:
            return
        self._last_heard = finished_hash(theirs)
        self._last_heard_at = self._clock.now()
        self._requests.pop(message.phone, None)
        difference = message.phone, frozenset(theirs.items()), frozenset(ours.items())
        if message.says == "hello":
            self._answers_given[difference] = 0
            if message.records:  # It sends these on every opening, until it hears that another phone has them.
                self._confirmed = None
        self._answers_given[difference] += 1
        if theirs != ours and self._answers_given[difference] <= MOST_ANSWERS:
            pieces_left = PIECES_FOR_A_CLOSED_PHONE if age > STILL_OPEN else None
            request = CatchUpRequest(
                message.phone,
                theirs,
                after_sequence=self._sequence,
                match_count=message.match_count,
                pieces_left=pieces_left,
            )
            self._add(request, self._soon())

    def expect_joiner(self) -> None:
        """Post everything that is not on the relay, so that whoever opens the link need not wait for anyone."""
        self._add(CatchUpRequest(JOINER, {}, posted_since=self._clock.now() - ATTACHMENT_IS_THERE), LONG_AGO)

    def expect_peers(self) -> None:
        """Post the little that the other phones lack, unasked. By the time that they ask, this one may be closed."""
        for phone, theirs in self._peers.expected().items():
            if phone not in self._requests and len(self._record_store.lacked_by(theirs)) <= MOST_UNASKED:
                self._add(CatchUpRequest(phone, theirs, match_count=self._peers.others[phone].match_count), LONG_AGO)

    def _add(self, request: CatchUpRequest, answer_at: float) -> None:
        self._requests[request.phone] = request
        lacked = self._record_store.lacked_by(request.digest)
        if not explains_difference(lacked, self._record_store.digest, request.digest):
            answer_at = self._soon() + ANSWER_WITHIN[1]  # This may be the phone that is behind. The other goes first.
        self._answer_at = min(self._answer_at, answer_at)

    def is_on_relay(self, key: str, record_hash: int) -> bool:
        return key in self._posts and self._posts[key].record_hash == record_hash

    def relay_may_have_lost(self) -> None:
        self.wants_hello = True
        self._posts.clear()

    def answer(self, match_count: int) -> Answer:
        """Return the records that are due, first for the phones that are open. `match_count` is this phone's total."""
        if self._clock.now() < self._answer_at:
            return Answer([])
        # A phone with more matches goes first. Until this one has caught up, it cannot tell what the other lacks.
        requests = [request for request in self._requests.values() if request.match_count <= match_count]
        keys = [key for request in requests if request.pieces_left is None for key in self._unanswered(request)]
        if keys:
            return Answer(list(dict.fromkeys(keys)))
        for request in requests:
            if request.pieces_left and (keys := self._unanswered(request)):
                return Answer(keys, request)
        return Answer([])

    def _unanswered(self, request: CatchUpRequest) -> list[str]:
        lacked = self._record_store.lacked_by(request.digest)
        keys = [key for key, _hash in lacked]
        peer = self._peers.others.get(request.phone)
        if request.pieces_left is not None and peer and peer.sent_up_to in keys:
            start = keys.index(peer.sent_up_to) + 1
            lacked = lacked[start:] + lacked[:start]
        return [key for key, record_hash in lacked if not self._has_answered(request, key, record_hash)]

    def _has_answered(self, request: CatchUpRequest, key: str, record_hash: int) -> bool:
        if not self.is_on_relay(key, record_hash):
            return False
        return self._posts[key].sequence > request.after_sequence and self._posts[key].at > request.posted_since

    def update_deadlines(self, confirming: Confirming) -> None:
        """Drop the requests that have been answered, and set when to confirm and to say hello.

        Call it only when no records are due.
        """
        now = self._clock.now()
        if now >= self._answer_at and not self._is_digest_requested():
            self._requests = {}
            self._answer_at = NEVER
        if not self.has_unconfirmed or confirming == "not now":
            self._confirm_at = NEVER
        elif confirming == "when quiet":
            self._confirm_at = self._quiet_at
        else:
            self._confirm_at = min(self._confirm_at, self._soon())
        if now >= self._hello_at:
            self.wants_hello = True

    def _is_digest_requested(self) -> bool:
        """Return whether a phone that differs from this one has yet to be shown this one's digest."""
        ours = self._record_store.digest
        last_sent = self._digest_sequences.get(frozenset(ours.items()), -1)
        return any(each.digest != ours and last_sent <= each.after_sequence for each in self._requests.values())

    @property
    def is_digest_due(self) -> bool:
        return self.is_asked or self._clock.now() >= self._confirm_at

    @property
    def is_asked(self) -> bool:
        return self.wants_hello or self._clock.now() >= self._answer_at

    @property
    def has_unconfirmed(self) -> bool:
        """Whether this phone's finished matches have changed since it last sent its digest."""
        return finished_hash(self._record_store.digest) != self._confirmed

    def digest_sent(self, digest: Digest) -> None:
        self._confirmed = finished_hash(digest)
        self._confirmed_at = self._clock.now()
        self._confirm_at = NEVER
        self.wants_hello = False

    @property
    def next_due(self) -> float:
        return min(self._answer_at, self._confirm_at, self._hello_at)

    @property
    def _hello_at(self) -> float:
        is_different = self._last_heard != finished_hash(self._record_store.digest)
        is_recent = self._confirmed_at < self._last_heard_at + ATTACHMENT_IS_THERE
        return self._confirmed_at + (HELLO_IF_DIFFERENT if is_different and is_recent else HELLO_ANYWAY)

    def _soon(self) -> float:
        return self._clock.now() + self._random.uniform(*ANSWER_WITHIN)
