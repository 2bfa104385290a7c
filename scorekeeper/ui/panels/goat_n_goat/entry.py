"""Entering a game of Goat 'n' Goat: choose a player, then tap their mountains and count their penalties."""

from functools import partial

import flet as ft

from scorekeeper.games.goat_n_goat import NUMBERS, Claim, MountainDraft, Penalise, PutBack, TurnDeck, height, passes
from scorekeeper.ui import theme
from scorekeeper.ui.desks import Desk
from scorekeeper.ui.device import Action, Size
from scorekeeper.ui.hooks import component, memoised, use_kept
from scorekeeper.ui.panels.parts import (
    GAP,
    SAVE,
    HelpButton,
    grid,
    is_sideways,
    key_columns,
    number_key,
    save_button,
    total_label,
)
from scorekeeper.ui.widgets.basics import CENTRE, STRETCH, button, column, line, row, span, tappable
from scorekeeper.ui.widgets.frames import scrolling
from scorekeeper.words.sentences import plain, short, signed

COLOURS = {"R": ("Red", "▲", theme.RED), "B": ("Blue", "●", theme.BLUE), "G": ("Green", "■", theme.GREEN)}


def marked(mountain: str) -> str:
    """A mountain by its colour's shape and its number."""
    return f"{COLOURS[mountain[0]][1]}{mountain[1]}"


def _spoken(mountain: str) -> str:
    return f"{COLOURS[mountain[0]][0]} {mountain[1]}"


class _Pad:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.seat = 0

    def choose(self, seat: int) -> None:
        self.desk.tap(lambda _: None, lambda: setattr(self, "seat", seat))

    def claim(self, mountain: str) -> None:
        self.desk.tap(lambda _: Claim(self.seat, mountain))

    def put_back(self, mountain: str) -> None:
        self.desk.tap(lambda _: PutBack(self.seat, mountain))

    def penalise(self, by: int) -> None:
        self.desk.tap(lambda _: Penalise(self.seat, by))

    def turn_deck(self) -> None:
        self.desk.tap(lambda draft: TurnDeck(draft.deck_pass % 2 + 1))


@component
def MountainEntry(desk: Desk, size: Size) -> ft.Control:
    pad = use_kept(lambda: _Pad(desk), desk)
    match = desk.place.match
    draft: MountainDraft = desk.taps
    seat, points = pad.seat, match.game.preview(draft, match.rules)
    held, penalties = draft.mountains[seat], draft.penalties[seat]
    sideways = is_sideways(size)
    keys_width = size.width * 0.56 if sideways else size.width
    key_height = max(theme.TOUCH, min(150, (size.height - (66 if sideways else 390)) // 3))
    tab_height = 92 if size.height > 760 else 64
    target = match.game.target(match.rules)
    shows_totals = bool(match.entries) or match.game.length(match.rules) != 1
    tabs = [
        _Tab(pad, other, name, desk.totals[other], points[other], other == seat, shows_totals, tab_height)
        for other, name in enumerate(match.names)
    ]
    colours = [
        _Range(pad, colour, tuple(held.count(f"{colour}{n}") for n in NUMBERS), keys_width, key_height)
        for colour in COLOURS
    ]
    tally = [
        _Claimed(pad, match.names[seat], held, penalties is None),
        _Penalties(pad, penalties),
        _sum(short(match.names[seat]), held, penalties, target - desk.totals[seat] if target else None),
    ]
    bar = row([_DeckPass(pad, draft.deck_pass, passes(match.seats)), HelpButton(desk)], 0)
    order = [(seat + step) % match.seats for step in range(1, match.seats)]
    waiting = next((other for other in order if draft.penalties[other] is None), None)
    if waiting is None:
        foot = save_button(desk)
    else:
        foot = button(f"Next: {match.names[waiting]}", partial(pad.choose, waiting), "main", height=SAVE)
    players = grid(tabs, match.seats, tab_height)
    if sideways:
        side = column([scrolling([players, *tally, bar], GAP), foot], GAP, expand=True)
        keys = column([scrolling(colours, GAP)], width=keys_width)
        return row([keys, side], 2 * GAP, expand=True, vertical_alignment=STRETCH)
    return column([players, scrolling([*colours, *tally, bar], GAP), foot], GAP, expand=True)


@memoised
def _Tab(
    pad: _Pad, seat: int, name: str, total: int, points: int | None, chosen: bool, shows_total: bool, height: float
) -> ft.Control:
    scale = height / 64
    score = "–" if points is None else signed(points) if shows_total else plain(points)
    lines = [
        line(name, 13 * scale, theme.INK if chosen else theme.MUTED, bold=chosen, grow=1),
        line(score, 20 * scale, theme.MUTED if points is None else theme.INK, bold=True, grow=1),
        line(f"total {plain(total)}", 11 * scale, theme.MUTED, grow=1) if shows_total else None,
    ]
    return tappable(
        total_label(name, total, points) + (". Not entered yet" if points is None else ""),
        column(lines, 0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        partial(pad.choose, seat),
        selected=chosen,
        expand=1,
        alignment=CENTRE,
        bgcolor=theme.CARD,
        border=ft.Border.all(2, theme.ACCENT if chosen else theme.CARD),
    )


@memoised
def _Range(pad: _Pad, colour: str, times: tuple[int, ...], width: float, height: float) -> ft.Control:
    name, shape, ink = COLOURS[colour]
    keys = [_Mountain(pad, f"{colour}{number}", held, height) for number, held in zip(NUMBERS, times, strict=True)]
    return column(
        [line(f"{shape} {name}", 12, ink, bold=True), grid(keys, key_columns(width, len(keys)), height, width)], 2
    )


@memoised
def _Mountain(pad: _Pad, mountain: str, times: int, height: float) -> ft.Control:
    colour = COLOURS[mountain[0]][2]
    ink = theme.FELT if times else colour
    more = [span(f"×{times}", ink, bold=True, size=11)] if times > 1 else None
    return tappable(
        f"{_spoken(mountain)} mountain" + (f", {times} held" if times else ""),
        line(mountain[1], 28 if height > 80 else 19, ink, bold=True, spans=more),
        partial(pad.claim, mountain),
        is_key=True,
        expand=1,
        alignment=CENTRE,
        bgcolor=colour if times else theme.CARD,
    )


@memoised
def _Claimed(pad: _Pad, name: str, held: tuple[str, ...], is_blank: bool) -> ft.Control:
    def pill(words: str, label: str, on_tap: Action, colour: str, icon: ft.IconData) -> ft.Control:
        padding = ft.Padding.symmetric(vertical=12, horizontal=9)
        face = row([line(words, 15, colour, bold=True), ft.Icon(icon, size=18, color=theme.MUTED)], 4, tight=True)
        return tappable(label, face, on_tap, padding=padding, border=ft.Border.all(1, theme.EDGE), border_radius=22)

    pills = [
        pill(marked(m), f"Remove {_spoken(m)}", partial(pad.put_back, m), COLOURS[m[0]][2], ft.Icons.CANCEL)
        for m in held
    ]
    if is_blank:
        pills = [
            pill(
                "No mountains, no penalties",
                f"Nothing for {name}",
                partial(pad.penalise, 0),
                theme.MUTED,
                ft.Icons.CHECK,
            )
        ]
    elif not held:
        return ft.Container(line("No mountains", 14, theme.MUTED), height=theme.TOUCH + GAP, alignment=CENTRE)
    return ft.Container(row(pills, GAP, wrap=True, run_spacing=GAP), padding=ft.Padding.only(top=GAP))


@memoised
def _Penalties(pad: _Pad, penalties: int | None) -> ft.Control:
    shown = line("?" if penalties is None else str(penalties), 22, bold=True, text_align=ft.TextAlign.CENTER)
    shown.semantics_label = f"Penalty cards: {'not entered' if penalties is None else penalties}"
    keys = [
        number_key("−", "One penalty card fewer", partial(pad.penalise, -1) if penalties else None),
        ft.Semantics(content=ft.Container(shown, alignment=CENTRE), container=True, expand=1),
        number_key("+", "One more penalty card", partial(pad.penalise, 1)),
        number_key("+5", "Five more penalty cards", partial(pad.penalise, 5)),
    ]
    stepper = row(keys, GAP, width=4 * theme.TOUCH + 3 * GAP, height=theme.TOUCH, vertical_alignment=STRETCH)
    return row([line("Penalties", 14, expand=True), stepper], 0)


def _sum(name: str, held: tuple[str, ...], penalties: int | None, to_go: int | None) -> ft.Control:
    if penalties is None:
        words, spans = f"{name} is not entered yet", []
    else:
        words = f"{height(held)} in mountains − {penalties} {'penalty' if penalties == 1 else 'penalties'} = "
        spans = [span(plain(height(held) - penalties), theme.INK, bold=True)]
    if to_go is not None and to_go > 0:
        spans.append(span(f" · {to_go} to go", theme.MUTED))
    said = line(words, 14, theme.MUTED, spans=spans, text_align=ft.TextAlign.CENTER, margin=ft.Margin.only(top=GAP))
    return ft.Semantics(content=said, container=True)


@memoised
def _DeckPass(pad: _Pad, deck_pass: int, of: int) -> ft.Control:
    if of == 1:
        return line("Deck: one pass only", 14, theme.MUTED, expand=True)
    words = f"Deck: {'first' if deck_pass == 1 else 'second'} pass of {of}"
    face = row([ft.Icon(ft.Icons.AUTORENEW, size=18, color=theme.MUTED), line(words, 14, theme.MUTED, expand=True)], 6)
    return tappable(words, face, pad.turn_deck, height=theme.TOUCH, expand=1)
