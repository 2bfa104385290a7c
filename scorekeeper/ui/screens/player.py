"""One player's statistics, and renaming or merging them."""

from functools import partial

import flet as ft

from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.match.players import Player
from scorekeeper.match.statistics import Record
from scorekeeper.refusal import Refusal
from scorekeeper.store.listing import Filter
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.hooks import component, use_kept, use_result
from scorekeeper.ui.panels.parts import grid
from scorekeeper.ui.screens.players import choose_player
from scorekeeper.ui.widgets.basics import button, card, chip, chips, column, heading, line, named, problem, row, text
from scorekeeper.ui.widgets.chart import Chart, Lines
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, ask, dialog, empty_state, framed, header, scrolling
from scorekeeper.words.sentences import count, plain, say

RIVALS_SHOWN = 12


@component
def PlayerPage(device: Device, player_id: str) -> ft.Control:
    history, key = device.club.history, device.key
    try:
        player = history.player(key, player_id)
    except Refusal as refusal:
        missing = empty_state("Not found", say(refusal))
        return framed(device, header("Players", "", partial(device.go, "/players")), scrolling([missing]))
    return _Statistics(device, player)


@component
def _Statistics(device: Device, player: Player) -> ft.Control:
    history, key = device.club.history, device.key
    latest = history.matches(key, Filter(player=player.id), 5)
    game, choose = ft.use_state(next((match.game for match in latest if match.rounds), DEFAULT_GAME))
    record = use_result(device, lambda: history.record(key, player.id, game), (player, game.id, repr(latest)))
    figures: list[ft.Control | None]
    if record is None:
        figures = [ft.ProgressBar(color=theme.ACCENT, bgcolor=theme.WELL, semantics_label="Adding up")]
    elif record.rounds or record.matches:
        figures = [*_tiles(device, record), *_form(device, game, record), *_rivals(device, record)]
    else:
        figures = [empty_state(f"No {game.title} yet", f"{player.name} has no rounds of this game.")]
    body = [
        chips([chip(other.title, partial(choose, other), other is game) for other in GAMES.values()]),
        *figures,
        heading("This player"),
        button("Rename", lambda: device.show(lambda: _Rename(device, player))),
        button(
            "Merge with another player",
            partial(choose_player, device, f"{player.name} is also…", partial(_merge, device, player), player.id),
        ),
    ]
    return framed(device, header(player.name, "", partial(device.go, "/players")), scrolling(body))


def _tiles(device: Device, record: Record) -> list[ft.Control]:
    figures = {
        "Matches": record.matches,
        "Wins": record.wins,
        "Shared wins": record.shared_wins,
        "Rounds": record.rounds,
        "Round average": None if record.average is None else round(record.average, 1),
        "Best round": record.best_round,
        "Worst round": record.worst_round,
        "Best total": record.best_total,
        "Worst total": record.worst_total,
        **{name.capitalize(): number for name, number in record.tallies.items()},
    }
    tiles = [
        named(
            f"{name}: {'none' if value is None else value}",
            ft.Container(
                column([line("–" if value is None else plain(value), 22, bold=True), line(name, 11, theme.MUTED)], 0),
                bgcolor=theme.CARD,
                border_radius=12,
                padding=ft.Padding(10, 10, 2, 10),
            ),
            expand=1,
        )
        for name, value in figures.items()
    ]
    return [grid(tiles, 4 if device.size.width > 560 else 3 if device.size.width > 340 else 2, 66)]


def _form(device: Device, game: AnyGame, record: Record) -> list[ft.Control]:
    if len(record.form) < 2:
        return []
    values = tuple(round(average, 1) for average in record.form)
    lines = Lines(tuple(range(1, len(values) + 1)), (values,), ("latest",), title="Chart of form")
    better = "higher" if game.highest_wins else "lower"
    caption = text(f"Average per round in the last {count(len(values), 'match')}; {better} is better.", 13, theme.MUTED)
    return [heading("Form"), card(caption, Chart(lines, min(device.size.width - 2 * GUTTER, READABLE) - 28, 150))]


def _rivals(device: Device, record: Record) -> list[ft.Control]:
    rows = []
    for rival, duel in sorted(record.rivals.items(), key=lambda pair: -pair[1].matches)[:RIVALS_SHOWN]:
        name = device.club.history.player(device.key, rival).name
        tally = f"{duel.ahead} ahead · {duel.level} level · {duel.behind} behind"
        bar = ft.ProgressBar(
            (duel.ahead + duel.level / 2) / duel.matches,
            bar_height=6,
            color=theme.ACCENT,
            bgcolor=theme.WELL,
            border_radius=3,
        )
        face = column([row([line(name, 15, bold=True, expand=True), line(tally, 12, theme.MUTED)]), bar], 4)
        rows.append(named(f"Against {name}: {tally}", face))
    return [heading("Head to head"), card(*rows, spacing=12)] if rows else []


@component
def _Rename(device: Device, player: Player) -> ft.Control:
    name = use_kept(lambda: Typed(player.name))
    refused, set_refused = ft.use_state("")

    async def rename() -> None:
        try:
            await device.club.history.rename(device.key, player.id, name.value)
        except Refusal as refusal:
            set_refused(say(refusal, in_app=True))
        else:
            device.close_dialog()

    name.on_enter = partial(device.do, rename)
    save = button("Save name", name.on_enter, "main")
    return dialog(device, f"Rename {player.name}", row([field(name, "Name", focus=True)]), problem(refused), save)


def _merge(device: Device, gone: Player, kept_id: str) -> None:
    kept = device.club.history.player(device.key, kept_id)

    async def merge() -> None:
        await device.club.history.merge(device.key, gone.id, kept.id)
        device.go(f"/player/{kept.id}")
        device.tell(f"{gone.name}’s matches now belong to {kept.name}.")

    warning = f"Every match of {gone.name}’s becomes {kept.name}’s. This cannot be undone."
    ask(device, f"Merge {gone.name} into {kept.name}?", warning, "Merge them", partial(device.do, merge))
