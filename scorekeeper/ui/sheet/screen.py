"""The score sheet, which settles disputes: running totals, each round's cards and dealer, and what was changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from scorekeeper.i18n.figures import day, dotted, plain, series, shortened, signed, spoken
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import arrivals, drops, entry_name, headline, scores, total_label
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.match.draft import edits_between
from scorekeeper.match.earlier import earlier_versions, first_version
from scorekeeper.match.entries import Adjustment, CardRound, FinalTotals, LineUp
from scorekeeper.match.match import EarlierVersion, Match
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, display
from scorekeeper.ui.entry.menu import menu_button
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import (
    CENTRED,
    MOST_GROWTH,
    STRETCH,
    UNCLIPPED,
    apart,
    button,
    card,
    column,
    cover,
    fitted,
    icon_button,
    named,
    row,
    span,
    squeezed,
    text,
)
from scorekeeper.ui.widgets.chart import Chart, race_of
from scorekeeper.ui.widgets.components import component, keyed
from scorekeeper.ui.widgets.frames import GUTTER, HEADER, empty_state, framed, header, pager, scrolling
from scorekeeper.ui.widgets.measure import names_within, text_width
from scorekeeper.ui.widgets.remembered import Remembered

PAGE = 15
WIDEST = 1000
MARGIN = 44
LINE = 62
"""These two are at a phone's size, and grow with `_zoom`."""


class SheetPage(Remembered):
    """Counted back from the latest."""

    stored_as = "SheetPage"

    number: int


@dataclass(frozen=True)
class Cell:
    name: str
    running: int | None
    points: int
    pile: str
    is_stung: bool


@dataclass(frozen=True)
class SheetLine:
    label: str
    number: str
    dealer: str
    cells: tuple[Cell | None, ...]
    remark: str


@component
def Sheet(device: Device, view: View) -> ft.Control:
    match = view.match
    navigator = device.navigator
    from_history = navigator.address.base.startswith("/match")
    foot = None
    if from_history and view.entering:
        foot = (_("Watch") if view.remote_scorer else _("Resume"), partial(requests.resume, device, match.id))
    elif from_history:
        foot = (_("Result"), partial(navigator.to))
    undo = keyed(device.late_taps.count, _Undo)(partial(requests.undo_saved, device, view) if view.can_undo else None)
    top = header(
        _("Score sheet"),
        dotted(_("In play") if view.entering else headline(match), day(match.started_at) if match.started_at else ""),
        partial(navigator.go, "/history") if from_history else navigator.to,
        *([ft.Container(undo), menu_button(device, match.id)] if view.may_score else []),
    )
    page = device.memory.recall(SheetPage, match.id) or SheetPage(number=0)
    on_open = Call(_open_line, device) if view.may_score else None

    def turn_to(number: int) -> None:
        device.memory.keep(SheetPage(number=number), match.id)

    return sheet(match, top, page.number, turn_to, on_open, partial(navigator.to, "versions"), foot)


@component
def _Undo(on_tap: Action | None) -> ft.Control:
    return icon_button(ft.Icons.UNDO, _("Undo"), on_tap)


def _open_line(device: Device, line: int) -> None:
    device.navigator.to(f"entry/{line}")


def sheet(
    match: Match,
    top: ft.Control,
    page: int,
    turn_to: Callable[[int], object],
    on_open: Call | None,
    to_changes: Action,
    foot: tuple[str, Action] | None,
) -> ft.Control:
    page = min(page, max(0, len(match.entries) - 1) // PAGE)
    rounds = rounds_of(match.game)
    end = len(match.entries) - page * PAGE
    start = max(0, end - PAGE)
    # A column for everyone on this page, so that each player's figures stay in line.
    places = tuple(sorted({place for seating in match.seatings[start : end + 1] for place in seating}))
    visible = min(display().size.width - 2 * GUTTER, WIDEST)
    width = max(visible, _least_width(match, start, end, len(places)))
    zoom = _zoom(width, len(places))
    room = _cell_width(width, len(places))
    rows = []
    for index, entry in enumerate(match.entries[start:end], start):
        if isinstance(entry, LineUp):
            said = text(arrivals(match, index), 13 * zoom, theme.ACCENT, bold=True, margin=4, text_align=CENTRED)
            rows.append(apart(said))
        else:
            on_tap = Call(on_open, entry.line) if on_open else None
            rows.append(_Line(_line_of(match, index, places), on_tap, zoom, room))
    has_changes = any(change.before for change in match.changes) or bool(earlier_versions(match))
    small = 13 * zoom**0.5
    legend = [panel_for(match.game).legend(match.rules), _("Tap a row to change or delete it.") if on_open else ""]
    body = [
        pager(page, start > 0, turn_to, (_("Later"), _("Earlier"))),
        *(rows or [empty_state(rounds.none_yet(), _("What is saved appears here."))]),
        button(_("Changes to this match"), to_changes) if has_changes else None,
        apart(text(match.note, small, theme.ACCENT, margin=4)) if match.note else None,
        text("\n".join(filter(None, legend)), small, theme.MUTED, margin=4) if rows else None,
    ]
    chart = card(Chart(race_of(match), width - 28, 190 * zoom)) if match.standings.played > 1 else None
    action = button(*foot, "main", height=48) if foot else None
    spare = display().size.height - HEADER - (len(rows) + 1) * LINE * zoom - (54 if foot else 0)
    if spare < 0:  # A long sheet opens at its foot, where the latest rounds are.
        lines: ft.Control = ft.ListView([column([chart, *body], 3)], reverse=True, expand=True, key=f"foot {page}")
    else:
        lines = scrolling([*body, chart], 3, key=f"page {page}")
    table: ft.Control = column([_Names(match, places, width), lines], 6, width=width, expand=width == visible)
    if width > visible:  # A figure is never cut, so the sheet scrolls sideways.
        table = row([table], scroll=ft.ScrollMode.ALWAYS, vertical_alignment=STRETCH, expand=True)
    return framed(top, table, action, WIDEST)


def _least_width(match: Match, start: int, end: int, columns: int) -> float:
    """The width that a page needs for its longest figure in the smallest letters."""
    standings = match.standings
    totals = [plain(total) for totals in (*standings.running[start:end], standings.everyones) for total in totals]
    points = [signed(points) for entry in standings.scores[start:end] for points in entry]
    widest = max([*(text_width(total, bold=True) for total in totals), *map(text_width, points)])
    return MARGIN + 3 + columns * (widest * theme.SMALLEST + 4)


def _cell_width(width: float, columns: int) -> float:
    return (width - MARGIN * _zoom(width, columns) - 3) / columns - 2


def _fitting(figure: str, size: float, room: float, *, bold: bool = False) -> tuple[float, float]:
    """The size at which a figure fits on one line, and how far it may then grow with the device's text size."""
    most = room / text_width(figure, bold)
    return min(size, most), max(1, min(MOST_GROWTH, most / size))


def _zoom(width: float, columns: int) -> float:
    """A tablet's sheet is read from across the table, as far as its columns have room."""
    return max(1, min(1.7, width / (MARGIN + 60 * max(columns, 6)), display().size.height / 480))


@component
def _Names(match: Match, places: tuple[int, ...], width: float) -> ft.Control:
    zoom = _zoom(width, len(places))
    room = _cell_width(width, len(places))
    cells = []
    short = names_within(match.everyones_names, theme.SMALLEST * zoom, room)
    for place in places:
        total = match.standings.everyones[place]
        ink = theme.INK if place in match.seatings[-1] else theme.MUTED
        colour = theme.SEATS[match.everyones_colours[place]]
        name = squeezed(short[place], 14 * zoom, room, colour, bold=True, lines=1, text_align=CENTRED)
        figure = squeezed(plain(total), 26 * zoom, room, ink, bold=True, lines=1, text_align=CENTRED)
        cells.append(named(total_label(match.everyones_names[place], total), column([name, figure], 0), expand=True))
    return row([ft.Container(width=MARGIN * zoom), *cells, ft.Container(width=1)], 2)


def _line_of(match: Match, index: int, places: tuple[int, ...]) -> SheetLine:
    entry = match.entries[index]
    standings = match.standings
    panel = panel_for(match.game)
    cards = entry.cards if isinstance(entry, CardRound) else None
    names = tuple(p.name for p in match.at_table(index))
    cells = [
        Cell(
            name,
            standings.running[index][seat] if index < standings.counted else None,
            standings.scores[index][seat],
            panel.pile(cards, match.rules, seat) if cards else "",
            bool(cards) and panel.is_stung(cards, match.rules, seat),
        )
        for seat, name in enumerate(names)
    ]
    dealer = None if isinstance(entry, FinalTotals) else standings.dealers[index]
    remark = dotted(*_remarks(match, index))
    spread = match.by_place(index, cells)
    figures = scores(names, (f"{cell.points} {cell.pile}".strip() for cell in cells))
    said = _("{line}: {figures}", line=entry_name(match, index), figures=figures)
    label = spoken(said, "" if dealer is None else panel.begins(names[dealer]), remark)
    short = "" if dealer is None else names_within(names, 12, MARGIN - 6, False)[dealer]
    number = match.numbers[index].get("round")
    return SheetLine(label, str(number or "±"), short, tuple(spread[place] for place in places), remark)


def _remarks(match: Match, index: int) -> list[str]:
    entry = match.entries[index]
    first = first_version(match, index)
    if isinstance(entry, FinalTotals | LineUp):
        remarks = [entry_name(match, index)]
    elif isinstance(entry, Adjustment):
        is_opening = index and isinstance(match.entries[index - 1], LineUp)
        remarks = [entry.note or (_("Opening total") if is_opening else _("Adjustment"))]
    else:
        is_bare = panel_for(match.game).has_cards and not isinstance(entry, CardRound)
        remarks = [_("Tie-break") if entry.tiebreak else "", _("Points only") if is_bare else ""]
        remarks += drops(match, index, [player.name for player in match.at_table(index)])
    if match.is_impossible(entry):
        remarks.append(rounds_of(match.game).impossible())
    if first and first.players == match.at_table(index) and (changes := _changes(match, first, index)):
        remarks.append(_("Changed: {changes}", changes=changes))
    return [*remarks, "" if index < match.standings.counted else _("Not counted")]


def _changes(match: Match, first: EarlierVersion, index: int) -> str:
    game = match.game
    entry = match.entries[index]
    names = shortened(tuple(player.name for player in first.players))
    if isinstance(first.entry, CardRound) and isinstance(entry, CardRound):
        edits = edits_between(*(game.new_draft(len(names), round.cards) for round in (first.entry, entry)))
        return series(filter(None, (panel_for(game).describe(edit, names) for edit in edits)))
    return series(
        _("{name} from {old} to {new}", name=name, old=plain(old), new=plain(new))
        for name, old, new in zip(names, first.points, match.standings.scores[index], strict=True)
        if old != new
    )


@component
def _Line(shown: SheetLine, on_open: Action | None, zoom: float, room: float) -> ft.Control:
    counts = any(cell and cell.running is not None for cell in shown.cells)
    style = ft.TextStyle(height=1.2, letter_spacing=0)
    dealer = [span(f"\n{shown.dealer}", theme.MUTED, size=12 * zoom, grow=1)]
    margin = text(shown.number, fitted(14 * zoom, 1), theme.MUTED, bold=True, spans=dealer, style=style, no_wrap=True)
    cells: list[ft.Control] = [
        ft.Semantics(
            content=ft.Container(margin, width=MARGIN * zoom, padding=ft.Padding(6 * zoom, 6, 0, 0)),
            exclude_semantics=True,
        )
    ]
    for cell in shown.cells:
        if cell is None:
            cells.append(ft.Container(expand=True))
            continue
        points_size, growth = _fitting(signed(cell.points), 12 * zoom, room - 1)
        spans = [
            span(f"\n{signed(cell.points)}", theme.INK, size=points_size, grow=growth),
            span(f"\n{cell.pile}" if cell.pile else "", theme.MUTED, size=12 * zoom),
        ]
        if cell.running is None:
            running = "–"
            label = _("{name}, not counted", name=cell.name)
        else:
            running = plain(cell.running)
            label = _("{name}, running total {total}", name=cell.name, total=cell.running)
        figures = text(
            running,
            fitted(*_fitting(running, (19 if len(running) < 4 else 14) * zoom, room - 1, bold=True)),
            bold=True,
            spans=spans,
            text_align=CENTRED,
            style=style,
        )
        box = ft.Container(
            figures,
            bgcolor=theme.HURT if cell.is_stung else None,
            border_radius=9,
            padding=ft.Padding.symmetric(vertical=2),
            clip_behavior=UNCLIPPED,
        )
        cells.append(named(label, box, expand=True))
    remark = text(shown.remark, 12 * zoom, theme.ACCENT, margin=ft.Margin(6, 0, 6, 2)) if shown.remark else None
    lines = [
        row(cells, 2, vertical_alignment=ft.CrossAxisAlignment.START),
        named(shown.remark, remark) if remark else None,
    ]
    face = ft.Container(
        column(lines, 1),
        bgcolor=theme.CARD if counts else theme.WELL,
        border_radius=12,
        padding=ft.Padding(0, 3, 3, 3),
        clip_behavior=UNCLIPPED,
    )
    if on_open:
        return ft.Stack([face, cover(shown.label, on_open)])
    return ft.Semantics(content=face, label=shown.label, container=True)
