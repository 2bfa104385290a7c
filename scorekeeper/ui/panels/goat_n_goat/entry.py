"""Goat 'n' Goat as it is played: mountains are claimed through the game, and penalties are counted at its finish."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.games.goat_n_goat import (
    COLOURS,
    NUMBERS,
    Claim,
    CountPenalties,
    Penalise,
    PutBack,
    TurnDeck,
    height,
    passes,
)
from scorekeeper.match.draft import Draft, is_blank
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels.entering import Desk, Entering, Hand, Room, enter_for, save, save_button, show_keys, use_row
from scorekeeper.ui.panels.goat_n_goat.mountains import ASPECT, Range, drawn, mountain_name, pile_name
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    CENTRED,
    STRETCH,
    apart,
    button,
    column,
    cover,
    fitted,
    icon_button,
    line,
    row,
    squeezed,
    tappable,
    text,
)
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.keys import GAP, SAVE, grid, is_sideways, key, key_columns
from scorekeeper.words.figures import plain, shortened, spoken
from scorekeeper.words.locale import _, np_, p_
from scorekeeper.words.matches import total_label
from scorekeeper.words.rounds import rounds_of

COUNTING, PUTTING_BACK = "counting", "putting back"
NEWS = 16
PENALTY_KEYS = 14


def _uncounted(counted: tuple[bool, ...], start: int) -> int:
    order = [(start + step) % len(counted) for step in range(len(counted))]
    return next((seat for seat in order if not counted[seat]), start)


def _highlight(desk: Desk, seat: int) -> None:
    desk.press(lambda now: (None, Hand(seat=seat, keys=COUNTING if now.hand.keys == COUNTING else "")))


def _claim(desk: Desk, mountain: str) -> None:
    desk.press(lambda now: (Claim(now.seat, mountain), now.with_hand(keys="")))


def _put_back(desk: Desk, mountain: str) -> None:
    desk.press(lambda now: (PutBack(now.seat, mountain), now.with_hand(keys="")))


def _penalise(desk: Desk, by: int) -> None:
    def press(now: Entering) -> tuple[object, Hand]:
        is_final = now.hand.keys == COUNTING or now.is_correction
        cards = (now.entered.penalties[now.seat] or 0) + by
        return CountPenalties(now.seat, cards) if is_final else Penalise(now.seat, by), now.hand

    desk.press(press)


def _count(desk: Desk, cards: int | None) -> None:
    """None confirms the count that is there. After the highest key the highlight stays, since more may be added."""

    def press(now: Entering) -> tuple[object, Hand]:
        tap = CountPenalties(now.seat, now.entered.penalties[now.seat] or 0 if cards is None else cards)
        following = _uncounted(now.match.game.tap(now.entered, tap).counted, now.seat)
        return tap, now.with_hand(seat=now.seat if cards == PENALTY_KEYS - 1 else following)

    desk.press(press)


def _turn_deck(desk: Desk, deck_pass: int) -> None:
    desk.press(lambda now: (TurnDeck(deck_pass), now.hand))


def _finish(desk: Desk) -> None:
    desk.press(lambda now: (None, Hand(seat=_uncounted(now.entered.counted, 0), keys=COUNTING)))


@dataclass(frozen=True)
class _Pile:
    name: str
    short_name: str
    colour: int
    total: int
    points: int | None
    held: tuple[str, ...]
    penalties: int | None
    shows_total: bool


@component
def MountainEntry(now: Entering, desk: Desk, size: Size) -> ft.Control:
    match, entered, room = now.match, now.entered, Room.within(size)
    is_counting = now.hand.keys == COUNTING
    key_rows = 2 if is_counting else 3
    around = NEWS + theme.TOUCH + SAVE + 2 * GAP
    spare = size.height - around - (0 if is_sideways(size) else match.seats * 66)
    key_height = max(theme.TOUCH, min(room.keys / 6, 80, spare // key_rows - GAP))
    row_size = Size(room.rows, room.row_height(match.seats, around + key_rows * (key_height + GAP), 170))
    short, rows = shortened(match.names, 9 if room.rows < 420 else 20), []
    shows_total = any(now.totals) or match.game.length(match.rules) != 1
    for seat, name in enumerate(match.names):
        held, penalties = entered.mountains[seat], entered.penalties[seat]
        pile = _Pile(
            name, short[seat], match.colours[seat], now.totals[seat], now.points[seat], held, penalties, shows_total
        )
        rows.append(Call(_PlayerRow, desk, seat, pile, seat == now.seat, now.may_enter(seat), is_counting, row_size))
        if seat == now.seat and now.hand.keys == PUTTING_BACK and held:
            rows.append(Call(_put_back_strip, desk, held))
    stepper = Call(_stepper, desk, now.short_names[now.seat], entered.penalties[now.seat], is_counting, room.keys)
    news = Call(_news, now.remark or _hint(now), bool(now.remark), room.keys)
    if is_counting:
        keys = [news, stepper, Call(_penalty_keys, desk, key_height, room.keys)]
    else:
        keys = [news, Call(_mountain_keys, desk, key_height, room.keys), stepper]
    return room.use_filled(rows, keys, _foot(now, desk, room.keys))


def _hint(now: Entering) -> str:
    if now.hand.keys == COUNTING and now.entered.penalties[now.seat] is not None and False in now.entered.counted:
        return p_("goat-n-goat", "Tap the tick if that count is right, or change it.")
    if now.hand.keys == COUNTING:
        return p_("goat-n-goat", "Count face-down goats. Some editions add cards left in hand.")
    if now.match.played and not now.is_correction and is_blank(Draft(now.entered), now.match):
        return rounds_of(now.match.game).saved(now.match.played)
    if now.entered.mountains[now.seat]:
        return p_(
            "goat-n-goat", "Tap {name}’s next mountain, or their pile to put one back", name=now.short_names[now.seat]
        )
    return p_("goat-n-goat", "Tap the mountain that {name} claims", name=now.short_names[now.seat])


def _foot(now: Entering, desk: Desk, width: float) -> Call:
    """Save is on the other side from Finish, so that a double tap on one is not a tap on the other."""
    half, on_save = (width - GAP) / 2, None if now.missing else Call(save, desk)
    if now.is_correction:
        return Call(save_button, _("Save change"), now.missing or _("Save change"), on_save, width)
    if now.hand.keys == COUNTING:
        return Call(_save_foot, rounds_of(now.match.game).save(), on_save, _outcome(now), half)
    return Call(_play_foot, desk, now.entered.deck_pass if passes(now.match.seats) > 1 else None, half)


def _outcome(now: Entering) -> str:
    if len(now.winners) == 1:
        return _("Saving ends the match, and {name} wins", name=now.short_names[now.winners[0]])
    return now.missing or (
        _("Saving ends the match in a tie") if now.winners else p_("goat-n-goat", "Everyone is counted")
    )


def _save_foot(name: str, on_save: Action | None, outcome: str, half: float) -> ft.Control:
    said = ft.Semantics(
        content=text(outcome, fitted(12, 1), theme.MUTED), container=True, live_region=True, expand=True
    )
    return row([save_button(name, name, on_save, half), said], 8)


def _play_foot(desk: Desk, deck_pass: int | None, half: float) -> ft.Control:
    if deck_pass == 1:
        words, on_tap = p_("goat-n-goat", "Deck reshuffled"), Call(_turn_deck, desk, 2)
    else:  # Undo takes a reshuffle back: a button that did would change its meaning under the finger.
        words = p_("goat-n-goat", "Deck: last pass") if deck_pass else p_("goat-n-goat", "Deck: one pass only")
        on_tap = None
    deck = button(words, on_tap, room=half, width=half, height=SAVE, is_key=True)
    finish = button(
        p_("goat-n-goat", "Finish game"), Call(_finish, desk), "main", room=half, width=half, height=SAVE, is_key=True
    )
    return row([deck, finish], GAP)


def _news(words: str, is_remark: bool, width: float) -> ft.Control:
    said = squeezed(words, 12, width, theme.ACCENT if is_remark else theme.MUTED, bold=is_remark, height=NEWS)
    return ft.Semantics(content=said, container=True, live_region=is_remark)


@component
def _PlayerRow(
    desk: Desk, seat: int, pile: _Pile, is_lit: bool, may_enter: bool, is_counting: bool, size: Size
) -> ft.Control:
    return use_row(
        spoken(total_label(pile.name, pile.total, pile.points), pile_name(pile.held, pile.penalties)),
        (pile.colour, size.height, is_lit),
        Call(_pile, pile, is_counting, size),
        Call(enter_for, pile.name, Call(_highlight, desk, seat) if may_enter else None, is_lit),
        Call(_opener, desk, len(pile.held), size) if is_lit and pile.held and not is_counting else None,
    )


def _peaks_at(size: Size) -> tuple[float, float, Size]:
    """The left and top of a row's mountains, and their room: under the name, or beside it in a low row."""
    left, top = (17, size.height * 0.36) if size.height >= 64 else (98, 0)
    return left, top, Size(size.width - left - _large(size) * 2 - 14, min(64, size.height - top - 10))


def _large(size: Size) -> float:
    return min(40, 12 + size.height * 0.26)


def _opener(desk: Desk, mountains: int, size: Size) -> ft.Control:
    """A mountain is too small to tap in the row, so the range opens out below it."""
    left, top, peaks = _peaks_at(size)
    opener = cover(p_("goat-n-goat", "Put back a mountain"), Call(show_keys, desk, PUTTING_BACK))
    width = max(theme.TOUCH, min(peaks.width, mountains * (peaks.height * ASPECT + 2)))
    return ft.Stack([opener], left=left, width=width, bottom=0, height=max(theme.TOUCH, size.height - top))


def _pile(pile: _Pile, is_counting: bool, size: Size) -> ft.Control:
    (left, top, peaks), large = _peaks_at(size), _large(size)
    is_tall = top > 0
    name = line(pile.short_name, min(20, large * 0.55), bold=True, grow=1, width=None if is_tall else 78)
    is_unknown = is_counting and pile.penalties is None
    figures = [
        line(
            "?" if is_unknown else plain(pile.points or 0), large * (0.8 if pile.shows_total else 1), bold=True, grow=1
        ),
        line(_("total {total}", total=plain(pile.total + (pile.points or 0))), 11, theme.MUTED, grow=1)
        if pile.shows_total
        else None,
    ]
    score = column(figures, 0, alignment=ft.MainAxisAlignment.CENTER, horizontal_alignment=ft.CrossAxisAlignment.END)
    shown: ft.Control
    if is_counting:
        shown = squeezed(_sum(pile), 14, peaks.width, theme.MUTED)
    else:
        shown = Range(pile.held, pile.penalties, False, peaks)
    face = ft.Stack(
        [
            ft.Container(name, left=17, top=0, height=top + 8 if is_tall else size.height, alignment=CENTRE),
            ft.Container(shown, left=left, top=top, bottom=2, width=peaks.width, alignment=ft.Alignment.CENTER_LEFT),
            ft.Container(score, top=0, bottom=0, right=12),
        ]
    )
    return ft.Semantics(content=face, exclude_semantics=True)


def _sum(pile: _Pile) -> str:
    if pile.penalties is None:
        return p_("goat-n-goat", "{points} in mountains, less ?", points=height(pile.held))
    return p_("goat-n-goat", "{points} in mountains, less {cards}", points=height(pile.held), cards=pile.penalties)


def _put_back_strip(desk: Desk, held: tuple[str, ...]) -> ft.Control:
    keys = [
        tappable(
            p_("goat-n-goat", "Remove {mountain}", mountain=mountain_name(mountain)),
            ft.Stack([drawn(mountain, 38), ft.Icon(ft.Icons.CANCEL, size=16, color=theme.RED, top=0, right=0)]),
            Call(_put_back, desk, mountain),
            padding=3,
        )
        for mountain in held
    ]
    keep = icon_button(ft.Icons.EXPAND_LESS, p_("goat-n-goat", "Keep them all"), Call(show_keys, desk, ""))
    strip = row([*keys, keep], 0, wrap=True, run_spacing=0)
    return ft.Container(strip, bgcolor=theme.LIT, border_radius=14, padding=ft.Padding.symmetric(horizontal=8))


def _mountain_keys(desk: Desk, key_height: float, width: float) -> ft.Control:
    size = min(key_height - 6, (width / len(NUMBERS) - GAP - 3) / ASPECT)
    keys = [
        tappable(
            mountain_name(mountain),
            drawn(mountain, size),
            Call(_claim, desk, mountain),
            is_key=True,
            expand=1,
            alignment=CENTRE,
            bgcolor=theme.CARD,
        )
        for mountain in (f"{colour}{number}" for colour in COLOURS for number in NUMBERS)
    ]
    return grid(keys, key_columns(width, len(NUMBERS)), key_height, width)


def _penalty_keys(desk: Desk, key_height: float, width: float) -> ft.Control:
    keys = [
        key(str(n), np_("goat-n-goat", "{count} penalty card", "{count} penalty cards", n), Call(_count, desk, n))
        for n in range(PENALTY_KEYS)
    ]
    return grid(keys, key_columns(width, 7), key_height, width)


def _stepper(desk: Desk, name: str, penalties: int | None, is_counting: bool, width: float) -> ft.Control:
    if penalties is None:
        label = p_("goat-n-goat", "Penalty cards for {name}: not counted", name=name)
    else:
        label = p_("goat-n-goat", "Penalty cards for {name}: {count}", name=name, count=penalties)
    shown = line(
        "?" if penalties is None else str(penalties), 18, bold=True, text_align=CENTRED, semantics_label=label, width=32
    )
    keys = [
        key("−", p_("goat-n-goat", "One penalty card fewer"), Call(_penalise, desk, -1) if penalties else None),
        apart(ft.Container(shown, alignment=CENTRE)),
        key("+", p_("goat-n-goat", "One more penalty card"), Call(_penalise, desk, 1)),
        key("+5", p_("goat-n-goat", "Five more penalty cards"), Call(_penalise, desk, 5), 17),
    ]
    if is_counting:
        on_tap = None if penalties is None else Call(_count, desk, None)
        tick = ft.Icon(ft.Icons.CHECK, color=theme.INK if on_tap else theme.FADED)
        fill, right = theme.KEY if on_tap else theme.WELL, p_("goat-n-goat", "That count is right")
        keys.append(tappable(right, tick, on_tap, bgcolor=fill, alignment=CENTRE, expand=1, is_key=True))
    steps = row(
        keys, GAP, width=(len(keys) - 1) * (theme.TOUCH + GAP) + 32, height=theme.TOUCH, vertical_alignment=STRETCH
    )
    words = text(
        p_("goat-n-goat", "{name}’s penalty cards", name=name),
        fitted(13 if len(name) < 6 and not is_counting else 11.5, 1),
        bold=True,
        expand=True,
    )
    back = icon_button(
        ft.Icons.LANDSCAPE_OUTLINED, p_("goat-n-goat", "Back to the mountains"), Call(show_keys, desk, "")
    )
    return row([back if is_counting else None, words, steps], GAP, width=width)
