"""Logging a match that was scored elsewhere, by its final totals. Whoever is given a total has played."""

import uuid
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import partial

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.games.game import MOST_POINTS, AnyGame, Rules
from scorekeeper.games.models import parse
from scorekeeper.games.names import clean_name, name_key
from scorekeeper.i18n.figures import day, dotted, shortened
from scorekeeper.i18n.locale import _, local, n_
from scorekeeper.i18n.matches import direction, headline
from scorekeeper.i18n.sentences import say, title_of
from scorekeeper.match.entries import FinalTotals
from scorekeeper.match.match import Match
from scorekeeper.match.players import COLOURS, Player
from scorekeeper.refusal import Illegal, Refusal
from scorekeeper.ui import theme
from scorekeeper.ui.changes.questions import ask_questions
from scorekeeper.ui.display import Action
from scorekeeper.ui.entry.numbers import TypedNumbers, keypad_screen
from scorekeeper.ui.entry.saved_round import panel_size
from scorekeeper.ui.history.change_date import typed_day
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.number_pad import NumberPad, shown
from scorekeeper.ui.panels.prompts import Question, save_button
from scorekeeper.ui.setup.house_rules import rules_form
from scorekeeper.ui.setup.rule_choices import RuleChoices
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask_line
from scorekeeper.ui.widgets.basics import CENTRE, chip, chips, ground, line, row, seat_mark, squeezed, tappable
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import header
from scorekeeper.ui.widgets.keys import GAP, grid
from scorekeeper.ui.widgets.measure import names_within, text_width
from scorekeeper.ui.widgets.remembered import Remembered

SHOWN = 9
EVENING = 21


class LoggedResult(Remembered):
    stored_as = "Logged"

    id: str
    game_id: str
    rules: RuleChoices
    players: tuple[tuple[str, str], ...]
    """The name and id of everyone on offer."""
    numbers: TypedNumbers
    days_ago: int = 0
    shown: int = SHOWN
    is_new_game: bool = False
    """Its name and its winner are asked for."""

    def but(self, **changes: object) -> "LoggedResult":
        return self.model_copy(update=changes)

    def with_player(self, name: str) -> "LoggedResult":
        """The form with this player highlighted and in view. A new name is added."""
        keys = [name_key(known) for known, _id in self.players]
        if name_key(name) in keys:
            at = keys.index(name_key(name))
            return self.but(numbers=self.numbers.choose(at), shown=max(self.shown, at + 1))
        at = min(self.shown, len(self.players))
        typed = self.numbers.typed[: len(self.players)]
        numbers = self.numbers.model_copy(update={"typed": (*typed[:at], "", *typed[at:])})
        players = (*self.players[:at], (name, ""), *self.players[at:])
        return self.but(players=players, numbers=numbers.choose(at), shown=max(self.shown, at + 1))


Change = Callable[[Callable[[LoggedResult], LoggedResult]], object]


def _form(device: Device) -> LoggedResult:
    if form := device.form(LoggedResult):
        return form
    last = device.services.seating.last_match(device.key)
    game = last.game if last else next(iter(GAMES.values()))
    rules = device.services.seating.last_rules(device.key, game) or game.rules_type()
    known = device.services.people.to_offer(device.key)
    return LoggedResult(
        id=str(uuid.uuid4()),
        game_id=game.id,
        rules=RuleChoices.of(game, rules),
        players=tuple((player.name, player.id) for player in known),
        numbers=TypedNumbers(typed=("",) * max(1, len(known)), limit=MOST_POINTS),
        is_new_game=not panel_for(game).has_cards and game.league == game.id,
    )


def _games(device: Device) -> list[tuple[AnyGame, Rules]]:
    """The games on offer, each with the rules that it was last played by."""
    seating = device.services.seating
    key = device.key
    usual = [(game, seating.last_rules(key, game) or game.rules_type()) for game in GAMES.values()]
    return [*usual, *((each.game, each.rules) for each in seating.named_games(key))]


def _change(device: Device, change: Callable[[LoggedResult], LoggedResult]) -> None:
    if device.navigator.address.page == "log":
        device.fill(change(_form(device)))


def _time(now: datetime, days_ago: int) -> datetime:
    """When a result is filed. Those of an earlier day go in its evening, in the order in which they are logged."""
    midnight = local(now).replace(hour=0, minute=0, second=0, microsecond=0)
    return midnight + timedelta(days=-days_ago, hours=EVENING) + (now - midnight) / 24 if days_ago else now


def _match(form: LoggedResult, now: datetime) -> Match:
    game = GAMES[form.game_id]
    time = _time(now, form.days_ago)
    given = [
        (who, int(typed)) for who, typed in zip(form.players, form.numbers.typed, strict=False) if typed.lstrip("-")
    ]
    totals = parse(FinalTotals, {"line": 1, "points": [total for _who, total in given], "at": time})
    players = tuple(Player(*who) for who, _total in given)
    rules = form.rules.rules(game)
    match = Match(form.id, game, players, rules, (totals,), started_at=time, played_at=time)
    match.check()
    return match


async def _save(device: Device) -> None:
    if device.navigator.address.page == "log":  # Otherwise it is a second tap.
        match = _match(_form(device), device.client.now())
        await device.services.seating.log(device.key, match)
        device.navigator.go(f"/match/{match.id}")
        ask_questions(device)


def _ask_name(device: Device) -> None:
    async def add(typed: str) -> None:
        name = clean_name(typed)
        _change(device, lambda form: form.with_player(name))

    ask_line(device, _("Another player"), _("Name"), "logged player", "", add)


def _ask_day(device: Device) -> None:
    today = local(device.client.now()).date()

    async def choose(typed: str) -> None:
        if (chosen := typed_day(typed)) > today:
            raise Illegal("date-ahead")
        _change(device, lambda form: form.but(days_ago=(today - chosen).days))

    was = today - timedelta(days=_form(device).days_ago)
    ask_line(device, _("When was it played?"), _("Date, as year-month-day"), "logged day", was.isoformat(), choose)


@component
def LogResult(device: Device) -> ft.Control:
    change = partial(_change, device)
    ft.use_effect(partial(change, lambda form: form), [])
    games = ft.use_memo(lambda: _games(device), [])
    colours = {player.id: player.colour for player in device.services.people.to_offer(device.key)}
    asks = partial(_ask_name, device), partial(_ask_day, device)
    save = partial(device.do, partial(_save, device))
    return log_screen(
        _form(device), games, colours, device.client.now(), change, *asks, save, partial(device.navigator.go, "/")
    )


def log_screen(
    form: LoggedResult,
    games: Sequence[tuple[AnyGame, Rules]],
    colours: dict[str, int],
    now: datetime,
    change: Change,
    ask_name: Action,
    ask_day: Action,
    save: Action,
    back: Action,
) -> ft.Control:
    pad = NumberPad.within(panel_size(), SHOWN)
    game = GAMES[form.game_id]
    game = game.under(form.rules.rules_so_far(game))

    def choose(game: AnyGame, rules: Rules) -> Action:
        is_new = not panel_for(game).has_cards and game.league == game.id
        return partial(
            change, lambda now: now.but(game_id=game.id, rules=now.rules.switched(game, rules), is_new_game=is_new)
        )

    def change_rules(change_them: Callable[[RuleChoices], RuleChoices]) -> None:
        change(lambda now: now.but(rules=change_them(now.rules)))

    def change_numbers(change_them: Callable[[TypedNumbers], TypedNumbers]) -> None:
        def changed(now: LoggedResult) -> LoggedResult:
            numbers = change_them(now.numbers)
            return now.but(numbers=numbers if numbers.seat < now.shown else numbers.choose(0))

        change(changed if form.players else lambda now: now)

    league = form.game_id if form.is_new_game else game.league
    offers = [chip(title_of(each), choose(each, rules), each.league == league) for each, rules in games]
    days = [
        chip(words, partial(change, partial(LoggedResult.but, days_ago=ago)), form.days_ago == ago)
        for ago, words in enumerate((_("Today"), _("Yesterday")))
    ]
    earlier = day(_time(now, form.days_ago)) if form.days_ago > 1 else _("Another day")
    try:
        words = dotted(_("Save"), headline(_match(form, now)))
        on_save = save
    except Refusal as refusal:
        is_early = sum(bool(typed.lstrip("-")) for typed in form.numbers.typed) < game.players[0]
        words = _("Tap each player, and type their final total.") if is_early else say(refusal, where=False)
        on_save = None
    body = [
        chips(offers),
        rules_form(game, form.rules, change_rules, only=game.naming) if form.is_new_game else ft.Container(),
        ft.Container(chips([*days, chip(earlier, ask_day, form.days_ago > 1)]), margin=ft.Margin.only(bottom=3)),
        _players(form, colours, pad.players.width, change, ask_name),
    ]
    top = header(_("Log a result"), dotted(title_of(game), direction(game)), back)
    button = save_button(_("Save result"), words, on_save, pad.key_row.width)
    return keypad_screen(top, pad, body, _question(form), form.numbers.refusal, change_numbers, button)


def _question(form: LoggedResult) -> Question:
    """Names the player being typed for, with their number, since their tile may be scrolled out of view."""
    if not form.players:
        return Question("")
    seat = form.numbers.seat
    name = shortened(tuple(name for name, _id in form.players), 14)[seat]
    typed = form.numbers.typed[seat]
    return Question(_("{name}’s total?", name=name), shown(typed) if typed else "")


def _players(form: LoggedResult, colours: dict[str, int], width: float, change: Change, ask_name: Action) -> ft.Control:
    columns = 2 if width < 520 else 3
    players = form.players[: form.shown]
    room = width / columns - GAP
    names = tuple(name for name, _id in players)

    def player(at: int) -> ft.Control:
        typed = form.numbers.typed[at]
        is_lit = at == form.numbers.seat
        total = shown(typed) if typed or is_lit else ""
        name = names_within(names, 15, room - 40 - text_width(total, True) * 20)[at]
        parts = [
            seat_mark(colours.get(players[at][1], at % COLOURS), 26),
            line(name, 15, theme.INK if total else theme.MUTED, bold=True, grow=1, expand=True),
            line(total, 20, bold=True, grow=1),
        ]
        return tappable(
            _("{action}: {detail}", action=names[at], detail=typed) if typed else names[at],
            row(parts, 6),
            partial(change, lambda now: now.but(numbers=now.numbers.choose(at))),
            selected=is_lit,
            expand=1,
            padding=ft.Padding.symmetric(horizontal=8 if is_lit else 10),
            **ground(is_lit),
        )

    def more(words: str, on_tap: Action) -> ft.Control:
        face = squeezed(words, 15, room - 16)
        edge = ft.Border.all(1, theme.EDGE)
        return tappable(words, face, on_tap, expand=1, alignment=CENTRE, border=edge, border_radius=theme.RADIUS)

    tiles = [*map(player, range(len(players))), more(_("Another player"), ask_name)]
    if rest := len(form.players) - len(players):
        everyone = partial(change, lambda now: now.but(shown=len(now.players)))
        tiles.append(more(n_("{count} more player", "{count} more players", rest), everyone))
    return grid(tiles, columns, 46)
