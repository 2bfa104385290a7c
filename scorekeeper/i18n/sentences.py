"""Turning a refusal or a caution into a sentence.

Beyond `str.format`: `{xs:and}`, `{xs:or}` and `{xs:list}` list, `{x:json}` quotes what was typed,
and `{x:card}` names a playing card.
"""

import json
import shlex
from collections.abc import Mapping
from typing import Any

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import catalogue, files
from scorekeeper.i18n.cards import the_card
from scorekeeper.i18n.figures import either, listed, series
from scorekeeper.i18n.locale import Facts, _, current
from scorekeeper.refusal import Caution, Refusal, Sentence, sentence

CATALOGUE = catalogue.SENTENCES | files.SENTENCES
CATALOGUE |= {code: text for game in GAMES.values() for code, text in game.sentences.items()}
_WHERE = {
    "match": sentence("Match {match}"),
    "round": sentence("Round {round}"),
    "adjustment": sentence("Adjustment {adjustment}"),
    "lineup": sentence("Line-up {lineup}"),
    "position": sentence("Player {position}"),
    "line": sentence("Row {line}"),
    "cell": sentence("Cell {cell}"),
}
_FLAGS = {"tabs": "--tab", "rules": "--rule"}
_LISTS = {"and": listed, "or": either, "list": series}


class _Facts(Facts):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "json":
            quoted = json.dumps(value[:60] if isinstance(value, str | list) else value, ensure_ascii=False, default=str)
            return quoted if len(quoted) <= 60 else f"{quoted[:59]}…"
        if format_spec == "card":
            return the_card(value)
        return _LISTS[format_spec](value) if format_spec in _LISTS else super().format_field(value, format_spec)


def _said(message: Sentence, facts: dict[str, Any], *, runs_on: bool = False) -> str:
    translator = current().translator
    game = message.game
    if message.many:
        forms = (message.one, message.many, facts[message.counting])
        text = translator.npgettext(game, *forms) if game else translator.ngettext(*forms)
    else:
        text = translator.pgettext(game, message.one) if game else translator.gettext(message.one)
    return _Facts().format(text[0].lower() + text[1:] if runs_on else text, **facts)


def title_of(game: AnyGame) -> str:
    return _said(game.known_as, {}) if game.known_as else game.title


def say(problem: Refusal | Caution, *, where: bool = True, in_app: bool = False) -> str:
    """Where, then why. The command line, which is always in English, runs the two together as one sentence."""
    at: dict[str, Any] = problem.where if isinstance(problem, Refusal) else {"round": problem.round}
    kinds = [kind for kind in _WHERE if at.get(kind) is not None]
    labels = [_said(_WHERE[kind], at, runs_on=not in_app and kind != kinds[0]) for kind in kinds]
    labels += [at["player"][:60]] if "player" in at else []
    message = (files.IN_APP.get(problem.code) if in_app else None) or CATALOGUE[problem.code]
    facts = {**at, **problem.facts}
    if "game" in facts:
        facts["game"] = next((title_of(game) for game in GAMES.values() if game.title == facts["game"]), facts["game"])
    why = _said(message, facts, runs_on=bool(where and labels) and not in_app)
    if facts.get("answers") and not in_app:  # The app has a button for each.
        why += " " + _("Give {options}.", options=either([*map(_as_option, facts["answers"])]))
    return _("{where}: {why}", where=series(labels), why=why) if where and labels else why


def _as_option(answer: Mapping[str, Any]) -> str:
    """An answer to a sheet's question, as it is typed at the command line."""
    ((key, value),) = answer.items()
    flag = _FLAGS.get(key, f"--{key.replace('_', '-')}")
    if value is True:
        return flag
    if isinstance(value, dict):
        values = ["=".join(pair) for pair in value.items()]
    elif key == "players":
        values = [",".join(value)]
    else:
        values = [value] if isinstance(value, str) else value
    return " ".join(f"{flag} {shlex.quote(each)}" for each in values)
