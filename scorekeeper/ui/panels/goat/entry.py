"""Entering a round of Goat: the players' rows, or one player's own pile, over a keypad."""

from math import ceil

import flet as ft

from scorekeeper.games.goat.draft import Piles
from scorekeeper.games.goat.rules import HEARTS, RANKS, set_aside, shooter, singles
from scorekeeper.i18n.cards import card_name, rank_letter, the_card
from scorekeeper.i18n.figures import either
from scorekeeper.i18n.locale import np_, p_
from scorekeeper.match.entries import CardRound
from scorekeeper.ui import theme
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.panels.entering import Entering, EntryController, PanelLayout, shared_out, show_keys
from scorekeeper.ui.panels.goat import presses
from scorekeeper.ui.panels.goat.cards import CardValues, single_button
from scorekeeper.ui.panels.goat.keys import HeartKeys, count_keys, moon_keys
from scorekeeper.ui.panels.goat.presses import BY_CARD, piles_of, rules_of
from scorekeeper.ui.panels.goat.rows import player_rows
from scorekeeper.ui.panels.prompts import PROMPT, Foot, Prompt, Question, beside_icon, recap, saving, sending
from scorekeeper.ui.panels.rows import TOTALS, totals_strip
from scorekeeper.ui.widgets.basics import icon_button, row
from scorekeeper.ui.widgets.cards import SHAPE
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.keys import GAP, Numerals, is_sideways, key_columns


@component
def GoatEntry(now: Entering, controller: EntryController, size: Size, cue: Call | None = None) -> ft.Control:
    """Goat's entry panel. `cue` is drawn beside the prompt until the round's first tap."""
    rules = rules_of(now)
    piles = piles_of(now)
    layout = PanelLayout.within(size)
    columns = key_columns(layout.keys, 5 if is_sideways(size) and size.height > 330 else 7)
    key_rows = ceil((HEARTS + 1) / columns)
    has_aside_row = set_aside(rules, now.match.seats) > 0
    count = now.match.seats + 1 if has_aside_row else now.match.seats
    # A moon's questions have their room from the start.
    bar = theme.TOUCH if rules.moon == "choice" or (rules.sun and rules.moon != "off") else PROMPT
    key = Size(layout.keys, layout.key_height(key_rows, count, bar))
    height = layout.for_rows(key_rows, key.height, bar)
    by_card = now.cursor.keys == BY_CARD and not now.sends_pile
    if now.sends_pile:
        held = tuple((card, taker == now.seat) for card, taker in piles.takers.items())
        rows = [totals_strip(now, layout.rows), Call(_own_cards, controller, held, Size(layout.rows, height - TOTALS))]
        gap = 0.0
        question = _own_question(piles.tapped[now.seat])
        news = ""
        foot = sending(now, piles.tapped[now.seat] is not None, layout.keys)
    else:
        row_height, gap = shared_out(height, count)
        rows = player_rows(now, piles, controller, Size(layout.rows, row_height))
        question = _question(now, piles)
        aside = np_("goat", "{count} heart set aside", "{count} hearts set aside", piles.left) if piles.left else ""
        save = saving(now, controller, beside_icon(layout.keys), wrong=question.is_trouble, more=aside)
        news = recap(now, *_last_cards(now))
        foot = Call(Foot, Call(_way_button, controller, by_card), save)
    values = Call(CardValues, rules, theme.SMALLEST)
    mark = cue if now.is_blank else None
    prompt = Call(Prompt, question, now.remark, news, values, mark, layout.keys, bar, now.is_problem)
    if not now.is_problem:
        prompt = moon_keys(now, piles, controller, layout.keys) or prompt
    if by_card:
        keys = Call(HeartKeys, now, controller, columns, key)
    else:
        keys = Call(Numerals, Call(count_keys, controller), piles.fitting(now.seat), HEARTS + 1, columns, key)
    return layout.use_filled(rows, gap, [prompt, keys], foot)


def _question(now: Entering, piles: Piles) -> Question:
    name = now.short_names[now.seat]
    hearts = piles.hearts[now.seat]
    question = p_("goat", "{name}’s hearts?", name=name)
    is_counted = None not in piles.hearts
    if piles.left < 0 or (is_counted and piles.left > piles.slack):
        return Question(p_("goat", "A miscount."), p_("goat", "Tap who miscounted, then the right number"), True)
    if [*piles.takers.values()].count("aside") > set_aside(piles.rules, now.match.seats):
        return Question(p_("goat", "A miscount."), p_("goat", "Tap each card beside the player who took it"), True)
    if is_counted and piles.loose:
        return Question(p_("goat", "Who took {card}?", card=the_card(piles.loose[0])))
    if piles.shooter is not None:
        return Question(p_("goat", "A moon!"), p_("goat", "{name} took them all", name=now.short_names[piles.shooter]))
    if now.cursor.keys == BY_CARD:
        loose = [rank_letter(RANKS[rank]) for rank, holder in enumerate(now.entered.heart_cards) if holder is None]
        hint = p_("goat", "Nobody has the {ranks} ♥", ranks=either(loose)) if 0 < len(loose) <= 3 else ""
        return Question(question, hint or p_("goat", "Tap each heart they took"))
    if piles.tapped[now.seat] is not None:
        return Question(question, p_("goat", "Tap a number to change it"))
    if hearts == 0:
        return Question(p_("goat", "No hearts are left for {name}", name=name))
    if hearts is not None:
        return Question(np_("goat", "{name} gets the last heart", "{name} gets the last {count}", hearts, name=name))
    return Question(question, np_("goat", "{count} left", "{count} left", piles.left))


def _last_cards(now: Entering) -> list[str]:
    """Who took the single cards in the round just saved."""
    last = now.match.last_round
    rules = rules_of(now)
    names = now.short_names
    entry = None if last is None else now.match.entries[last]
    if not isinstance(entry, CardRound) or not now.is_blank:
        return []
    takers = entry.cards.takers
    said = []
    if (shot_by := shooter(entry.cards.hearts, takers, rules)) is not None:
        said.append(p_("goat", "{name} shot the moon", name=names[shot_by]))
    for card, points in singles(rules):
        if (seat := takers.get(card)) is not None and (shot_by is None or points < 0):
            said.append(p_("goat", "{name} took {card}", name=names[seat], card=the_card(card)))
    return said


def _way_button(controller: EntryController, by_card: bool) -> ft.Control:
    if by_card:
        return icon_button(ft.Icons.DIALPAD, p_("goat", "Count hearts"), Call(show_keys, controller, ""), theme.MUTED)
    return icon_button(
        ft.Icons.STYLE_OUTLINED, p_("goat", "Card by card"), Call(show_keys, controller, BY_CARD), theme.MUTED
    )


def _own_question(hearts: int | None) -> Question:
    return Question(p_("goat", "Your hearts?")) if hearts is None else Question(p_("goat", "Your hearts:"), str(hearts))


def _own_cards(controller: EntryController, held: tuple[tuple[str, bool], ...], size: Size) -> ft.Control:
    height = max(theme.TOUCH / SHAPE, min(size.height - 24, 170, (size.width / len(held) - 14) / SHAPE))
    cards = [
        single_button(
            card,
            "taken" if is_held else "open",
            card_name(card),
            Call(presses.hold, controller, card, not is_held),
            width=height * SHAPE + 4,
            height=height,
        )
        for card, is_held in held
    ]
    return row(cards, 3 * GAP, height=max(height, size.height), alignment=ft.MainAxisAlignment.CENTER)
