"""What members send, before it is sealed. Its form is a promise to phones already out there: see docs/groups.md."""

import json
import secrets
import struct
import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import Field

from scorekeeper.formats.json_text import load
from scorekeeper.games.models import Frozen, parse
from scorekeeper.refusal import Malformed, Refusal
from scorekeeper.sync.group.people import Id
from scorekeeper.sync.group.records import Record, Version, merged

VERSION = 1
"""Raise it whenever a record or a message may hold something that an earlier release would refuse."""
PIECE = 3000
"""Sealed and as text, this is within the 4,095 bytes that ntfy takes as a message."""
LARGEST = 2_000_000
LARGEST_UNPACKED = 4_000_000
MOST_RECORDS = 2000
MOST_UNFINISHED = 20
MOST_IN_A_SAVE = 12
"""Records: a match and its players, or the end of one and the start of the next."""
STEP = 250
"""Padding to this hides the exact length."""
_HEAD = struct.Struct(">B8sHH")
LONGEST_PIECE = PIECE + _HEAD.size

Count = Annotated[int, Field(strict=True, ge=0, lt=2**48)]
Short = Annotated[str, Field(strict=True, max_length=300)]
_Vector = Annotated[dict[Short, Annotated[Count, Field(ge=1)]], Field(min_length=1, max_length=10_000)]
_Record = Annotated[list[tuple[_Vector, dict[str, Any], Count, Short]], Field(min_length=1, max_length=50)]


class LaterRelease(Refusal):
    """It may be a good message, which this release cannot read."""


class PileMessage(Frozen):
    """A player's own pile or, with no player, the scorer's whole draft."""

    match: Id
    turn: Short
    player: Id | None = None
    draft: dict[str, Any]
    launch: Id
    number: Count
    """It rises within a launch, so that an earlier pile never replaces a later one."""


class Message(Frozen):
    phone: Id
    player: Id | None = None
    """Whose phone it is."""
    records: Annotated[dict[Short, _Record], Field(max_length=MOST_RECORDS)] = Field(default_factory=dict)
    digest: Annotated[dict[Short, Count], Field(max_length=20_000)] | None = None
    entered: PileMessage | None = None
    says: Literal["hello", "left", "replaced"] | None = None

    def held(self) -> dict[str, Record]:
        return {key: merged(Version(*version) for version in record) for key, record in self.records.items()}


def packed(**fields: object) -> bytes:
    text = json.dumps({key: value for key, value in fields.items() if value is not None}, separators=(",", ":"))
    body = zlib.compress(text.encode(), 9)
    return body + bytes(-len(body) % STEP)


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
    name, starts = secrets.token_bytes(8), range(0, len(body), size)
    return [_HEAD.pack(VERSION, name, at, len(starts)) + body[start : start + size] for at, start in enumerate(starts)]


def is_notice(piece: bytes) -> bool:
    """Whether it only says that a link was replaced, or that a phone has left."""
    with suppress(Refusal):
        return len(piece) <= LONGEST_PIECE and unpacked(piece[_HEAD.size :]).says in ("left", "replaced")
    return False


def parcel_of(records: Iterable[tuple[str, Record]], room: int) -> dict[str, Record]:
    """The first of these, and no more bytes than another phone will unpack."""
    parcel, size = dict[str, Record](), 0
    for key, record in islice(records, room):
        parcel[key] = record
        if (size := size + len(json.dumps(record))) > LARGEST_UNPACKED // 4:
            break
    return parcel


class Pieces:
    """Puts messages together again, each once."""

    def __init__(self) -> None:
        self._done: set[bytes] = set()
        self._unfinished: dict[bytes, dict[int, bytes]] = {}

    def add(self, piece: bytes) -> bytes | None:
        """A message's body, once it is whole."""
        if piece and piece[0] > VERSION:
            raise LaterRelease("group-newer")
        if not _HEAD.size < len(piece) <= LARGEST:
            return None
        _, name, at, count = _HEAD.unpack_from(piece)
        if name in self._done or at >= count or count * (len(piece) - _HEAD.size) > LARGEST:
            return None
        held = self._unfinished.setdefault(name, {})
        held[at] = piece[_HEAD.size :]
        if len(held) < count:
            if len(self._unfinished) > MOST_UNFINISHED:
                del self._unfinished[next(iter(self._unfinished))]
            return None
        self._done.add(name)
        return b"".join(part for _, part in sorted(self._unfinished.pop(name).items()))
