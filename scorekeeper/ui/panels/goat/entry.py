"""Entering a round of Goat: the players' rows over one keypad, or over the fifteen scoring cards."""

from functools import partial
from math import ceil

import flet as ft

from scorekeeper.games.goat.draft import Court, GoatDraft, Holder, Piles
from scorekeeper.games.goat.rules import HEARTS, MOON, GoatRules, MoonChoice, set_aside
from scorekeeper.ui import theme
from scorekeeper.ui.desks import Desk
from scorekeeper.ui.device import Size
from scorekeeper.ui.hooks import component, memoised, use_kept
from scorekeeper.ui.panels.goat.cards import COURT_NAMES, CardValues, court_button
from scorekeeper.ui.panels.goat.pad import Pad
from scorekeeper.ui.panels.goat.rows import AsideRow, Held, PlayerRow
from scorekeeper.ui.panels.parts import (
    GAP,
    SAVE,
    HelpButton,
    NumberKey,
    grid,
    is_sideways,
    key_columns,
    number_key,
    save_button,
)
from scorekeeper.ui.widgets.basics import CENTRE, STRETCH, apart, column, icon_button, line, row, span, tappable
from scorekeeper.ui.widgets.frames import scrolling
from scorekeeper.words.sentences import count, listed, short

RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
RANK_NAMES = (*RANKS[:9], "Jack", "Queen", "King", "Ace")
SHORTEST_ROW = 46


@component
def GoatEntry(desk: Desk, size: Size) -> ft.Control:
    pad = use_kept(Pad)
    pad.serve(desk)
    match, rules, piles = desk.place.match, pad.rules, pad.piles
    sideways = is_sideways(size)
    rows_width = size.width * 0.52 if sideways else size.width
    keys_width = size.width - rows_width - 2 * GAP if sideways else size.width
    courts: tuple[Court, ...] = ("queen", "jack") if rules.jack else ("queen",)
    aside = set_aside(rules, match.seats)
    moon = rules.moon == "choice" and piles.shooter is not None

    columns = key_columns(keys_width, 6 if pad.by_card else 5 if sideways else 7)
    key_rows = ceil((HEARTS + 1 + (len(courts) if pad.by_card else 0)) / columns)
    key_height = 64 if size.height > 800 else 52 if (sideways or size.height > 660) and not pad.by_card else theme.TOUCH
    under = theme.TOUCH + key_rows * (key_height + GAP) + SAVE + 2 * GAP + moon * (theme.TOUCH + GAP)
    row_count = match.seats + bool(aside)
    room = size.height - (0 if sideways else under)
    height = max(SHORTEST_ROW, min(170, (room + GAP) // row_count - GAP))

    def held(holder: Holder) -> Held:
        return tuple((card, getattr(piles, card) == holder) for card in courts)

    points, totals = match.game.preview(desk.taps, rules), desk.totals
    rows = [
        PlayerRow(
            pad,
            seat,
            name,
            totals[seat],
            points[seat],
            None if desk.place.snapshot.draft.tiebreak else rules.target - totals[seat],
            held(seat),
            piles.hearts[seat],
            seat == pad.seat,
            height,
            rows_width,
        )
        for seat, name in enumerate(match.names)
    ]
    if aside:
        known = None not in piles.hearts and piles.left >= 0
        rows.append(AsideRow(pad, aside, held("aside"), piles.left if known else None, height))

    if pad.by_card:
        keys = _card_keys(pad, desk.taps, piles, courts, columns, key_height)
    else:
        keys = _Keypad(pad, piles.allowed(pad.seat), columns, key_height, keys_width)
    prompt = _Prompt(*_prompt(pad, desk.taps, piles, match.names), rules)
    bar = row([prompt, _WayButton(pad, pad.by_card), HelpButton(desk)], 0, height=theme.TOUCH)
    choice = _MoonChoice(pad, desk.taps.moon) if moon else None
    if sideways:
        side = column([scrolling([bar, choice, keys], GAP), save_button(desk)], GAP, width=keys_width)
        return row([scrolling(rows, GAP), side], 2 * GAP, expand=True, vertical_alignment=STRETCH)
    return column([scrolling(rows, GAP), bar, keys, choice, save_button(desk)], GAP, expand=True)


def _prompt(pad: Pad, draft: GoatDraft, piles: Piles, names: tuple[str, ...]) -> tuple[str, str]:
    """A question in bold, and a remark after it."""
    name = short(names[pad.seat])
    if piles.left < 0:
        return f"{name}’s hearts?", f"{HEARTS - piles.left} of {HEARTS} counted"
    if piles.shooter is not None and pad.rules.moon != "off":
        return "A moon!", f"{names[piles.shooter]} took them all"
    if pad.by_card:
        loose = [RANKS[rank] for rank, holder in enumerate(draft.heart_cards) if holder is None]
        return f"{name}’s pile:", f"nobody has the {listed(loose, 'or')} ♥" if 0 < len(loose) <= 3 else "tap each card"
    if None not in piles.hearts:
        return (
            (f"{name} has the rest.", "If not, fix another")
            if piles.tapped[pad.seat] is None
            else (f"{name}’s hearts:", "tap to change")
        )
    waiting = [seat for seat, hearts in enumerate(piles.hearts) if hearts is None and seat != pad.seat]
    rest = f"; {names[waiting[0]]} gets the rest" if len(waiting) == 1 and not piles.slack and len(name) < 6 else ""
    return f"{name}’s hearts?", f"{piles.left} left{rest}"


@memoised
def _Prompt(question: str, remark: str, rules: GoatRules) -> ft.Control:
    words = line(question, 13, bold=True, spans=[span(f" {remark}", theme.MUTED)])
    return column(
        [apart(words), CardValues(rules, 12)],
        2,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.START,
        expand=True,
    )


@memoised
def _WayButton(pad: Pad, by_card: bool) -> ft.Control:
    icon, label = (ft.Icons.DIALPAD, "Count hearts") if by_card else (ft.Icons.STYLE_OUTLINED, "Card by card")
    return icon_button(icon, label, pad.switch_way, theme.MUTED)


@memoised
def _Keypad(pad: Pad, allowed: range, columns: int, height: float, width: float) -> ft.Control:
    keys = [NumberKey(hearts, count(hearts, "heart"), hearts in allowed, pad.count) for hearts in range(HEARTS + 1)]
    return grid(keys, columns, height, width)


def _card_keys(
    pad: Pad, draft: GoatDraft, piles: Piles, courts: tuple[Court, ...], columns: int, height: float
) -> ft.Control:
    names = pad.desk.place.match.names
    keys = [
        _HeartCard(pad, rank, holder, holder == pad.seat, "" if holder is None else names[holder])
        for rank, holder in enumerate(draft.heart_cards)
    ]
    for card in courts:
        is_held = getattr(piles, card) == pad.seat
        keys.append(court_button(card, COURT_NAMES[card], is_held, partial(pad.give, card, pad.seat), expand=1))
    keys.append(number_key("No ♥", "No hearts", partial(pad.count, 0), 13))
    return grid(keys, columns, height)


@memoised
def _HeartCard(pad: Pad, rank: int, holder: int | None, is_mine: bool, owner: str) -> ft.Control:
    ink = theme.RED_ON_CHOSEN if is_mine else theme.RED if holder is None else theme.MUTED
    face = [line(f"{RANKS[rank]}♥", 15, ink, bold=True)]
    if holder is not None and not is_mine:
        face.append(line(owner, 10, theme.SEATS[holder]))
    return tappable(
        f"{RANK_NAMES[rank]} of hearts" + (f", taken by {owner}" if owner else ""),
        column(face, 0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        partial(pad.give_heart, rank),
        selected=is_mine,
        is_key=True,
        expand=1,
        alignment=CENTRE,
        bgcolor=theme.CHOSEN if is_mine else theme.CARD if holder is None else theme.WELL,
        border=ft.Border.all(1, theme.EDGE) if holder is None else None,
        border_radius=8,
    )


@memoised
def _MoonChoice(pad: Pad, chosen: MoonChoice | None) -> ft.Control:
    offers: dict[MoonChoice, str] = {"add": f"Others +{MOON}", "subtract": f"Shooter −{MOON}"}
    keys = [
        tappable(
            words,
            line(words, 15, theme.ON_CHOSEN if choice == chosen else theme.INK, bold=True),
            partial(pad.choose_moon, choice),
            selected=choice == chosen,
            expand=1,
            alignment=CENTRE,
            bgcolor=theme.CHOSEN if choice == chosen else theme.CARD,
            border=ft.Border.all(2, theme.ACCENT) if chosen is None else None,
        )
        for choice, words in offers.items()
    ]
    return grid(keys, 2, theme.TOUCH)
