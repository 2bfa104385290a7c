"""A group's link. Every later release must open it: see docs/groups.md."""

import secrets
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from hashlib import sha256
from zlib import crc32

from scorekeeper.games.names import clean_name
from scorekeeper.refusal import Malformed, Refusal

VERSION = 1
ROUTE = "/group/"
SCOREBOARD = "/scoreboard"
"""Ends the link that makes a device the group's scoreboard."""
_HEADER = struct.Struct(">B6sH16s")
"""The version, the group's id, the generation and the secret. The name and a checksum follow."""
_CHECKSUM = 4
_LONGEST = 400


@dataclass(frozen=True)
class Link:
    group: str
    """The group's id, which outlasts its links."""
    generation: int
    """It rises each time that the link is replaced."""
    secret: str
    name: str

    @classmethod
    def new(cls, name: str) -> "Link":
        return cls(secrets.token_hex(6), 1, secrets.token_hex(16), clean_name(name))

    def replaced(self) -> "Link":
        return replace(self, generation=self.generation + 1, secret=secrets.token_hex(16))

    @property
    def code(self) -> str:
        header = _HEADER.pack(VERSION, bytes.fromhex(self.group), self.generation, bytes.fromhex(self.secret))
        content = header + self.name.encode()
        return urlsafe_b64encode(content + crc32(content).to_bytes(_CHECKSUM)).decode().rstrip("=")

    def route(self, *, as_scoreboard: bool = False) -> str:
        return ROUTE + self.code + (SCOREBOARD if as_scoreboard else "")


def fingerprint(secret: str) -> str:
    """Name a link without giving its secret away."""
    return sha256(secret.encode()).hexdigest()[:12]


def read_link(pasted: str) -> Link:
    """Read a whole link or its code alone, with whatever a chat has put around it."""
    words = pasted.rpartition(ROUTE)[2].split()
    code = words[0][:_LONGEST].rstrip(".,;:!?)>\"'/").removesuffix(SCOREBOARD) if words else ""
    try:
        decoded = urlsafe_b64decode(code + "==")
        content, checksum = decoded[:-_CHECKSUM], decoded[-_CHECKSUM:]
        if content and crc32(content).to_bytes(_CHECKSUM) == checksum:
            if content[0] > VERSION:
                raise Refusal("group-link-newer")
            _version, group, generation, secret = _HEADER.unpack_from(content)
            return Link(group.hex(), generation, secret.hex(), clean_name(content[_HEADER.size :].decode()))
    except (ValueError, struct.error, Malformed):
        pass
    raise Malformed("group-link-broken")
