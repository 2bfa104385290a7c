"""Writing our own CSV, which has a row for each player and round."""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from scorekeeper.formats.reading import write_rules
from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.match.entries import Adjustment, CardRound, Entry, FinalTotals, LineUp, Round, kind_of
from scorekeeper.match.match import Match

FIRST_COLUMNS = ("match", "date", "game", "round", "player", "points", "total")
KEY_COLUMNS = ("kind", "note", "entry", "seat", "player_id", "status", "rules")
"""With the first columns, these tell our CSV from any other sheet."""
_CARDS = ("hearts", "queen", "jack", "moon", "mountains", "penalties")
_LATER = ("match_note", "place", "dealer", "at", "next_dealer", "extras", "sun", "winner", "target")
"""In the order of their release. A new column goes last."""
_OF_GAMES = [column for game in GAMES.values() for column in game.columns]
COLUMNS = tuple(dict.fromkeys(chain(FIRST_COLUMNS, _CARDS, KEY_COLUMNS, _LATER, _OF_GAMES)))
OPENING = ",".join(FIRST_COLUMNS).encode()
Cells = tuple[tuple[str, str], ...]
"""Some of a row's cells, each with its column."""
_SPLITS = re.compile('[",;\t\r\n]')


def as_text(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would take for a formula, a number or a truth value."""
    stays = not text or (text[0].isalpha() and text.upper() not in ("TRUE", "FALSE"))
    return text if stays else f"'{text}"


def csv_line(cells: Iterable[object]) -> str:
    return ",".join(map(_quoted, cells)) + "\r\n"


@lru_cache(maxsize=4096, typed=True)
def _quoted(value: object) -> str:
    """A value as a cell. The csv module leaves a `;` bare, and a spreadsheet that splits there runs what follows."""
    cell = str(value)
    return '"' + cell.replace('"', '""') + '"' if _SPLITS.search(cell) else cell


def write_csv(matches: Iterable[Match]) -> str:
    return "".join(chain([csv_line(COLUMNS)], ("".join(_lines(match)) for match in matches)))


def _lines(match: Match) -> Iterator[str]:
    """A match's rows. What is the same all through it is said once, to keep the file small."""
    standings = match.standings
    names = [_quoted(as_text(player.name)) for player in match.everyone]
    unsaid_ids = {place: _quoted(player.id) for place, player in enumerate(match.everyone)}
    of_match = dict.fromkeys(COLUMNS, "")
    of_match["match"] = _quoted(match.id)
    of_match["date"] = match.started_at.isoformat() if match.started_at else ""
    of_match["game"] = match.game.id
    # The first entry shows who began. If it is itself a change, an entry 0 is written before it.
    first = -1 if match.entries and isinstance(match.entries[0], LineUp) else 0
    for index in range(first, len(match.entries)):
        entry = match.entries[max(0, index)]
        of_entry = of_match | _facts(match) if index == first else of_match.copy()
        of_entry["round"] = str(match.numbers[max(0, index)].get("round", ""))
        of_entry["kind"] = _kind(entry)
        if isinstance(entry, Adjustment):
            of_entry["note"] = _quoted(as_text(entry.note))
        of_entry["entry"] = str(index + 1)
        if isinstance(entry, Round) and entry.target:
            of_entry["target"] = str(entry.target)
        seating = match.seatings[index + 1]
        points, totals = _points_and_totals(match, index)
        dealer = standings.dealers[index] if isinstance(entry, Round) else None
        if isinstance(entry, CardRound):
            cards = _card_cells(match.game, match.rules, entry.cards)
        else:
            cards = [()] * len(seating)
        for seat, place in enumerate(seating):
            row = of_entry.copy()
            row["player"] = names[place]
            row["points"] = str(points[seat])
            row["total"] = str(totals[seat])
            row["seat"] = str(seat)
            row["player_id"] = unsaid_ids.pop(place, "")
            row.update(cards[seat])
            if match.opening:
                row["place"] = str(place)
            if seat == dealer and isinstance(entry, Round):
                row["dealer"] = "1"
                row["at"] = entry.at.isoformat() if entry.at else ""
            yield ",".join(row.values()) + "\r\n"


@lru_cache(maxsize=16_384)
def _card_cells(game: AnyGame, rules: Rules, cards: Hashable) -> list[Cells]:
    """Each seat's cards, by column. In a long history the same deals come again and again."""
    return [_filled(tuple(pile.items())) for pile in game.cells(cards, rules)]


@lru_cache(maxsize=1024)
def _filled(values: tuple[tuple[str, int | str], ...]) -> Cells:
    return tuple((column, _quoted(value)) for column, value in values if value != "")


def _points_and_totals(match: Match, index: int) -> tuple[tuple[int, ...], tuple[int | str, ...]]:
    """An entry's points and the totals after it, which are empty where it is not counted."""
    standings = match.standings
    seats = len(match.seatings[index + 1])
    if index < 0:
        return (0,) * seats, (0,) * seats
    return standings.scores[index], standings.running[index] if index < standings.counted else ("",) * seats


def _facts(match: Match) -> dict[str, str]:
    """The cells that only a match's first entry has."""
    facts: dict[str, Any] = {
        "status": match.standings.status,
        "rules": _rules_cell(match.rules),
        "match_note": as_text(match.note),
        "next_dealer": "" if match.dealer is None else match.seatings[-1][match.dealer],
        "winner": "" if match.winner is None else match.winner,
    }
    return {column: _quoted(value) for column, value in facts.items()}


@lru_cache(maxsize=64)
def _rules_cell(rules: Rules) -> str:
    return write_rules(rules.model_dump(mode="json", exclude_none=True))


def _kind(entry: Entry) -> str:
    if isinstance(entry, FinalTotals):
        return "final"
    if isinstance(entry, Round):
        return "tiebreak" if entry.tiebreak else ""
    return kind_of(entry)
