"""The choices that put a sheet's reading right, and the questions that it leaves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import flet as ft

from scorekeeper.formats.files import SheetView
from scorekeeper.formats.reading import Options, Role, SheetQuestion, with_answer
from scorekeeper.formats.sheets.text import EncodingWanted
from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.games.names import in_order
from scorekeeper.i18n.imports import games_in
from scorekeeper.i18n.locale import _, p_
from scorekeeper.i18n.sentences import say, title_of
from scorekeeper.i18n.sheets import answer_in_words, roles_in_words, totals_in_words
from scorekeeper.importing.plan import OnConflict
from scorekeeper.ui.display import Action
from scorekeeper.ui.files.importing import Incoming
from scorekeeper.ui.files.sheet_picture import SheetPicture, title_of_column
from scorekeeper.ui.setup.house_rules import folded_rules_form
from scorekeeper.ui.setup.rule_choices import ChangeChoices
from scorekeeper.ui.widgets.basics import chip, chips, choices, column, heading, problem, row
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.frames import dialog

TABS_SHOWN = 30
ANSWERS_IN_VIEW = 8
GAMES_IN_VIEW = 3
"""Of those that a question asks about. The rest are scrolled to."""
ANSWERS_HEIGHT = 200
"""It cuts through a game, which shows that there are more."""
_OWN_CHOICES = {"tabs", "totals", "game", "players", "as_typed"}
"""Answers that can be changed without their question."""


@dataclass(frozen=True)
class Actions:
    """What the controls of the import screen call."""

    choose: Callable[..., object]
    answer: Callable[[SheetQuestion, Mapping[str, Any]], object]
    ask_role: Callable[[int], object]
    choose_game: Callable[[AnyGame], object]
    change_rules: ChangeChoices
    type_date: Callable[[str], object]
    choose_on_conflict: Callable[[OnConflict], object]
    store: Action
    cancel: Action


def choosing(incoming: Incoming, seen: SheetView, act: Actions, width: float) -> list[ft.Control | None]:
    """The sheet and its choices, always in the same order, so that nothing moves as the reading changes."""
    options = incoming.options
    if not seen.rows:
        return [None if incoming.question else _tabs(seen, act), _alphabet(incoming, seen, act)]

    def set_row(name: str, is_counted: bool) -> None:
        act.choose(**with_answer(options, {"keep" if is_counted else "skip": (name,)}))

    fault = incoming.refusal.where.get("cell", "") if incoming.refusal else ""
    is_mixed = incoming.reading is not None and len(games_in(incoming.reading)) > 1
    endings = {False: _("Still in play"), True: _("Ended there")}
    checks = {False: _("Ask me"), True: _("Count it as typed")}
    as_typed = _offer(_("If a score is impossible"), choices(checks, True, lambda to: act.choose(as_typed=to)))
    return [
        _tabs(seen, act),
        SheetPicture(seen, fault, act.ask_role, set_row, width),
        _totals(incoming, act),
        _game(incoming, act, is_mixed),
        column([None if is_mixed else folded_rules_form(incoming.game, incoming.rules, act.change_rules)]),
        _offer(_("A match that stops short is"), choices(endings, options.ended, lambda to: act.choose(ended=to))),
        _date(incoming, act),
        _alphabet(incoming, seen, act),
        *_answered(incoming, act),
        as_typed if options.as_typed else None,
    ]


def _tabs(seen: SheetView, act: Actions) -> ft.Control | None:
    """A chip for each tab. Where several are read, a tap adds or removes one. Otherwise it picks another."""

    def toggle(tab: str) -> None:
        if len(seen.tabs_read) < 2:
            act.choose(tabs=() if tab in seen.tabs_read else (tab,))
        else:
            act.choose(tabs=tuple({*seen.tabs_read} ^ {tab}))

    offers = [chip(in_order(tab), partial(toggle, tab), tab in seen.tabs_read) for tab in seen.tabs[:TABS_SHOWN]]
    return _offer(_("Tab"), chips(offers)) if len(offers) > 1 else None


def _alphabet(incoming: Incoming, seen: SheetView, act: Actions) -> ft.Control | None:
    is_unicode = (seen.encoding or "utf").startswith("utf")
    if is_unicode and not incoming.options.encoding and not isinstance(incoming.refusal, EncodingWanted):
        return None
    return _offer(_("The names’ alphabet"), choices(_encodings(), seen.encoding, lambda to: act.choose(encoding=to)))


def _is_at_the_foot(incoming: Incoming, answer: Mapping[str, Any]) -> bool:
    """Whether a choice has its button under the question that is being asked."""
    return incoming.question is not None and answer in incoming.question.answers


def _totals(incoming: Incoming, act: Actions) -> ft.Control | None:
    chosen = incoming.options.totals or (incoming.reading and incoming.reading.totals)
    kinds = {to: words for to, words in totals_in_words().items() if not _is_at_the_foot(incoming, {"totals": to})}
    return _offer(_("The numbers are"), choices(kinds, chosen, lambda to: act.choose(totals=to))) if kinds else None


def _game(incoming: Incoming, act: Actions, is_mixed: bool) -> ft.Control | None:
    games = {game: title_of(game) for game in GAMES.values() if not _is_at_the_foot(incoming, {"game": game.id})}
    is_known = incoming.options.game or (incoming.reading and not is_mixed)
    chosen = incoming.game if is_known else None
    return _offer(_("The game is"), choices(games, chosen, act.choose_game)) if games else None


def _date(incoming: Incoming, act: Actions) -> ft.Control:
    typed = Typed(incoming.typed_date, act.type_date, id(incoming))
    unreadable = _("Write the date as year, month and day, like 2026-03-14.") if incoming.is_date_unreadable else None
    entry = row([field(typed, _("Date, as year-month-day"), numeric=True)])
    return _offer(_("If the sheet has no date"), entry, problem(unreadable))


def _answered(incoming: Incoming, act: Actions) -> list[ft.Control]:
    """The earlier questions whose answers can be changed nowhere else."""
    earlier = [question for question in incoming.asked.values() if question is not incoming.question]
    return [
        _offer(in_order(say(question, where=False, in_app=True)), answers(question, incoming.options, act))
        for question in earlier
        if question.answers and not _OWN_CHOICES.issuperset(question.answers[0])
    ]


def answers(question: SheetQuestion, options: Options, act: Actions) -> ft.Control:
    """A button for each answer to a question, with the one that is in force lit."""

    def offer(answer: Mapping[str, Any], game: str = "") -> ft.Control:
        ((key, value),) = answer.items()
        words = in_order(answer_in_words(question, key, value))
        label = _("{where}: {why}", where=game, why=words) if game else None
        return chip(words, partial(act.answer, question, answer), _is_given(options, key, value), label=label)

    games = question.facts["names"] if question.code == "who-wins" else ()
    if len(games) < 2:
        offers = chips([*map(offer, question.answers)])
        return _scrolling([offers]) if len(question.answers) > ANSWERS_IN_VIEW else offers
    rows: list[ft.Control] = []
    for game in games:
        both = [offer(answer, game) for answer in question.answers if game in answer.get("wins", ())]
        rows.append(column([heading(in_order(game)), chips(both)], 2))
    rows += [chips([offer(answer)]) for answer in question.answers if "wins" not in answer]
    return _scrolling(rows) if len(rows) > GAMES_IN_VIEW else column(rows, 6)


def _scrolling(rows: list[ft.Control]) -> ft.Control:
    """More answers than the foot of a small phone has room for."""
    return column(rows, 6, scroll=ft.ScrollMode.ALWAYS, height=ANSWERS_HEIGHT)


def _is_given(options: Options, key: str, value: Any) -> bool:
    given = getattr(options, key)
    if isinstance(value, dict):
        return bool(value.items() <= given.items())
    return {*value} <= {*given} if key in ("skip", "keep") else bool(value == given)


def role_dialog(seen: SheetView, column: int, choose: Callable[[Role], object], close: Action) -> ft.Control:
    """The dialog that asks what a column is. A role that only one column can have is not offered twice."""
    taken = {role for at, role in seen.roles.items() if at != column} - {"player", "points", "unused"}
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
