"""What has been chosen on the set-up screen: for a new game, a table's next game, or a new line-up."""

from collections.abc import Callable
from typing import Any

from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import Frozen
from scorekeeper.match.players import Player
from scorekeeper.table.protocol import TableInfo, View
from scorekeeper.ui.device import Device
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.views.house_rules import RuleChoices


class Chair(Frozen):
    name: str = ""
    player_id: str = ""
    """Of the earlier player who was picked. Typing over the name drops it."""
    was: str = ""
    """In a new line-up, the id of whoever had this chair: a name typed over theirs may be theirs still."""
    total: str | None = None
    """In a new line-up, what was typed over the total offered."""
    deals: bool = False

    @property
    def player(self) -> Player:
        return Player(self.name, self.player_id)


class Setup(Frozen):
    game_id: str
    chairs: tuple[Chair, ...]
    rules: dict[str, RuleChoices]
    table: int | None = None
    after: str | None = None
    """The match that was at that table when it was chosen. Any other is not to be replaced."""
    revision: int = 0
    version: int = 0
    """Rises when the names in the fields are changed by anything but typing."""
    focus: int | None = None
    offers_everyone: bool = False

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_id]

    @property
    def taken(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.name.strip()]

    def but(self, **changes: Any) -> "Setup":
        return self.model_copy(update=changes)

    def reseated(self, chairs: list[Chair], focus: int | None = None) -> "Setup":
        return self.but(chairs=tuple(chairs), version=self.version + 1, focus=focus)


def current_setup(device: Device) -> Setup:
    return device.form(Setup) or (
        _line_up(device.where.view()) if device.where.address.page == "line-up" else _new(device)
    )


def change_setup(device: Device, change: Callable[[Setup], Setup]) -> None:
    if device.where.address.page in ("new", "line-up"):
        device.fill(change(current_setup(device)))


def at_table(device: Device, form: Setup, table: TableInfo | None) -> Setup:
    if table is None:
        return form.but(table=None, after=None)
    return form.but(table=table.number, after=table.match_id, revision=device.end.view(table.match_id).revision)


def _line_up(view: View) -> Setup:
    game = view.match.game
    chairs = tuple(Chair(name=player.name, player_id=player.id, was=player.id) for player in view.match.players)
    return Setup(game_id=game.id, chairs=chairs, rules={game.id: RuleChoices.of(game, view.match.rules)})


def _new(device: Device) -> Setup:
    """Each game starts from the rules that it was last played by."""
    seating, key = device.club.seating, device.key
    last = {game: seating.last_match(key, game) for game in GAMES.values()}
    rules = {game.id: RuleChoices.of(game, match.rules if match else None) for game, match in last.items()}
    if device.where.match_id:
        form = _line_up(view := device.where.view())
        return at_table(device, form.but(rules=rules | form.rules), view.table)
    game = latest.game if (latest := seating.last_match(key)) else DEFAULT_GAME
    table = next((table for table, is_free in seating.tables(key) if is_free), None)
    return at_table(device, Setup(game_id=game.id, chairs=(Chair(),) * panel_for(game).usual_seats, rules=rules), table)
