"""Turning a refusal or a caution into a sentence."""

import json
from collections.abc import Sequence
from string import Formatter
from typing import Any

from scorekeeper.games import GAMES
from scorekeeper.refusal import Caution, Refusal
from scorekeeper.words.catalogue import IN_APP, SENTENCES

CATALOGUE = SENTENCES | {code: text for game in GAMES.values() for code, text in game.sentences.items()}
_PLACES = {
    "match": "match {}",
    "round": "round {}",
    "adjustment": "adjustment {}",
    "position": "player {}",
    "line": "row {}",
    "cell": "cell {}",
}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('ch') else 's'}"


def listed(items: Sequence[object], joiner: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def short(name: str) -> str:
    """A name that leaves room for the rest of its line."""
    return name if len(name) <= 12 else f"{name[:10].rstrip()}…"


def signed(number: int) -> str:
    """With a real minus sign, and a plus."""
    return f"{number:+}".replace("-", "−") if number else "0"


def plain(number: float) -> str:
    return str(number).replace("-", "−")


class _English(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "json":
            quoted = json.dumps(value[:60] if isinstance(value, str | list) else value, ensure_ascii=False, default=str)
            return quoted if len(quoted) <= 60 else f"{quoted[:59]}…"
        if format_spec in ("and", "or"):
            return listed(value, format_spec)
        if format_spec == "list":
            return ", ".join(map(str, value))
        return count(value, format_spec) if format_spec.isalpha() else format(value, format_spec)


def say(problem: Refusal | Caution, *, place: bool = True, in_app: bool = False) -> str:
    """The place, then the cause: "Match 2, round 3, Ben: the score is empty." """
    where: dict[str, Any] = problem.place if isinstance(problem, Refusal) else {"round": problem.round}
    parts = [form.format(where[key]) for key, form in _PLACES.items() if where.get(key) is not None]
    if parts:
        parts[0] = parts[0][0].upper() + parts[0][1:]
    if "player" in where:
        parts.append(where["player"][:60])
    template = (IN_APP.get(problem.code) if in_app else None) or CATALOGUE[problem.code]
    if not (place and parts):
        return _English().format(template[0].upper() + template[1:], **problem.facts)
    return f"{', '.join(parts)}: {_English().format(template, **problem.facts)}"
