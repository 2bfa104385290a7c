"""The choices that put a sheet's reading right, and the questions that it leaves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import flet as ft

from scorekeeper.formats.files import Seen
from scorekeeper.formats.reading import Options, Role, SheetQuestion
from scorekeeper.formats.sheets.grid import EncodingWanted
from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.games.names import in_order
from scorekeeper.i18n.imports import answer_in_words, games_in, roles_in_words, totals_in_words
from scorekeeper.i18n.locale import _, p_
from scorekeeper.i18n.sentences import say, title_of
from scorekeeper.importing.plan import OnConflict
from scorekeeper.ui.display import Action
from scorekeeper.ui.files.importing import Incoming
from scorekeeper.ui.files.sheet_picture import picture, title_of_column
from scorekeeper.ui.setup.house_rules import folded_rules_form
from scorekeeper.ui.setup.rule_choices import ChangeChoices
from scorekeeper.ui.widgets.basics import chip, chips, choices, column, heading, problem, row
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.frames import dialog

TABS_SHOWN = 30
_OWN_CHOICES = {"tab", "totals", "game", "players", "as_typed"}
"""Answers that can be changed without their question."""


@dataclass(frozen=True)
class Actions:
    choose: Callable[..., object]
    answer: Callable[[SheetQuestion, Mapping[str, Any]], object]
    ask_role: Callable[[int], object]
    choose_game: Callable[[AnyGame], object]
    change_rules: ChangeChoices
    type_date: Callable[[str], object]
    choose_on_conflict: Callable[[OnConflict], object]
    store: Action
    cancel: Action


def choosing(incoming: Incoming, seen: Seen, act: Actions, width: float) -> list[ft.Control | None]:
    """Always the same parts in the same order, so that nothing moves under a finger as the reading changes."""
    options, reading, refusal = incoming.options, incoming.reading, incoming.refusal
    tabs = {tab: in_order(tab) for tab in seen.tabs[:TABS_SHOWN]}
    tab = _offer(_("Tab"), choices(tabs, seen.tab, lambda tab: act.choose(tab=tab))) if len(tabs) > 1 else None
    encodings = choices(_encodings(), seen.encoding, lambda name: act.choose(encoding=name))
    is_guess = options.encoding or isinstance(refusal, EncodingWanted) or (seen.encoding or "utf")[:3] != "utf"
    alphabet = _offer(_("The names’ alphabet"), encodings) if is_guess else None
    if not seen.rows:
        return [None if isinstance(refusal, SheetQuestion) else tab, alphabet]
    totals, is_mixed = options.totals or (reading and reading.totals), reading and len(games_in(reading)) > 1
    asked = refusal.answers if isinstance(refusal, SheetQuestion) else ()  # These have their buttons at the foot.
    kinds = {kind: words for kind, words in totals_in_words().items() if {"totals": kind} not in asked}
    games = {game: title_of(game) for game in GAMES.values() if {"game": game.id} not in asked}
    chosen = incoming.game if options.game or (reading and not is_mixed) else None
    endings = {False: _("Still in play"), True: _("Ended there")}
    checks = {False: _("Ask me"), True: _("Count it as typed")}
    answered = [
        _offer(in_order(say(question, where=False, in_app=True)), answers(question, options, act))
        for question in incoming.asked.values()
        if question not in (refusal, incoming.proposed)
        and question.answers
        and not _OWN_CHOICES.issuperset(question.answers[0])
    ]
    date = row(
        [field(Typed(incoming.typed_date, act.type_date, id(incoming)), _("Date, as year-month-day"), numeric=True)]
    )
    unreadable = _("Write the date as year, month and day, like 2026-03-14.") if incoming.is_date_unreadable else None
    return [
        tab,
        picture(seen, refusal.where.get("cell", "") if refusal else "", act.ask_role, width),
        _offer(_("The numbers are"), choices(kinds, totals, lambda kind: act.choose(totals=kind))) if kinds else None,
        _offer(_("The game is"), choices(games, chosen, act.choose_game)),
        column([None if is_mixed else folded_rules_form(incoming.game, incoming.rules, act.change_rules)]),
        _offer(_("A match that stops short is"), choices(endings, options.ended, lambda to: act.choose(ended=to))),
        _offer(_("If the sheet has no date"), date, problem(unreadable)),
        alphabet,
        *answered,
        _offer(_("If a score is impossible"), choices(checks, True, lambda to: act.choose(as_typed=to)))
        if options.as_typed
        else None,
    ]


def answers(question: SheetQuestion, options: Options, act: Actions) -> ft.Control:
    def is_given(key: str, value: Any) -> bool:
        given = getattr(options, key)
        return bool(value.items() <= given.items() if isinstance(value, dict) else value == given)

    def offer(answer: Mapping[str, Any]) -> ft.Control:
        ((key, value),) = answer.items()
        words = in_order(answer_in_words(question, key, value))
        return chip(words, partial(act.answer, question, answer), is_given(key, value))

    return chips([*map(offer, question.answers)])


def role_dialog(seen: Seen, column: int, choose: Callable[[Role], object], close: Action) -> ft.Control:
    """A role that only one column can have is not offered while another has it."""
    taken = {role for at, role in seen.roles.items() if at != column} - {"player", "unused"}
    taken |= {"player"} if seen.layout and seen.layout.form == "long" else {"names", "points"}
    offers = {role: words for role, words in roles_in_words().items() if role not in taken}
    title = _("What is “{column}”?", column=title_of_column(seen, column))
    return dialog(title, close, choices(offers, seen.roles.get(column), choose))


def _offer(title: str, *controls: ft.Control | None) -> ft.Control:
    return column([heading(title), *controls], 6)


def _encodings() -> dict[str, str]:
    return {
        "cp1252": p_("alphabet", "Western"),
        "mac_roman": p_("alphabet", "Mac Western"),
        "cp1250": p_("alphabet", "Central European"),
        "cp1254": p_("alphabet", "Turkish"),
        "cp1257": p_("alphabet", "Baltic"),
        "cp1251": p_("alphabet", "Cyrillic"),
        "cp1253": p_("alphabet", "Greek"),
        "cp1255": p_("alphabet", "Hebrew"),
        "cp1256": p_("alphabet", "Arabic"),
        "cp932": p_("alphabet", "Japanese"),
        "gb18030": p_("alphabet", "Simplified Chinese"),
        "big5": p_("alphabet", "Traditional Chinese"),
        "cp949": p_("alphabet", "Korean"),
        "utf-8": p_("alphabet", "Unicode"),
    }
