"""Entering a round of Goat: the players' rows over one keypad, or over the fifteen scoring cards."""

from math import ceil

import flet as ft

from scorekeeper.games.goat.draft import Piles
from scorekeeper.games.goat.rules import HEARTS, GoatRules, MoonChoice, set_aside, shooter
from scorekeeper.match.draft import Draft, is_blank
from scorekeeper.match.entries import CardRound
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels.entering import Desk, Entering, Room, save, save_button, show_keys
from scorekeeper.ui.panels.goat import presses
from scorekeeper.ui.panels.goat.cards import CardValues, court_button
from scorekeeper.ui.panels.goat.presses import BY_CARD, piles_of, rules_of
from scorekeeper.ui.panels.goat.rows import player_rows
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    UNCLIPPED,
    apart,
    breadth,
    column,
    icon_button,
    line,
    row,
    span,
    squeezed,
    tappable,
)
from scorekeeper.ui.widgets.components import component, use_pieces
from scorekeeper.ui.widgets.keys import GAP, SAVE, Numerals, grid, is_sideways, key, key_columns
from scorekeeper.words.figures import dotted, either
from scorekeeper.words.locale import _, np_, p_
from scorekeeper.words.rounds import rounds_of

PROMPT = 34


@component
def GoatEntry(now: Entering, desk: Desk, size: Size) -> ft.Control:
    rules, piles, room = rules_of(now), piles_of(now), Room.within(size)
    by_card, is_moon = now.hand.keys == BY_CARD, rules.moon == "choice" and piles.shooter is not None
    columns = key_columns(room.keys, 6 if by_card else 5 if is_sideways(size) and size.height > 330 else 7)
    key_rows = ceil((HEARTS + 1 + (len(piles.takers) if by_card else 0)) / columns)
    rows = now.match.seats + bool(set_aside(rules, now.match.seats))
    bar = theme.TOUCH if is_moon else PROMPT
    spare = size.height - theme.TOUCH - SAVE - (0 if is_sideways(size) else rows * 58)
    key_height = max(
        theme.TOUCH, min(72 if size.width > 520 and size.height > 330 else 56, spare // key_rows - 2 * GAP)
    )
    height = room.row_height(rows, bar + key_rows * (key_height + GAP) + SAVE + GAP)
    if by_card:
        keys = Call(_CardKeys, now, piles, desk, columns, key_height)
    else:
        keys = Call(
            Numerals, Call(_count_keys, desk), piles.fitting(now.seat), HEARTS + 1, columns, Size(room.keys, key_height)
        )
    if is_moon:
        prompt = Call(_moon_choice, desk, now.entered.moon)
    else:
        prompt = Call(_Prompt, *_question(now, piles), now.remark, _recap(now), rules, room.keys)
    name = _("Save change") if now.is_correction else rounds_of(now.match.game).save()
    words, on_save = (now.missing, None) if now.missing else (_what_saving_does(now, piles, name), Call(save, desk))
    foot = Call(
        _Foot, Call(_way_button, desk, by_card), Call(save_button, name, words, on_save, room.keys - SAVE - GAP)
    )
    return room.use_filled(player_rows(now, piles, desk, Size(room.rows, height)), [prompt, keys], foot)


@component
def _Foot(*buttons: Call) -> ft.Control:
    return row(use_pieces(*buttons), GAP + 2)


def _what_saving_does(now: Entering, piles: Piles, name: str) -> str:
    aside = np_("goat", "{count} heart set aside", "{count} hearts set aside", piles.left) if piles.left else ""
    return dotted(_("Save and finish") if now.winners else _("Save") if aside else name, aside)


def _question(now: Entering, piles: Piles) -> tuple[str, str]:
    """A question in bold, and a hint after it."""
    name, hearts = now.short_names[now.seat], piles.hearts[now.seat]
    question = p_("goat", "{name}’s hearts?", name=name)
    if piles.left < 0 or (None not in piles.hearts and piles.left > piles.slack):
        return p_("goat", "A miscount."), p_("goat", "Tap whoever is wrong, then their hearts")
    if piles.shooter is not None and rules_of(now).moon != "off":
        return p_("goat", "A moon!"), p_("goat", "{name} took them all", name=now.short_names[piles.shooter])
    if now.hand.keys == BY_CARD:
        loose = [_ranks()[rank][0] for rank, holder in enumerate(now.entered.heart_cards) if holder is None]
        hint = p_("goat", "Nobody has the {ranks} ♥", ranks=either(loose)) if 0 < len(loose) <= 3 else ""
        return p_("goat", "{name}’s pile?", name=name), hint or p_("goat", "Tap each card")
    if piles.tapped[now.seat] is not None:
        return question, p_("goat", "Tap to change")
    if hearts is not None:
        return question, p_("goat", "The rest: {count}. If not, tap theirs", count=hearts)
    return question, np_("goat", "{count} left", "{count} left", piles.left)


def _recap(now: Entering) -> str:
    """The round just saved, until the next is begun."""
    match, last = now.match, now.match.last_round
    if now.is_correction or last is None or not is_blank(Draft(now.entered), match):
        return ""
    said, entry, names = [rounds_of(match.game).saved(match.played)], match.entries[last], now.short_names
    if isinstance(entry, CardRound):
        cards, rules = entry.cards, rules_of(now)
        if rules.moon != "off" and shooter(cards.hearts, cards.takers, rules) is not None:
            said.append(p_("goat", "{name} shot the moon", name=names[cards.queen]))
        elif cards.queen is not None:
            said.append(p_("goat", "queen to {name}", name=names[cards.queen]))
        if rules.jack and cards.jack is not None:
            said.append(p_("goat", "jack to {name}", name=names[cards.jack]))
    return dotted(*said)


@component
def _Prompt(question: str, hint: str, remark: str, recap: str, rules: GoatRules, width: float) -> ft.Control:
    news = Call(_news, remark or recap, bool(remark), width) if remark or recap else None
    # The news lies over the cards' values, which are slower to draw than to keep.
    layers = use_pieces(Call(_asked, question, hint, width), Call(_values, rules), news)
    return ft.Stack(layers, height=PROMPT, clip_behavior=UNCLIPPED)


def _asked(question: str, hint: str, width: float) -> ft.Control:
    size = min(14, width / (breadth(f"{question} {hint}") * 1.04))
    return apart(line(question, size, bold=True, grow=1, spans=[span(f" {hint}", theme.MUTED)]))


def _values(rules: GoatRules) -> ft.Control:
    return ft.Container(CardValues(rules, 12), left=0, bottom=1)


def _news(words: str, is_remark: bool, width: float) -> ft.Control:
    news = squeezed(words, 12, width, theme.ACCENT if is_remark else theme.MUTED, bold=is_remark)
    said = ft.Semantics(content=news, container=True, live_region=is_remark)
    return ft.Container(said, bgcolor=theme.FELT, left=0, right=0, bottom=0, height=16)


def _way_button(desk: Desk, by_card: bool) -> ft.Control:
    if by_card:
        return icon_button(ft.Icons.DIALPAD, p_("goat", "Count hearts"), Call(show_keys, desk, ""), theme.MUTED)
    return icon_button(ft.Icons.STYLE_OUTLINED, p_("goat", "Card by card"), Call(show_keys, desk, BY_CARD), theme.MUTED)


def _count_keys(desk: Desk) -> list[tuple[str, Action]]:
    return [
        (np_("goat", "{count} heart", "{count} hearts", hearts), Call(presses.count, desk, hearts))
        for hearts in range(HEARTS + 1)
    ]


def _ranks() -> list[tuple[str, str]]:
    """Each heart's face, and its name."""
    return [
        *((str(number), p_("goat", "{number} of hearts", number=number)) for number in range(2, 11)),
        (p_("goat", "J"), p_("goat", "Jack of hearts")),
        (p_("goat", "Q"), p_("goat", "Queen of hearts")),
        (p_("goat", "K"), p_("goat", "King of hearts")),
        (p_("goat", "A"), p_("goat", "Ace of hearts")),
    ]


@component
def _CardKeys(now: Entering, piles: Piles, desk: Desk, columns: int, height: float) -> ft.Control:
    keys = []
    for rank, (holder, words) in enumerate(zip(now.entered.heart_cards, _ranks(), strict=True)):
        owner = None if holder is None else (now.short_names[holder], now.match.colours[holder])
        keys.append(Call(_heart_card, desk, rank, *words, holder == now.seat, owner))
    keys += [Call(_court_card, desk, card, piles.takers[card] == now.seat) for card in piles.takers]
    keys.append(Call(key, p_("goat", "No ♥"), p_("goat", "No hearts"), Call(presses.count, desk, 0), 13))
    return grid(use_pieces(*keys, layout=columns), columns, height)


def _court_card(desk: Desk, card: str, is_theirs: bool) -> ft.Control:
    label = p_("goat", "Queen of spades") if card == "queen" else p_("goat", "Jack of diamonds")
    return court_button(card, label, is_theirs, Call(presses.give_to_highlighted, desk, card), expand=1)


def _heart_card(
    desk: Desk, rank: int, face: str, name: str, is_theirs: bool, owner: tuple[str, int] | None
) -> ft.Control:
    ink = theme.RED_ON_CHOSEN if is_theirs else theme.MUTED if owner else theme.RED
    lines = [
        line(f"{face}♥", 15, ink, bold=True),
        line(owner[0], 10, theme.SEATS[owner[1]]) if owner and not is_theirs else None,
    ]
    return tappable(
        p_("goat", "{card}, taken by {name}", card=name, name=owner[0]) if owner else name,
        column(lines, 0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        Call(presses.take_heart_back if is_theirs else presses.give_heart, desk, rank),
        selected=is_theirs,
        is_key=True,
        expand=1,
        alignment=CENTRE,
        bgcolor=theme.CHOSEN if is_theirs else theme.WELL if owner else theme.CARD,
        border=None if owner else ft.Border.all(1, theme.EDGE),
        border_radius=8,
    )


def moon_choices() -> dict[MoonChoice, str]:
    return {
        "add": p_("goat", "Others +{points}", points=26),
        "subtract": p_("goat", "Shooter −{points}", points=26),
    }


def _moon_choice(desk: Desk, chosen: MoonChoice | None) -> ft.Control:
    keys = [
        tappable(
            words,
            line(words, 15, theme.ON_CHOSEN if choice == chosen else theme.INK, bold=True),
            Call(presses.choose_moon, desk, choice),
            selected=choice == chosen,
            expand=1,
            alignment=CENTRE,
            bgcolor=theme.CHOSEN if choice == chosen else theme.CARD,
            border=ft.Border.all(2, theme.RING) if chosen is None else None,
        )
        for choice, words in moon_choices().items()
    ]
    return grid(
        [ft.Container(line(p_("goat", "A moon!"), 15, bold=True), alignment=CENTRE, expand=1), *keys], 3, theme.TOUCH
    )
