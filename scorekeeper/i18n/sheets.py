"""The words for how a score sheet is read, and for the answers to its questions."""

from typing import Any

from scorekeeper.formats.reading import Role, SheetQuestion, Totals
from scorekeeper.formats.sheets.dates import at_noon, days_in
from scorekeeper.games import GAMES
from scorekeeper.i18n.figures import day, listed
from scorekeeper.i18n.locale import _, current, p_
from scorekeeper.i18n.sentences import title_of


def totals_in_words() -> dict[Totals, str]:
    return {"per-round": _("Each round’s points"), "running": _("Running totals"), "final": _("Final totals")}


def roles_in_words() -> dict[Role, str]:
    return {
        "player": p_("column", "Player"),
        "names": p_("column", "Names"),
        "points": p_("column", "Points"),
        "round": p_("column", "Round"),
        "match": p_("column", "Game"),
        "table": p_("column", "Table"),
        "date": p_("column", "Date"),
        "unused": p_("column", "Not used"),
    }


def answer_in_words(question: SheetQuestion, key: str, value: Any) -> str:
    """The words on the button for an answer that sets one option."""
    if key == "date_order":
        return day(at_noon(days_in(question.facts["value"])[value], current().zone))
    if key == "game":
        return title_of(GAMES[value])
    if key == "tabs" and len(value) > 3:
        return _("{first} to {last}", first=value[0], last=value[-1])
    if key in ("tabs", "players"):
        return listed(value)
    if question.code == "short-table":
        return _who_scored_zero(question, value)
    if key in ("skip", "keep"):
        return _skip_or_keep(question, key, value[0])
    if key == "as_typed":
        return _("Count it as typed")
    if key == "future_undated":
        return _("Leave it undated")
    words: dict[Any, str] = {
        "zero": _("They scored 0"),
        "score": _("They scored 0"),
        "absent": _("They were away"),
        "count": _("We played on"),
        "new-match": _("A new match"),
        "ignore": _("They do not count"),
        "across": _("Across the top"),
        "down": _("These are the players") if question.code == "who-wins" else _("Down the side"),
        "highest": _("Highest wins"),
        "lowest": _("Lowest wins"),
    }
    choice = next(iter(value.values())) if isinstance(value, dict) else value
    return (words | totals_in_words())[choice]


def _who_scored_zero(question: SheetQuestion, kept: tuple[str, ...]) -> str:
    zeros = question.facts["zeros"]
    if kept[0] in zeros:
        return _("{name} scored 0", name=zeros[kept[0]])
    for_rows = [answer["keep"] for answer in question.answers if answer["keep"][0] not in zeros]
    return _("Nobody") if kept == for_rows[0] else _("Nobody, in any match")


def _skip_or_keep(question: SheetQuestion, key: str, name: str) -> str:
    if question.code == "odd-column":
        return _("Not a player") if key == "skip" else _("A player")
    if question.code == "who-wins":
        return _("{name} is not a game", name=name)
    if name in question.facts.get("names", ()):
        return _("{name} is not a player", name=name)
    return _("Leave it out") if key == "skip" else _("Count it")
