"""What differs between the ways of running the app. Whatever a host lacks is absent from the screens."""

import re
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import TYPE_CHECKING, Any

import flet as ft

from scorekeeper.i18n.languages import FALLBACK

if TYPE_CHECKING:
    from scorekeeper.sync.group.groups import Groups
    from scorekeeper.sync.group.member import Member
    from scorekeeper.sync.watch.client import WatchClient
    from scorekeeper.sync.watch.publisher import BoardPublisher


async def _nothing() -> None:
    pass


async def _stay(code: str | None) -> None:
    pass


@dataclass
class DeviceLanguage:
    """The device's language."""

    language: str = FALLBACK
    """The one to start in."""
    chosen: str | None = None
    """With None, it follows the browser or the system."""
    change: Callable[[str | None], Coroutine[Any, Any, object]] = _stay
    """Remembers a choice and shows it. A browser loads the page again, with that language's words and font."""


@dataclass
class Install:
    """The static site's copy of itself on this device."""

    update: Callable[[], None]
    ready_offline: bool | None = False
    """None while the copy is being checked."""
    update_waiting: bool = False
    is_installed: bool = False
    """It was opened from its icon on the home screen, not in a browser's tab."""
    is_ios: bool = False
    is_persisted: bool = False
    """What the browser answered, when asked not to clear the site."""
    write_failure: str = ""
    """The browser's name for why the last write failed, if it did."""
    share: Callable[[str, bytes], Awaitable[str]] | None = None
    """Gives a named file to the share sheet, and answers "shared", "dismissed" or "unable"."""
    store: str = ""
    other_stores: list[str] = field(default_factory=list)
    """Scores that this browser began under other paths of the same host."""
    open_store: Callable[[str], None] = lambda store: None
    fontless: re.Pattern[str] | None = None
    """The characters that are invisible until the next start, because their font could not be fetched."""

    @property
    def needs_installing(self) -> bool:
        """On iOS, a site that is not on the home screen can lose its data after a week unused."""
        return self.is_ios and not self.is_installed

    @property
    def is_full(self) -> bool:
        return self.write_failure == "QuotaExceededError"

    @property
    def is_promised(self) -> bool:
        return self.is_persisted and not self.needs_installing

    @property
    def is_lasting(self) -> bool:
        """Whether this is anything but a browser's tab that may be cleared."""
        return self.is_installed or self.is_promised

    def lacks(self, text: str) -> bool:
        return bool(self.fontless and self.fontless.search(text))


@dataclass
class Relay:
    """The static site's way to a tablet. Its code is loaded only once it is wanted."""

    address: str
    watch_page: str
    load: Callable[[], "BoardPublisher"]
    sharing: "BoardPublisher | None" = None

    def open(self) -> "BoardPublisher":
        self.sharing = self.sharing or self.load()
        return self.sharing

    def link(self, key: str) -> str:
        return f"{self.watch_page}#/watch/{key}"


@dataclass
class Membership:
    """The static site's groups. Their code is loaded only once it is wanted."""

    site: str
    """The address that a group's link opens."""
    relay: str | None
    load: Callable[[], "Groups"]
    show: Callable[[str | None, str], Awaitable[None]]
    """Puts a group's scores on screen, or with None the phone's own, at a route."""
    groups: "Groups | None" = None

    def open(self) -> "Groups":
        self.groups = self.groups or self.load()
        return self.groups

    @property
    def shown(self) -> str | None:
        return self.groups.shown if self.groups and self.groups.shown in self.groups.members else None

    @property
    def member(self) -> "Member | None":
        return self.open().members[self.shown] if self.shown else None

    @property
    def name(self) -> str | None:
        return self.open().name_of(self.shown) if self.shown else None

    def route(self, group: str | None = None, *, as_scoreboard: bool = False) -> str:
        """Return the route of a group's link: by default, of the group on screen."""
        return self.open().link_of(group or self.shown or "").route(as_scoreboard=as_scoreboard)

    def address(self, *, as_scoreboard: bool = False) -> str:
        """Return the whole link of the group on screen."""
        return f"{self.site}#{self.route(as_scoreboard=as_scoreboard)}"


@dataclass(frozen=True)
class Host:
    address: str | None = None
    """Where other devices reach this app, ending in a slash."""
    own_address: str | None = None
    """Where this device reached it."""
    is_private: bool = False
    """The address works only on this machine."""
    is_secure: bool = True
    """False on plain http, where a browser gives no clipboard or share sheet."""
    upload: Callable[[ft.FilePicker, ft.FilePickerFile], Awaitable[bytes]] | None = None
    """Fetches a picked file. Without it, the picker hands the bytes over itself."""
    load_readers: Callable[[], Awaitable[None]] = _nothing
    """Brings in the libraries that read files, where they are not there from the start."""
    install: Install | None = None
    relay: Relay | None = None
    membership: Membership | None = None
    watch_client: "WatchClient | None" = None
    """The phone that this device follows, in place of keeping any scores."""
    zone: tzinfo | None = None
    """The device's time zone. With None, this machine's own is the best that is known."""
    device_language: DeviceLanguage = field(default_factory=DeviceLanguage)

    def link(self, key: str) -> str:
        """The key goes after the #, which a browser never sends, so no proxy can log it."""
        return f"{self.address}join#{key}"
