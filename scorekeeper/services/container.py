"""The services, wired in one place for every host and every test."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from scorekeeper.services.changes import Changes
from scorekeeper.services.history import History
from scorekeeper.services.keys import Keys
from scorekeeper.services.league import League
from scorekeeper.services.live import LiveState
from scorekeeper.services.named_rules import NamedRulesService
from scorekeeper.services.odds import OddsCache
from scorekeeper.services.offload import Offload, in_place
from scorekeeper.services.people import People
from scorekeeper.services.questions import Questions
from scorekeeper.services.scoring import Scoring
from scorekeeper.services.seating import Seating
from scorekeeper.store.database import Database

if TYPE_CHECKING:
    from scorekeeper.services.transfer import Transfer


def local_now() -> datetime:
    return datetime.now().astimezone()


class Services:
    def __init__(self, db: Database, offload: Offload = in_place, now: Callable[[], datetime] = local_now) -> None:
        self.offload = offload
        self.now = now
        self.live = LiveState(db)
        self.keys = Keys(self.live)
        self.scoring = Scoring(self.live, self.keys, now)
        self.seating = Seating(self.live, self.keys, now)
        self.history = History(self.live, self.keys, offload, now)
        self.league = League(self.live, self.keys)
        self.people = People(self.live, self.keys, now)
        self.changes = Changes(self.live, self.keys, offload, now)
        self.questions = Questions(self.live, self.keys, now)
        self.named_rules = NamedRulesService(self.live, self.keys)
        self.odds = OddsCache()
        self.other_transfer: Callable[[], Transfer] | None = None
        """For a group, whose backups hold more."""

    @cached_property
    def transfer(self) -> "Transfer":
        # Imported on first use: the file formats would lengthen every start in a browser.
        from scorekeeper.services.transfer import Transfer

        return self.other_transfer() if self.other_transfer else Transfer(self.live, self.keys, self.offload, self.now)
