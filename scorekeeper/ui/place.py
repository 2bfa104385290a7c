"""The match that a screen is about, and the things that a device does to it."""

import uuid
from dataclasses import dataclass, replace
from functools import partial

from scorekeeper.match.events import EntryAdded
from scorekeeper.match.match import Match
from scorekeeper.refusal import Refusal
from scorekeeper.table.commands import Command, Order, Redo, Undo
from scorekeeper.table.keys import Role
from scorekeeper.table.live import Snapshot
from scorekeeper.table.seating import TableInfo, rematch
from scorekeeper.ui.device import Action, Device, Offer
from scorekeeper.ui.hooks import use_redraw
from scorekeeper.ui.widgets.frames import ask
from scorekeeper.words.matches import change_name
from scorekeeper.words.sentences import say


@dataclass(frozen=True)
class Place:
    device: Device
    route: str
    """`/table/2`, which follows that table from match to match, or `/match/<id>`."""
    snapshot: Snapshot
    table: TableInfo | None
    role: Role

    @property
    def match(self) -> Match:
        return self.snapshot.match

    @property
    def may_score(self) -> bool:
        return self.role >= Role.SCORER

    def now(self) -> "Place":
        """This place as it has become, for something that outlives the render that made it."""
        club, key = self.device.club, self.device.key
        return replace(
            self, snapshot=club.scoring.view(key, self.match.id), table=club.seating.table_of(key, self.match.id)
        )

    def to(self, page: str = "") -> Action:
        return lambda: self.device.go(f"{self.route}/{page}" if page else self.route)

    def back(self) -> None:
        self.device.go(self.route)

    async def send(self, command: Command, revision: int | None = None, *, confirmed: bool = False) -> Snapshot:
        """Send a command about the match as this screen showed it. A double tap makes the same id twice."""
        seen = self.snapshot.log.revision if revision is None else revision
        order_id = uuid.uuid5(uuid.UUID(self.device.id), f"{seen} {command!a}").hex
        order = Order(order_id, self.match.id, seen, command, confirmed)
        return await self.device.club.scoring.send(self.device.key, order)

    def order(
        self, command: Command, then: Action, revision: int | None = None, on_stale: Action | None = None
    ) -> None:
        """Send a command, first asking if it would change the result."""

        async def attempt(confirmed: bool) -> None:
            try:
                await self.send(command, revision, confirmed=confirmed)
            except Refusal as refusal:
                if not refusal.facts.get("ask"):
                    if on_stale and refusal.code in ("stale", "already-saved"):
                        on_stale()
                    raise
                agree = partial(self.device.do, partial(attempt, True))
                ask(self.device, "This changes the result", say(refusal), "Change the result", agree)
            else:
                then()

        self.device.do(lambda: attempt(False))

    def undo(self) -> None:
        async def undo() -> None:
            after = replace(self, snapshot=await self.send(Undo()))
            self.device.close_dialog()
            for step in after.snapshot.log.future[-1:]:
                offers: list[Offer] = [("Redo", after.redo)]
                if isinstance(step.change, EntryAdded):  # Most often only one tap of it was wrong.
                    offers.append(("Correct", partial(after.redo, self.to(f"entry/{step.change.index + 1}"))))
                self.device.tell(f"Undid {change_name(step)}.", *offers)

        self.device.do(undo)

    def redo(self, then: Action | None = None) -> None:
        async def redo() -> None:
            after = await self.send(Redo())
            self.device.close_dialog()
            if then:
                then()
            elif after.log.past:
                self.device.tell(f"Redid {change_name(after.log.past[-1])}.")

        self.device.do(redo)

    def rematch(self) -> None:
        device = self.device
        new_id = str(uuid.uuid5(uuid.UUID(device.id), f"{self.match.id} {self.snapshot.log.revision}"))

        async def start() -> None:
            again = rematch(self.match, new_id, self.table.number if self.table else None)
            number = await device.club.seating.start(device.key, again)
            if not device.route.startswith(f"/table/{number}"):
                device.go(f"/table/{number}")

        device.do(start)


def use_draft(place: Place, part: str) -> Place:
    """The place with everyone's latest taps. The component is drawn again on each, without the screen around it."""
    place.device.draft_redraws[part] = use_redraw()
    now = place.device.club.scoring.view(place.device.key, place.match.id)
    # After any other change the whole screen is about to be drawn, and must not be half ahead of itself.
    return replace(place, snapshot=now) if now.log.revision == place.snapshot.log.revision else place
