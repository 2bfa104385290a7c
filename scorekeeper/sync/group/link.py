"""A group's link. Its form is a promise to phones already out there: see docs/groups.md."""

import secrets
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from zlib import crc32

from scorekeeper.games.names import clean_name
from scorekeeper.refusal import Malformed, Refusal

VERSION = 1
ROUTE = "/group/"
_HEAD = struct.Struct(">B6sH16s")
_LONGEST = 400


@dataclass(frozen=True)
class Link:
    group: str
    """The group's id, which outlasts its links."""
    generation: int
    secret: str
    name: str

    @classmethod
    def new(cls, name: str) -> "Link":
        return cls(secrets.token_hex(6), 1, secrets.token_hex(16), clean_name(name))

    def replaced(self) -> "Link":
        return replace(self, generation=self.generation + 1, secret=secrets.token_hex(16))

    @property
    def code(self) -> str:
        held = _HEAD.pack(VERSION, bytes.fromhex(self.group), self.generation, bytes.fromhex(self.secret))
        held += self.name.encode()
        return urlsafe_b64encode(held + crc32(held).to_bytes(4)).decode().rstrip("=")


def read_link(pasted: str) -> Link:
    """From the whole link or its code, with whatever a chat has put around it."""
    code = next(iter(pasted.rpartition(ROUTE)[2].split()), "")[:_LONGEST].rstrip(".,;:!?)>\"'/")
    try:
        held = urlsafe_b64decode(code + "==")
        if len(held) > 4 and crc32(held[:-4]).to_bytes(4) == held[-4:]:
            if held[0] > VERSION:
                raise Refusal("group-link-newer")
            _, group, generation, secret = _HEAD.unpack_from(held)
            return Link(group.hex(), generation, secret.hex(), clean_name(held[_HEAD.size : -4].decode()))
    except (ValueError, struct.error, Malformed):
        pass
    raise Malformed("group-link-broken")
