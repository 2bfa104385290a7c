"""Goat 'n' Goat as it is played: mountains are claimed through the game, and penalties are counted at its finish."""

import flet as ft

from scorekeeper.games.goat_n_goat import COLOURS, NUMBERS, Claim, CountPenalties, Penalise, PutBack, TurnDeck, passes
from scorekeeper.i18n.locale import _, np_, p_
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels.entering import Cursor, Entering, EntryController, PanelLayout, save, shared_out, show_keys
from scorekeeper.ui.panels.goat_n_goat.mountains import ASPECT, drawn, mountain_name
from scorekeeper.ui.panels.goat_n_goat.rows import player_rows
from scorekeeper.ui.panels.prompts import PROMPT, Foot, Prompt, Question, recap, save_button, saving, sending
from scorekeeper.ui.panels.rows import TOTALS, totals_strip
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    CENTRED,
    STRETCH,
    apart,
    button,
    icon_button,
    line,
    row,
    squeezed,
    tappable,
)
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.keys import GAP, SAVE, grid, key, key_columns

COUNTING, PUTTING_BACK = "counting", "putting back"
PENALTY_KEYS = 14


def _uncounted(counted: tuple[bool, ...], start: int) -> int:
    order = [(start + step) % len(counted) for step in range(len(counted))]
    return next((seat for seat in order if not counted[seat]), start)


def _highlight(controller: EntryController, seat: int) -> None:
    controller.press(lambda now: (None, Cursor(seat=seat, keys=COUNTING if now.cursor.keys == COUNTING else "")))


def _claim(controller: EntryController, mountain: str) -> None:
    controller.press(lambda now: (Claim(now.seat, mountain), now.with_cursor(keys="")))


def _put_back(controller: EntryController, mountain: str) -> None:
    """Its key then rests until the next tap, or a double tap would claim it again."""
    controller.press(lambda now: (PutBack(now.seat, mountain), now.with_cursor(keys=mountain)))


def _penalise(controller: EntryController, by: int) -> None:
    def press(now: Entering) -> tuple[object, Cursor]:
        is_final = now.cursor.keys == COUNTING or now.is_correction
        cards = (now.entered.penalties[now.seat] or 0) + by
        return CountPenalties(now.seat, cards) if is_final else Penalise(now.seat, by), now.cursor

    controller.press(press)


def _count(controller: EntryController, cards: int | None) -> None:
    """None confirms the count that is there. After the highest key the highlight stays, since more may be added."""

    def press(now: Entering) -> tuple[object, Cursor]:
        tap = CountPenalties(now.seat, now.entered.penalties[now.seat] or 0 if cards is None else cards)
        following = _uncounted(now.match.game.tap(now.entered, tap).counted, now.seat)
        return tap, now.with_cursor(seat=now.seat if cards == PENALTY_KEYS - 1 else following)

    controller.press(press)


def _turn_deck(controller: EntryController, deck_pass: int) -> None:
    controller.press(lambda now: (TurnDeck(deck_pass), now.cursor))


def _finish(controller: EntryController) -> None:
    controller.press(lambda now: (None, Cursor(seat=_uncounted(now.entered.counted, 0), keys=COUNTING)))


@component
def MountainEntry(now: Entering, controller: EntryController, size: Size) -> ft.Control:
    """Every set of keys takes the same room, so that nothing moves from the first mountain to Save."""
    entered = now.entered
    room = PanelLayout.within(size)
    keys_shown = now.cursor.keys
    key_rows, others = (
        -(-len(COLOURS) * len(NUMBERS) // key_columns(room.keys, len(NUMBERS))),
        PROMPT + GAP + theme.TOUCH,
    )
    key_height = room.key_height(key_rows, now.match.seats, others)
    pad, height = Size(room.keys, key_rows * (key_height + GAP) - GAP), room.for_rows(key_rows, key_height, others)
    row_height, gap = shared_out(height - TOTALS - 5, 1) if now.sends_pile else shared_out(height, now.match.seats)
    opening = Call(show_keys, controller, PUTTING_BACK) if keys_shown not in (COUNTING, PUTTING_BACK) else None
    rows = player_rows(now, Call(_highlight, controller), opening, keys_shown == COUNTING, Size(room.rows, row_height))
    if now.sends_pile:
        rows = [totals_strip(now, room.rows), rows[now.seat]]
    if keys_shown == COUNTING:
        keys = Call(_penalty_keys, controller, pad)
    else:
        held = entered.mountains[now.seat] if keys_shown == PUTTING_BACK else None
        keys = Call(_mountain_keys, controller, held, keys_shown, Size(room.keys, key_height))
    stepper = Call(_stepper, controller, now.short_names[now.seat], entered.penalties[now.seat], keys_shown, room.keys)
    news = "" if now.sends_pile else recap(now)
    prompt = Call(Prompt, _question(now), now.remark, news, None, None, room.keys, PROMPT, now.is_problem)
    return room.use_filled(rows, gap, [prompt, keys, stepper], _foot(now, controller, room.keys))


def _question(now: Entering) -> Question:
    name, entered = now.short_names[now.seat], now.entered
    if now.cursor.keys == COUNTING:
        hint = p_("goat-n-goat", "Face-down goats; in some editions, cards left in hand too")
        if entered.penalties[now.seat] is not None and not entered.counted[now.seat]:
            hint = p_("goat-n-goat", "Tap the tick if that count is right, or change it.")
        return Question(p_("goat-n-goat", "{name}’s penalty cards?", name=name), hint)
    if now.cursor.keys == PUTTING_BACK:
        return Question(p_("goat-n-goat", "Which does {name} put back?", name=name), is_trouble=True)
    hint = p_("goat-n-goat", "Tap their pile to put one back") if entered.mountains[now.seat] else ""
    return Question(p_("goat-n-goat", "{name}’s next mountain?", name=name), hint)


def _foot(now: Entering, controller: EntryController, width: float) -> Call:
    """Save is on the other side from Finish, so that a double tap on one is not a tap on the other."""
    half, is_counting = (width - GAP - 2) / 2, now.cursor.keys == COUNTING
    finish = Call(_finish_button, None if is_counting else Call(_finish, controller), bool(now.sends_pile), half)
    if now.sends_pile:
        return Call(Foot, sending(now, now.points[now.seat] is not None, half), finish)
    if now.is_correction:
        return saving(now, controller, width)
    if is_counting:
        name, on_save = rounds_of(now.match.game).save(), None if now.missing else Call(save, controller)
        return Call(
            Foot, Call(save_button, name, name, on_save, half, now.missing or ""), Call(_said, _outcome(now), half)
        )
    return Call(
        Foot,
        Call(_deck_button, controller, now.entered.deck_pass if passes(now.match.seats) > 1 else None, half),
        finish,
    )


def _outcome(now: Entering) -> str:
    if not now.entered.counted[now.seat]:  # The prompt is asking.
        return ""
    if len(now.winners) == 1:
        return _("Saving ends the match, and {name} wins", name=now.short_names[now.winners[0]])
    return now.missing or (
        _("Saving ends the match in a tie") if now.winners else p_("goat-n-goat", "Everyone is counted")
    )


def _said(outcome: str, width: float) -> ft.Control:
    return ft.Semantics(
        content=squeezed(outcome, 13, width, theme.MUTED), container=True, live_region=True, expand=True
    )


def _deck_button(controller: EntryController, deck_pass: int | None, width: float) -> ft.Control:
    if deck_pass == 1:
        words, on_tap = p_("goat-n-goat", "Deck reshuffled"), Call(_turn_deck, controller, 2)
    else:  # Undo takes a reshuffle back: a button that did would change its meaning under the finger.
        words = p_("goat-n-goat", "Deck 2 of 2") if deck_pass else p_("goat-n-goat", "Deck 1 of 1")
        on_tap = None
    return button(words, on_tap, room=width, width=width, height=SAVE, is_key=True)


def _finish_button(on_tap: Action | None, is_second: bool, width: float) -> ft.Control:
    words = p_("goat-n-goat", "Finish game")
    return button(words, on_tap, "plain" if is_second else "main", room=width, width=width, height=SAVE, is_key=True)


def _mountain_keys(controller: EntryController, held: tuple[str, ...] | None, resting: str, size: Size) -> ft.Control:
    """Given what is `held`, they put those back."""
    height = min(size.height - 6, (size.width / len(NUMBERS) - GAP - 3) / ASPECT)

    def mountain_key(mountain: str) -> ft.Control:
        name = mountain_name(mountain)
        face = drawn(mountain, height)
        on_tap = Call(_claim, controller, mountain)
        if mountain == resting or (held is not None and mountain not in held):
            return ft.Container(bgcolor=theme.SPENT, border_radius=10, expand=1)
        if held is not None:
            name, on_tap = p_("goat-n-goat", "Remove {mountain}", mountain=name), Call(_put_back, controller, mountain)
            face = ft.Stack([face, ft.Icon(ft.Icons.CANCEL, size=16, color=theme.RED_ON_PAPER, top=0, right=0)])
        return tappable(
            name, face, on_tap, is_key=True, expand=1, alignment=CENTRE, bgcolor=theme.PAPER, border_radius=10
        )

    keys = [mountain_key(f"{colour}{number}") for colour in COLOURS for number in NUMBERS]
    return grid(keys, key_columns(size.width, len(NUMBERS)), size.height, size.width)


def _penalty_keys(controller: EntryController, pad: Size) -> ft.Control:
    keys = [
        key(
            str(n),
            np_("goat-n-goat", "{count} penalty card", "{count} penalty cards", n),
            Call(_count, controller, n),
            22,
        )
        for n in range(PENALTY_KEYS)
    ]
    columns = key_columns(pad.width, 7)
    return grid(keys, columns, (pad.height + GAP) / -(-PENALTY_KEYS // columns) - GAP, pad.width)


def _stepper(
    controller: EntryController, name: str, penalties: int | None, keys_shown: str, width: float
) -> ft.Control:
    if penalties is None:
        label = p_("goat-n-goat", "Penalty cards for {name}: not counted", name=name)
    else:
        label = p_("goat-n-goat", "Penalty cards for {name}: {count}", name=name, count=penalties)
    shown = line("?" if penalties is None else str(penalties), 20, bold=True, text_align=CENTRED, semantics_label=label)
    keys = [
        key("−", p_("goat-n-goat", "One penalty card fewer"), Call(_penalise, controller, -1) if penalties else None),
        apart(ft.Container(shown, alignment=CENTRE, width=36)),
        key("+", p_("goat-n-goat", "One more penalty card"), Call(_penalise, controller, 1)),
        key("+5", p_("goat-n-goat", "Five more penalty cards"), Call(_penalise, controller, 5), 17),
    ]
    steps_width = 3 * (theme.TOUCH + GAP) + 36
    steps, room = (
        row(keys, GAP, width=steps_width, height=theme.TOUCH, vertical_alignment=STRETCH),
        width - steps_width - GAP,
    )
    back, words = Call(show_keys, controller, ""), p_("goat-n-goat", "Penalty cards")
    if keys_shown == COUNTING:
        on_tap = None if penalties is None else Call(_count, controller, None)
        tick = ft.Icon(ft.Icons.CHECK, color=theme.INK if on_tap else theme.FADED)
        fill, right = theme.KEY if on_tap else theme.SPENT, p_("goat-n-goat", "That count is right")
        left = [
            icon_button(ft.Icons.LANDSCAPE_OUTLINED, p_("goat-n-goat", "Back to the mountains"), back),
            tappable(
                right,
                tick,
                on_tap,
                bgcolor=fill,
                border_radius=10,
                alignment=CENTRE,
                height=theme.TOUCH,
                expand=1,
                is_key=True,
            ),
        ]
    elif keys_shown == PUTTING_BACK:
        left = [button(p_("goat-n-goat", "Keep them all"), back, room=room, height=theme.TOUCH, expand=1, is_key=True)]
    else:
        left = [
            ft.Container(
                squeezed(words, 14, room - 8, theme.MUTED, text_align=ft.TextAlign.RIGHT), expand=True, padding=4
            )
        ]
    return row([*left, steps], GAP, width=width)
