"""Everyone who has played, and one player's record, with renaming, merging and removing them."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import Frozen
from scorekeeper.match.players import Player, colours_of
from scorekeeper.match.statistics import Record
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import button, card, choices, column, heading, line, named, row, squeezed, text
from scorekeeper.ui.widgets.chart import Chart, Lines
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, adding_up, empty_state, framed, header, scrolling
from scorekeeper.ui.widgets.keys import grid
from scorekeeper.ui.wiring.asking import ask, ask_line, attendance, choose_player, player_list
from scorekeeper.ui.wiring.hooks import use_result
from scorekeeper.ui.wiring.season import period_chips, period_start
from scorekeeper.words.figures import dotted, percent, plain
from scorekeeper.words.locale import _
from scorekeeper.words.matches import direction
from scorekeeper.words.rounds import rounds_of
from scorekeeper.words.sentences import title_of

RIVALS_SHOWN = 12


class RecordView(Frozen):
    game: str


@component
def Players(device: Device) -> ft.Control:
    people = player_list(
        device, device.club.people.everyone(device.key), lambda player: device.where.go(f"/player/{player.id}")
    )
    return framed(
        header(_("Players"), _("Records, renaming and merging"), partial(device.where.go, "/league")),
        scrolling([people]),
    )


@component
def PlayerPage(device: Device, player_id: str) -> ft.Control:
    if player := device.club.people.find(device.key, player_id):
        return _Record(device, player)
    missing = empty_state(_("Not found"), _("That player is not here."))
    return framed(header(_("Players"), "", partial(device.where.go, "/players")), scrolling([missing]))


@component
def _Record(device: Device, player: Player) -> ft.Control:
    club, key, start = device.club, device.key, period_start(device)
    found, view = club.people.attendance(key, player.id), device.memory.recall(RecordView, player.id)
    game = GAMES[view.game if view else found.usual_game or DEFAULT_GAME.id]
    record = use_result(
        device, lambda: club.history.record(key, player.id, game, start), (player.id, game.id, start), club.live.version
    )
    rivals = {rival.id: rival.name for rival in club.people.everyone(key)} if record else {}
    games = choices(
        {g.id: title_of(g) for g in GAMES.values()},
        game.id,
        lambda chosen: device.memory.keep(RecordView(game=chosen), player.id),
    )
    rename = partial(club.people.rename, key, player.id)
    changes: list[tuple[str, Action]] = [
        (
            _("Rename"),
            partial(
                ask_line,
                device,
                _("Rename {name}", name=player.name),
                _("Name"),
                f"name {player.id}",
                player.name,
                rename,
            ),
        ),
        (_("Merge with another player"), partial(_choose_twin, device, player)),
    ]
    if not found.matches:
        changes.append((_("Remove this player"), partial(_remove, device, player)))
    top = header(player.name, attendance(device, player), partial(device.where.go, "/league"))
    return player_page(top, [period_chips(device), games], player, game, record, rivals, changes)


def _choose_twin(device: Device, gone: Player) -> None:
    def confirm(kept: Player) -> None:
        async def merge() -> None:
            await device.club.people.merge(device.key, gone.id, kept.id)
            device.where.go(f"/player/{kept.id}")
            device.notices.tell(_("{name}’s matches now belong to {other}.", name=gone.name, other=kept.name))

        warning = _(
            "Every match of {name} ({their}) goes to {other} ({others}). This cannot be undone.",
            name=gone.name,
            their=attendance(device, gone),
            other=kept.name,
            others=attendance(device, kept),
        )
        ask(
            device,
            _("Merge {name} into {other}?", name=gone.name, other=kept.name),
            warning,
            _("Merge them"),
            partial(device.do, merge),
        )

    others = [player for player in device.club.people.everyone(device.key) if player != gone]
    choose_player(device, _("Who else is {name}?", name=gone.name), others, confirm)


def _remove(device: Device, player: Player) -> None:
    async def remove() -> None:
        await device.club.people.remove(device.key, player.id)
        device.where.go("/players")
        device.notices.tell(_("{name} was removed.", name=player.name))

    device.do(remove)


def player_page(
    top: ft.Control,
    filters: Sequence[ft.Control],
    player: Player,
    game: AnyGame,
    record: Record | None,
    rivals: Mapping[str, str],
    changes: Sequence[tuple[str, Action]],
) -> ft.Control:
    figures: list[ft.Control]
    if record is None:
        figures = [adding_up()]
    elif record.rounds or record.matches:
        figures = [
            _headline(record),
            *_form(player, game, record),
            *_rivals(record, rivals),
            heading(_("In detail")),
            _details(game, record),
        ]
    else:
        figures = [
            empty_state(
                _("Nothing yet"),
                _("{name} has played no {game} in this period.", name=player.name, game=title_of(game)),
            )
        ]
    return framed(
        top, scrolling([*filters, *figures, heading(_("This player")), *(button(*change) for change in changes)], 6)
    )


def _tiles(figures: Mapping[str, object], columns: int, size: float) -> ft.Control:
    room = min(display().size.width - 2 * GUTTER, READABLE) / columns - 18
    tiles = []
    for name, value in figures.items():
        shown = "–" if value is None else plain(value) if isinstance(value, int | float) else str(value)
        face = column([squeezed(shown, size, room, bold=True), squeezed(name, 12, room, theme.MUTED)], 0)
        box = ft.Container(face, bgcolor=theme.CARD, border_radius=12, padding=ft.Padding(10, 8, 2, 8))
        tiles.append(
            named(_("{title}: {figures}", title=name, figures=_("none") if value is None else shown), box, expand=1)
        )
    return grid(tiles, columns, size * 1.4 + 34)


def _headline(record: Record) -> ft.Control:
    rate = percent(record.wins / record.matches) if record.matches else None
    place = None if record.mean_place is None else round(record.mean_place, 1)
    return _tiles(
        {_("Played"): record.matches, _("Won"): record.wins, _("Win rate"): rate, _("Mean place"): place}, 4, 28
    )


def _details(game: AnyGame, record: Record) -> ft.Control:
    average = None if record.average is None else round(record.average, 1)
    figures = {
        **dict(
            zip(rounds_of(game).figures(), (record.rounds, average, record.best_round, record.worst_round), strict=True)
        ),
        _("Best total"): record.best_total,
        _("Worst total"): record.worst_total,
        _("Shared wins"): record.shared_wins,
        **{name: record.tallies[key] for key, name in panel_for(game).tally_names().items() if key in record.tallies},
    }
    return _tiles(figures, 4 if display().size.width > 560 else 3, 20)


def _form(player: Player, game: AnyGame, record: Record) -> list[ft.Control]:
    if len(record.form) < 2:
        return []
    values = tuple(round(average, 1) for average in record.form)
    lines = Lines(tuple(range(1, len(values) + 1)), (values,), (_("latest"),), colours_of([player]), _("Chart of form"))
    caption = text(dotted(rounds_of(game).form(), direction(game)), 12, theme.MUTED)
    return [heading(_("Form")), card(caption, Chart(lines, min(display().size.width - 2 * GUTTER, READABLE) - 28, 150))]


def _rivals(record: Record, names: Mapping[str, str]) -> list[ft.Control]:
    rows = []
    for rival, duel in sorted(record.rivals.items(), key=lambda pair: -pair[1].matches)[:RIVALS_SHOWN]:
        name = names.get(rival, "")
        tally = _(
            "{ahead} ahead · {level} level · {behind} behind",
            ahead=duel.ahead,
            level=duel.level,
            behind=duel.behind,
        )
        bar = ft.ProgressBar(
            (duel.ahead + duel.level / 2) / duel.matches,
            bar_height=6,
            color=theme.ACCENT,
            bgcolor=theme.WELL,
            border_radius=3,
        )
        face = column([row([line(name, 15, bold=True, expand=True), line(tally, 12, theme.MUTED)]), bar], 4)
        rows.append(named(_("Against {name}: {tally}", name=name, tally=tally), face))
    return [heading(_("Head to head")), card(*rows, spacing=12)] if rows else []
