"""What has been chosen on the set-up screen, and starting the match from it."""

import uuid
from functools import partial

from scorekeeper.games import DEFAULT_GAME
from scorekeeper.games.game import AnyGame, Points
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, line_up, name_key
from scorekeeper.refusal import Malformed, Refusal
from scorekeeper.table.seating import Start, TableInfo
from scorekeeper.ui.device import Device
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.place import Place
from scorekeeper.ui.widgets.fields import Typed, whole_number
from scorekeeper.ui.widgets.house_rules import HouseRules
from scorekeeper.words.sentences import say


class Chair:
    def __init__(self, form: "SetupForm", player: Player | None = None, total: int = 0) -> None:
        self.known = player
        self.name = Typed(player.name if player else "", lambda _: form.edited(self))
        self.name.on_enter = partial(form.move_on, self)
        self.total = Typed(str(total), lambda _: form.edited(self))
        self.problem: str | None = None
        self.wants_focus = False

    @property
    def player(self) -> Player:
        is_known = self.known is not None and name_key(self.known.name) == name_key(self.name.value)
        return self.known if self.known and is_known else Player(self.name.value)


class SetupForm:
    def __init__(self, device: Device, place: Place | None = None, *, carrying: bool = False) -> None:
        self.device = device
        self.place = place
        self.carrying = carrying
        self.id = str(uuid.uuid4())
        self.problem: str | None = None
        self.dealer: Chair | None = None
        self.offers_everyone = False
        self.table: TableInfo | None = place.table if place else None
        self._rules: dict[str, HouseRules] = {}
        if place:
            self._seat_as(place.match)
        else:
            self.game = DEFAULT_GAME
            self.chairs = [Chair(self) for _ in range(panel_for(self.game).usual_seats)]
            self.table = next((table for table, is_free in device.club.seating.tables(device.key) if is_free), None)

    def _seat_as(self, match: Match) -> None:
        standings = match.standings
        self.game = match.game
        self.chairs = [
            Chair(self, player, total) for player, total in zip(match.players, standings.totals, strict=True)
        ]
        self.dealer = self.chairs[standings.dealer] if self.carrying else None
        rules = match.game.rules_after(match.rules, standings.played) if self.carrying else match.rules
        self._rules[match.game.id] = HouseRules(match.game, self.edited, rules)

    @property
    def house_rules(self) -> HouseRules:
        if self.game.id not in self._rules:
            self._rules[self.game.id] = HouseRules(self.game, self.edited)
        return self._rules[self.game.id]

    @property
    def taken(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.name.value.strip()]

    @property
    def first_dealer(self) -> int:
        return self.taken.index(self.dealer) if self.dealer in self.taken else 0

    @property
    def has_room(self) -> bool:
        return len(self.chairs) < self.game.players[-1]

    def edited(self, chair: Chair | None = None) -> None:
        self.problem = None
        if chair:
            chair.problem = None
        self.device.refresh()

    def choose(self, **choices: object) -> None:
        vars(self).update(choices)
        self.edited()

    def choose_game(self, game: AnyGame) -> None:
        self.game = game
        spare = max(0, panel_for(game).usual_seats - len(self.taken))
        empty = [chair for chair in self.chairs if chair not in self.taken]
        self.chairs = [*self.taken, *[*empty, *(Chair(self) for _ in range(spare))][:spare]]
        self.edited()

    def add_chair(self, *, focus: bool = True) -> Chair:
        chair = Chair(self, total=self._worst_total())
        chair.wants_focus = focus
        self.chairs.append(chair)
        self.edited()
        return chair

    def seat(self, player: Player) -> None:
        if any(chair.player == player for chair in self.chairs):
            return
        chair = next((chair for chair in self.chairs if chair not in self.taken), None)
        if chair or self.has_room:
            chair = chair or self.add_chair(focus=False)
            chair.known = player
            chair.name.rewrite(player.name)
            self.edited(chair)

    def remove(self, chair: Chair) -> None:
        self.chairs = [other for other in self.chairs if other is not chair]
        self.edited()

    def move_up(self, chair: Chair) -> None:
        if chair in self.chairs[1:]:
            at = self.chairs.index(chair)
            self.chairs[at - 1 : at + 1] = [chair, self.chairs[at - 1]]
            self.edited()

    def move_on(self, chair: Chair) -> None:
        """Enter goes to the next name."""
        later = self.chairs[self.chairs.index(chair) + 1 :] if chair in self.chairs else []
        if later and (field := later[0].name.control.current):
            self.device.spawn(field.focus())

    def _worst_total(self) -> int:
        totals = self.place.match.standings.totals if self.place else (0,)
        return min(totals) if self.game.highest_wins else max(totals)

    def start(self) -> None:
        self.device.do(self._start)

    async def _start(self) -> None:
        taken, device = self.taken, self.device
        try:
            players = line_up(self.game, [chair.player for chair in taken])
            carry = self._totals(taken) if self.carrying else None
            rules = self.house_rules.rules(first_dealer=self.first_dealer)
        except Refusal as refusal:
            self.problem = say(refusal)
            if position := refusal.place.get("position"):
                taken[position - 1].problem = say(refusal, place=False)
                self.problem = f"Check player {self.chairs.index(taken[position - 1]) + 1}."
            device.refresh()
            return
        number, after = (self.table.number, self.table.match_id) if self.table else (None, None)
        revision = self.place.snapshot.log.revision if self.place else 0
        try:
            number = await device.club.seating.start(
                device.key, Start(self.id, self.game, players, rules, number, after, carry, revision)
            )
        except Refusal as refusal:
            if refusal.code == "table-moved-on" and not self.place:
                self.table = None
            elif refusal.code == "stale":
                self._catch_up()
            raise
        device.go(f"/table/{number}")
        if self.carrying and after:
            take_back = partial(device.do, partial(device.club.seating.take_back, device.key, number, after))
            device.tell("Carried on with the new line-up.", ("Undo", take_back))

    def _catch_up(self) -> None:
        """A round was saved meanwhile: bring the totals up to date, and keep the new line-up."""
        if self.place:
            self.place = self.place.now()
            totals = dict(zip(self.place.match.players, self.place.match.standings.totals, strict=True))
            for chair in self.chairs:
                if chair.player in totals:
                    chair.total.rewrite(str(totals[chair.player]))

    def _totals(self, taken: list[Chair]) -> Points:
        totals = []
        for position, chair in enumerate(taken, 1):
            total = whole_number(chair.total.value)
            if isinstance(total, str):
                raise Malformed("cell-not-a-number", value=total).at(position=position)
            totals.append(total)
        return tuple(totals)
