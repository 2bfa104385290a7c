"""What has been chosen on the set-up screen: for a new game, a table's next game, or a new line-up."""

from collections.abc import Callable
from typing import Any

from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import Frozen
from scorekeeper.match.players import Player
from scorekeeper.services.protocol import TableInfo, View
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.setup.rule_choices import RuleChoices
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.remembered import Remembered


class Chair(Frozen):
    name: str = ""
    player_id: str = ""
    """The id of the earlier player who was picked. Typing over the name drops it."""
    was: str = ""
    """In a new line-up, the id of whoever had this chair: a name typed over theirs may be theirs still."""
    total: str | None = None
    """In a new line-up, what was typed over the total offered."""
    deals: bool = False

    @property
    def player(self) -> Player:
        return Player(self.name, self.player_id)


class Setup(Remembered):
    stored_as = "Setup"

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
    if form := device.form(Setup):
        return form
    if device.navigator.address.page == "line-up":
        return _line_up(device.navigator.view())
    return _new(device)


def change_setup(device: Device, change: Callable[[Setup], Setup]) -> None:
    if device.navigator.address.page in ("new", "line-up"):
        before = current_setup(device)
        form = change(before)
        if form != before:
            device.notices.hide()  # Whatever Start refused may be put right by now.
        device.fill(_with_rules_of_named_game(device, before, form))


def _with_rules_of_named_game(device: Device, before: Setup, form: Setup) -> Setup:
    """If a game's name has just been typed, bring back the rules that it was last played by."""
    old, new = (each.rules[each.game_id] for each in (before, form))
    if before.game_id != form.game_id or old.typed == new.typed or old.version != new.version:
        return form
    was, game = (form.game.under(choices.rules_so_far(form.game)) for choices in (old, new))
    if game.league in (was.league, game.id) or not (rules := device.services.seating.last_rules(device.key, game)):
        return form
    known = new.switched(game, rules)
    return form.but(
        rules=form.rules
        | {game.id: known.but(typed=known.typed | {new.last: new.typed[new.last]}, name_version=new.name_version)}
    )


def at_table(device: Device, form: Setup, table: TableInfo | None) -> Setup:
    if table is None:
        return form.but(table=None, after=None)
    return form.but(table=table.number, after=table.match_id, revision=device.client.view(table.match_id).revision)


def _line_up(view: View) -> Setup:
    game = view.match.game
    chairs = tuple(Chair(name=player.name, player_id=player.id, was=player.id) for player in view.match.players)
    return Setup(game_id=game.id, chairs=chairs, rules={game.id: RuleChoices.of(game, view.match.rules)})


def _new(device: Device) -> Setup:
    """A blank set-up, in which each game has the rules that it was last played by."""
    seating = device.services.seating
    key = device.key
    rules = {game.id: RuleChoices.of(game, seating.last_rules(key, game)) for game in GAMES.values()}
    if device.navigator.match_id:
        view = device.navigator.view()
        form = _line_up(view)
        agreed = view.match.agreed_rules
        return at_table(device, form.but(rules=rules | {form.game_id: RuleChoices.of(form.game, agreed)}), view.table)
    latest = seating.last_match(key)
    game = latest.game if latest else DEFAULT_GAME
    rules[game.id] = RuleChoices.of(game, seating.last_rules(key, game))
    table = next((table for table, is_free in seating.tables(key) if is_free), None)
    return at_table(device, Setup(game_id=game.id, chairs=(Chair(),) * panel_for(game).usual_seats, rules=rules), table)
