"""What members send, before it is encrypted. docs/sync.md describes it.

A message is compressed JSON. It travels as one or more *pieces*, each with a header, so that it can fit the relay's
limit on a text message. A group's backup holds pieces too, so every earlier version must stay readable.
"""

import json
import secrets
import struct
import zlib
from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import Field

from scorekeeper.formats.json_text import load
from scorekeeper.games.models import Frozen, Mark, parse
from scorekeeper.match.people import Id
from scorekeeper.refusal import Malformed, Refusal
from scorekeeper.sync.group.records import Record, Version, merged
from scorekeeper.sync.group.shared_round import Count, SharedRound, Short

VERSION = 2
"""Raise it whenever a record or a message may hold something that the last release would refuse."""
PIECE = 3000
"""Bytes. Encrypted and as text, this is within the 4,095 that ntfy takes as a message."""
LARGEST = 2_000_000
LARGEST_UNPACKED = 4_000_000
MOST_RECORDS = 2000
MOST_UNFINISHED = 20
MOST_IN_A_SAVE = 12
"""Records: a match and its players, or the end of one and the start of the next."""
MOST_GONE = 30
PADDING = 250
"""A message's length is a multiple of this, which hides the exact length."""
_HEADER = struct.Struct(">B8sHH")
"""The version, the message's random name, the piece's index, and the number of pieces."""
LONGEST_PIECE = PIECE + _HEADER.size
"""A longer one goes as an attachment."""

_Vector = Annotated[dict[Short, Annotated[Count, Field(ge=1)]], Field(min_length=1, max_length=10_000)]
_Record = Annotated[list[tuple[_Vector, dict[str, Any], Count, Short]], Field(min_length=1, max_length=50)]


class LaterRelease(Refusal):
    """It may be a good message, but this release cannot read it."""


class RoundMessage(Frozen):
    """All that its sender has of the round being entered."""

    match: Id
    name: Short
    is_scorer: Mark
    shared: SharedRound


class Message(Frozen):
    phone: Id
    player: Id | None = None
    """Whose phone it is."""
    is_scoreboard: Mark = False
    is_lasting: Mark | None = None
    """False for a browser tab that may be cleared. Version 1 did not say."""
    match_count: Count = 0
    """How many matches the sender has records of, with the deleted ones."""
    records: Annotated[dict[Short, _Record], Field(max_length=MOST_RECORDS)] = Field(default_factory=dict)
    digest: Annotated[dict[Short, Count], Field(max_length=20_000)] | None = None
    gone: Annotated[dict[Id, Count], Field(max_length=MOST_GONE)] = Field(default_factory=dict)
    """The phones that have left or been forgotten, and how many seconds ago."""
    round: RoundMessage | None = None
    says: Literal["hello", "left", "replaced"] | None = None
    new_link: Id | None = None
    """With `replaced`, the fingerprint of the link that the sender now uses."""
    entered: dict[str, Any] | None = None
    """A pile, as version 1 sent it. It is not read."""

    def held(self) -> dict[str, Record]:
        return {key: merged(Version(*version) for version in record) for key, record in self.records.items()}


def packed(**fields: object) -> bytes:
    """Return the body of a message with these fields, leaving out any that are None."""
    text = json.dumps({key: value for key, value in fields.items() if value is not None}, separators=(",", ":"))
    body = zlib.compress(text.encode(), 9)
    return body + bytes(-len(body) % PADDING)


def unpacked(body: bytes) -> Message:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(body, LARGEST_UNPACKED).decode()
    except (zlib.error, ValueError):
        text = ""
    if not unpacker.eof:
        raise Malformed("not-a-record", value="")
    return parse(Message, load(text))


def pieces(body: bytes, size: int = PIECE) -> list[bytes]:
    name = secrets.token_bytes(8)
    parts = [body[start : start + size] for start in range(0, len(body), size)]
    return [_HEADER.pack(VERSION, name, index, len(parts)) + part for index, part in enumerate(parts)]


def notice_in(piece: bytes) -> Message | None:
    """Return the message, if all that it says is that a link was replaced or that a phone has left."""
    if len(piece) > LONGEST_PIECE:
        return None
    try:
        message = unpacked(piece[_HEADER.size :])
    except Refusal:
        return None
    return message if message.says in ("left", "replaced") else None


def parcel_of(records: Iterable[tuple[str, Record]], room: int) -> dict[str, Record]:
    """Return as many of the first records as one message should hold, and no more than `room`."""
    parcel: dict[str, Record] = {}
    size = 0
    for key, record in islice(records, room):
        parcel[key] = record
        size += len(json.dumps(record))
        if size > LARGEST_UNPACKED // 4:
            break
    return parcel


class Pieces:
    """Puts messages together again, each once."""

    def __init__(self) -> None:
        self._done: set[bytes] = set()
        self._unfinished: dict[bytes, dict[int, bytes]] = {}

    def add(self, piece: bytes) -> bytes | None:
        """Return a message's body, if this piece makes it whole."""
        if piece and piece[0] > VERSION:
            raise LaterRelease("group-newer")
        if not _HEADER.size < len(piece) <= LARGEST:
            return None
        _version, name, index, count = _HEADER.unpack_from(piece)
        part = piece[_HEADER.size :]
        if name in self._done or index >= count or count * len(part) > LARGEST:
            return None
        parts = self._unfinished.setdefault(name, {})
        parts[index] = part
        if len(parts) < count:
            if len(self._unfinished) > MOST_UNFINISHED:
                oldest = next(iter(self._unfinished))
                del self._unfinished[oldest]
            return None
        self._done.add(name)
        del self._unfinished[name]
        return b"".join(parts[index] for index in sorted(parts))
