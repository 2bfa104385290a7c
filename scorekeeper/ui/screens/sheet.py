"""The score sheet, which settles disputes: running totals, each round's cards and dealer, and what was changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from scorekeeper.games.models import Frozen
from scorekeeper.match.draft import edits_between
from scorekeeper.match.entries import Adjustment, CardRound, CarriedOver, Entry, FinalTotals, score_entry
from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.display import Action, Call, display
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import (
    CENTRED,
    UNCLIPPED,
    apart,
    button,
    card,
    column,
    cover,
    fitted,
    icon_button,
    line,
    named,
    row,
    span,
    text,
)
from scorekeeper.ui.widgets.chart import Chart, race_of
from scorekeeper.ui.widgets.components import component, memoised
from scorekeeper.ui.widgets.frames import GUTTER, empty_state, framed, header, pager, scrolling
from scorekeeper.ui.wiring import orders
from scorekeeper.ui.wiring.menu import menu_button
from scorekeeper.ui.wiring.visit import Visit, lines_of
from scorekeeper.words.figures import day, dotted, plain, series, shortened, signed, spoken
from scorekeeper.words.locale import _
from scorekeeper.words.matches import entry_name, headline, scores, total_label
from scorekeeper.words.rounds import rounds_of

PAGE = 15
WIDEST = 760
MARGIN = 42


class SheetPage(Frozen):
    """Counted back from the latest."""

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
    cells: tuple[Cell, ...]
    remark: str


@component
def Sheet(device: Device, visit: Visit) -> ft.Control:
    match, where = visit.match, device.where
    from_history = where.address.base.startswith("/match")
    foot = None
    if from_history:
        foot = (
            (_("Resume"), partial(orders.resume, device, match.id))
            if visit.snapshot.entering
            else (_("Result"), partial(where.to))
        )
    undo = icon_button(
        ft.Icons.UNDO, _("Undo"), partial(orders.undo, device, match.id) if orders.can_undo(visit.snapshot) else None
    )
    top = header(
        _("Score sheet"),
        dotted(_("In play") if visit.snapshot.entering else headline(match), day(match.began) if match.began else ""),
        partial(where.go, "/history") if from_history else where.to,
        *([undo, menu_button(device, match.id)] if visit.may_score else []),
    )
    page = device.memory.recall(SheetPage, match.id) or SheetPage(number=0)
    on_open = Call(_open_line, device) if visit.may_score else None
    return sheet(
        match, top, page.number, lambda number: device.memory.keep(SheetPage(number=number), match.id), on_open, foot
    )


def _open_line(device: Device, number: int) -> None:
    device.where.to(f"entry/{number + 1}")


def sheet(
    match: Match,
    top: ft.Control,
    page: int,
    turn_to: Callable[[int], object],
    on_open: Call | None,
    foot: tuple[str, Action] | None,
) -> ft.Control:
    lines, rounds = lines_of(match), rounds_of(match.game)
    page = min(page, max(0, len(lines) - 1) // PAGE)
    end = len(lines) - page * PAGE
    start, width = max(0, end - PAGE), min(display().size.width - 2 * GUTTER, WIDEST)
    rows: list[ft.Control] = []
    for number, (back, index) in enumerate(lines[start:end], start):
        if match.earlier and (index == 0 or number == start):
            rows.append(_Names(match.part(back), width, False))
        rows.append(_Line(_line_of(match.part(back), index), Call(on_open, number) if on_open else None))
    notes = [
        *(
            rounds.struck(number, scores(part.names, points))
            for part in match.parts
            for number, points in part.struck[-5:]
        ),
        match.note,
    ]
    legend = [panel_for(match.game).legend(), _("Tap a row to change or delete it.") if on_open else ""]
    body = [
        pager(page, start > 0, turn_to, (_("Later"), _("Earlier"))),
        *(rows or [empty_state(rounds.none_yet(), _("What is saved appears here."))]),
        *(apart(text(words, 13, theme.ACCENT, margin=4)) for words in notes if words),
        text("\n".join(filter(None, legend)), 13, theme.MUTED, margin=4) if rows else None,
        card(Chart(race_of(match), width - 28, 190)) if match.standings.played > 1 else None,
    ]
    action = button(*foot, "main", height=48) if foot else None
    return framed(column([top, _Names(match, width, True)], 0), scrolling(body, 3, key=f"page {page}"), action, WIDEST)


@memoised
def _Names(match: Match, width: float, with_totals: bool) -> ft.Control:
    short = shortened(match.names, max(5, int((width - MARGIN) / match.seats / 8.4)))
    cells = []
    for seat, total in enumerate(match.standings.totals):
        name = line(short[seat], 13, theme.SEATS[match.colours[seat]], bold=True, grow=1, text_align=CENTRED)
        figure = (
            line(plain(total), 20 if abs(total) < 1000 else 14, bold=True, grow=1, text_align=CENTRED)
            if with_totals
            else None
        )
        label = total_label(match.names[seat], total) if with_totals else match.names[seat]
        cells.append(named(label, column([name, figure], 0), expand=True))
    return row(
        [ft.Container(width=MARGIN), *cells, ft.Container(width=1)],
        2,
        margin=ft.Margin.only(top=0 if with_totals else 6),
    )


def _line_of(part: Match, index: int) -> SheetLine:
    entry, standings, panel = part.entries[index], part.standings, panel_for(part.game)
    cards = entry.cards if isinstance(entry, CardRound) else None
    cells = tuple(
        Cell(
            name,
            standings.running[index][seat] if index < standings.counted else None,
            standings.scores[index][seat],
            panel.pile(cards, part.rules, seat) if cards else "",
            bool(cards) and panel.is_stung(cards, part.rules, seat),
        )
        for seat, name in enumerate(part.names)
    )
    number, dealer = part.numbers[index].get("round"), None
    if number and not isinstance(entry, FinalTotals):
        dealer = (part.rules.first_dealer + number - part.played_before - 1) % part.seats
    remark = dotted(*_remarks(part, index))
    figures = scores(part.names, (f"{cell.points} {cell.pile}".strip() for cell in cells))
    said = _("{line}: {figures}", line=entry_name(part, index), figures=figures)
    label = spoken(said, "" if dealer is None else panel.begins(part.names[dealer]), remark)
    short = "" if dealer is None else shortened(part.names, 5)[dealer]
    return SheetLine(label, str(number or "±"), short, cells, remark)


def _remarks(part: Match, index: int) -> list[str]:
    entry, first = part.entries[index], part.original(index)
    if isinstance(entry, CarriedOver | FinalTotals):
        remarks = [entry_name(part, index)]
    elif isinstance(entry, Adjustment):
        remarks = [entry.note or _("Adjustment")]
    else:
        remarks = [_("Tie-break") if entry.tiebreak else "", "" if isinstance(entry, CardRound) else _("Points only")]
    if part.is_impossible(entry):
        remarks.append(rounds_of(part.game).impossible())
    if first and (changes := _changes(part, first, entry)):
        remarks.append(_("Changed: {changes}", changes=changes))
    return [*remarks, "" if index < part.standings.counted else _("Not counted")]


def _changes(part: Match, first: Entry, entry: Entry) -> str:
    game, names = part.game, shortened(part.names)
    if isinstance(first, CardRound) and isinstance(entry, CardRound):
        edits = edits_between(*(game.new_draft(part.seats, round.cards) for round in (first, entry)))
        return series(filter(None, (panel_for(game).describe(edit, names) for edit in edits)))
    moved = zip(names, *(score_entry(game, version, part.rules) for version in (first, entry)), strict=True)
    return series(
        _("{name} from {old} to {new}", name=name, old=plain(old), new=plain(new))
        for name, old, new in moved
        if old != new
    )


@memoised
def _Line(shown: SheetLine, on_open: Action | None) -> ft.Control:
    counts, style = shown.cells[0].running is not None, ft.TextStyle(height=1.25, letter_spacing=0)
    dealer = [span(f"\n{shown.dealer}", theme.MUTED, size=11, grow=1)]
    margin = text(shown.number, fitted(13, 1), theme.MUTED, bold=True, spans=dealer, style=style, no_wrap=True)
    cells: list[ft.Control] = [
        ft.Semantics(content=ft.Container(margin, width=MARGIN, padding=ft.Padding(6, 6, 0, 0)), exclude_semantics=True)
    ]
    for cell in shown.cells:
        spans = [
            span(f"\n{signed(cell.points)}", theme.INK, size=12),
            span(f"\n{cell.pile}" if cell.pile else "", theme.MUTED, size=11),
        ]
        if cell.running is None:
            running, label = "–", _("{name}, not counted", name=cell.name)
        else:
            running, label = plain(cell.running), _("{name}, running total {total}", name=cell.name, total=cell.running)
        figures = text(
            running, fitted(18 if len(running) < 5 else 13), bold=True, spans=spans, text_align=CENTRED, style=style
        )
        box = ft.Container(
            figures, bgcolor=theme.HURT if cell.is_stung else None, border_radius=9, padding=2, clip_behavior=UNCLIPPED
        )
        cells.append(named(label, box, expand=True))
    remark = text(shown.remark, 12, theme.ACCENT, margin=ft.Margin(6, 0, 6, 2)) if shown.remark else None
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
