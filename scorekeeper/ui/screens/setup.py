"""Set-up: a new game, the next game at a table, or the same match with a new line-up."""

from functools import partial

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.match.players import name_key
from scorekeeper.ui import theme
from scorekeeper.ui.device import Action, Device
from scorekeeper.ui.hooks import component, use_kept
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.place import Place
from scorekeeper.ui.screens.setup_form import Chair, SetupForm
from scorekeeper.ui.widgets.basics import (
    button,
    chip,
    chips,
    column,
    emblem,
    heading,
    icon_button,
    line,
    problem,
    row,
    seat_mark,
    tappable,
    text,
)
from scorekeeper.ui.widgets.fields import field
from scorekeeper.ui.widgets.frames import framed, header, scrolling
from scorekeeper.words.sentences import short


@component
def NewGame(device: Device) -> ft.Control:
    return _setup(use_kept(lambda: SetupForm(device)), "New game", partial(device.go, "/"))


@component
def NextGame(place: Place) -> ft.Control:
    return _setup(use_kept(lambda: SetupForm(place.device, place)), "New game", place.back)


@component
def LineUp(place: Place) -> ft.Control:
    return _setup(use_kept(lambda: SetupForm(place.device, place, carrying=True)), "Change the line-up", place.back)


def _setup(form: SetupForm, title: str, back: Action) -> ft.Control:
    device, panel, taken = form.device, panel_for(form.game), form.taken
    dealers = [
        chip(
            chair.name.value.strip(),
            partial(form.choose, dealer=chair),
            seat == form.first_dealer,
            label=f"{chair.name.value.strip()} {panel.dealer_word} first",
        )
        for seat, chair in enumerate(taken)
    ]
    seats = len(taken) if len(taken) in form.game.players else len(form.chairs)
    how_to_deal = panel.how_to_deal(form.house_rules.rules_or_defaults(), seats) if seats in form.game.players else None
    carried = "The match goes on as a new one, opening with these totals. A newcomer is offered the worst total."
    sections = {
        "game": text(carried, 14, theme.MUTED)
        if form.carrying
        else row([_game(form, game) for game in GAMES.values()]),
        "rules": form.house_rules.folded_form(),
        "players": heading("Players, clockwise"),
        "known": _earlier_players(form),
        "chairs": column([_chair(form, seat, chair) for seat, chair in enumerate(form.chairs)], 8),
        "add": chips([chip("+ Add a player", form.add_chair, label="Add a player")]) if form.has_room else None,
        "dealer": column([heading(f"Who {panel.dealer_word} first"), chips(dealers)], 6) if len(taken) > 1 else None,
        "deal": text(f"With {seats} players: {how_to_deal}", 14, theme.MUTED, margin=4) if how_to_deal else None,
        "table": _tables(form),
    }
    # Keyed, so that a section coming or going does not take the keyboard from a field.
    body = [ft.Container(section, key=key) for key, section in sections.items() if section]
    go = button("Carry on" if form.carrying else "Start", form.start, "main", height=50)
    return framed(device, header(title, "", back), scrolling(body), column([problem(form.problem), go], 6))


def _game(form: SetupForm, game: AnyGame) -> ft.Control:
    panel, chosen = panel_for(game), game is form.game
    top = row(
        [emblem(panel.art, 36), line(f"{game.players[0]}–{game.players[-1]} players", 12, theme.MUTED, expand=True)]
    )
    blurb = line(panel.blurb.rpartition(". ")[2].rstrip("."), 13, theme.MUTED)
    return tappable(
        f"{game.title}. {panel.blurb}",
        column([top, line(game.title, 17, bold=True), blurb], 3),
        partial(form.choose_game, game),
        selected=chosen,
        expand=1,
        padding=10,
        bgcolor=theme.CARD if chosen else None,
        border=ft.Border.all(2, theme.ACCENT if chosen else theme.FADED),
        border_radius=16,
    )


def _earlier_players(form: SetupForm) -> ft.Control | None:
    """Whoever played last comes first. The rest are folded away, to leave the seats in view."""
    device, seated = form.device, {name_key(chair.name.value) for chair in form.taken}
    known = [player for player in device.club.seating.known_players(device.key) if name_key(player.name) not in seated]
    if not known or len(form.taken) >= form.game.players[-1]:
        return None
    room = 8 if device.size.width < 600 else 12
    shown = known if form.offers_everyone or len(known) <= room else known[: room - 1]
    offers = [
        chip(f"+ {short(player.name)}", partial(form.seat, player), label=f"Add {player.name}") for player in shown
    ]
    if rest := len(known) - len(shown):
        offers.append(chip(f"{rest} more…", partial(form.choose, offers_everyone=True), label=f"{rest} more players"))
    return chips(offers)


def _chair(form: SetupForm, seat: int, chair: Chair) -> ft.Control:
    who = chair.name.value.strip() or f"player {seat + 1}"
    cells = [
        seat_mark(seat, 36),
        ft.Container(width=6),
        field(chair.name, f"Player {seat + 1}", focus=chair.wants_focus),
        ft.Container(width=4) if form.carrying else None,
        field(chair.total, "Total", numeric=True, width=72) if form.carrying else None,
        icon_button(
            ft.Icons.ARROW_UPWARD, f"Move {who} up", partial(form.move_up, chair) if seat else None, theme.MUTED
        ),
        icon_button(ft.Icons.CLOSE, f"Remove {who}", partial(form.remove, chair), theme.MUTED),
    ]
    return column([row(cells, 0), problem(chair.problem)], 2, key=str(id(chair)))


def _tables(form: SetupForm) -> ft.Control | None:
    """Which table's phones and scoreboard follow this match. Only a server has more than one device."""
    device = form.device
    tables = [] if form.place or not device.host.address else device.club.seating.tables(device.key)
    if not tables:
        return None
    offers = [
        chip(
            f"Table {table.number}{'' if is_free else ' (in play)'}",
            partial(form.choose, table=table),
            form.table is not None and form.table.number == table.number,
        )
        for table, is_free in sorted(tables[:30], key=lambda pair: pair[0].number)
    ]
    offers.append(chip("New table", partial(form.choose, table=None), form.table is None))
    hint = text("Phones and tablets that have joined a table follow it into this match.", 13, theme.MUTED)
    return column([heading("Table"), chips(offers), hint], 6)
