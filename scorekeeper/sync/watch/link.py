"""A watch link, and what a host does with one."""

from typing import Protocol

from scorekeeper.games.models import Frozen
from scorekeeper.sync.relay.status import Status


class WatchLink(Frozen):
    key: str
    """What a watcher is given."""
    private: str
    """The signing key, which never leaves the phone."""


class WatchTransport(Protocol):
    async def new_link(self) -> WatchLink: ...

    async def post_board(self, link: WatchLink, number: int, body: bytes) -> Status:
        """Sign, encrypt and post a board. Watchers take only a number above any that they have had."""

    async def has_lost_board(self, link: WatchLink) -> bool:
        """Return whether the relay answers, and is without the last board that it took for this link."""
