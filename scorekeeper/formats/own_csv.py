"""Our own CSV, a row for each player and round: out, and back in with nothing lost that counts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from scorekeeper.formats.match_file import read_records, reading_of
from scorekeeper.formats.places import by_place
from scorekeeper.formats.reading import MOST_REMARKS, Reading, check_matches, read_rules, write_rules
from scorekeeper.formats.sheets.dates import as_date, at_noon, days_in
from scorekeeper.formats.sheets.grid import Row, no_number, number_in
from scorekeeper.formats.sheets.lines import skipped
from scorekeeper.games import GAMES, game_named
from scorekeeper.match.entries import CardRound, Entry, FinalTotals, LineUp, Round, check_length, kind_of
from scorekeeper.match.match import Match
from scorekeeper.match.players import MOST_IN_A_MATCH
from scorekeeper.refusal import Caution, Malformed, located

_CARDS = ("hearts", "queen", "jack", "moon", "mountains", "penalties")
_FIRST = ("match", "date", "game", "round", "player", "points", "total")
_LAST = ("kind", "note", "entry", "seat", "player_id", "status", "rules")
_FIXED = (*_FIRST, *_CARDS, *_LAST, "match_note", "place", "dealer", "at", "next_dealer")
COLUMNS = tuple(dict.fromkeys(chain(_FIXED, *(game.columns for game in GAMES.values()))))
OPENING = ",".join(_FIRST).encode()
_KINDS = ("tiebreak", "adjustment", "final", "lineup")
_SPLITS = re.compile('[",;\t\r\n]')


def as_text(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would take for a formula, a number or a truth value."""
    stays = not text or (text[0].isalpha() and text.upper() not in ("TRUE", "FALSE"))
    return text if stays else f"'{text}"


def write_csv(matches: Iterable[Match]) -> str:
    rows = ([row.get(column, "") for column in COLUMNS] for match in matches for row in _rows(match))
    return "".join(map(csv_line, chain([COLUMNS], rows)))


def csv_line(cells: Iterable[object]) -> str:
    """The csv module leaves a `;` bare, and a spreadsheet that splits there would run what follows it."""
    quoted = ('"' + cell.replace('"', '""') + '"' if _SPLITS.search(cell) else cell for cell in map(str, cells))
    return ",".join(quoted) + "\r\n"


def _rows(match: Match) -> Iterator[dict[str, object]]:
    standings, game, met = match.standings, match.game, set[int]()
    date = match.started_at.isoformat() if match.started_at else ""
    about = {
        "status": standings.status,
        "rules": write_rules(match.rules.model_dump(mode="json", exclude_none=True)),
        "match_note": as_text(match.note),
        "next_dealer": "" if match.dealer is None else match.seatings[-1][match.dealer],
    }
    # The first entry shows who began, unless it is itself a change.
    first = -1 if match.entries and isinstance(match.entries[0], LineUp) else 0
    for index in range(first, len(match.entries)):
        entry = match.entries[max(0, index)]
        for seat, place in enumerate(match.seatings[index + 1]):
            row: dict[str, object] = {
                "match": match.id,
                "date": date,
                "game": game.id,
                "round": match.numbers[max(0, index)].get("round", ""),
                "player": as_text(match.everyone[place].name),
                "points": standings.scores[index][seat] if index >= 0 else 0,
                "total": 0 if index < 0 else standings.running[index][seat] if index < standings.counted else "",
                "kind": _kind(entry),
                "note": as_text(getattr(entry, "note", "")),
                "entry": index + 1,
                "seat": seat,
                "place": place if match.opening else "",
                "player_id": "" if place in met else match.everyone[place].id,
            }
            met.add(place)
            if isinstance(entry, CardRound):
                row |= game.cells(entry.cards, match.rules, seat)
            if isinstance(entry, Round) and seat == standings.dealers[index]:
                row |= {"dealer": 1, "at": entry.at.isoformat() if entry.at else ""}
            yield row | about if index == first else row  # Said once, to keep the file small.


def _kind(entry: Entry) -> str:
    if isinstance(entry, Round):
        return "final" if isinstance(entry, FinalTotals) else "tiebreak" if entry.tiebreak else ""
    return kind_of(entry)


def _columns(header: Row) -> dict[str, int]:
    return {cell.casefold().replace(" ", "_"): column for column, cell in enumerate(header.cells)}


def is_own(header: Row) -> bool:
    return {*_FIRST, *_LAST} <= _columns(header).keys()


class _Pile(NamedTuple):
    line: int
    place: int
    points: int
    kind: str
    note: str
    cards: tuple[int | str, ...]
    dealt_at: str | None
    """None unless they dealt."""


@dataclass
class _MatchRows:
    """One match's rows, cut down to what is needed as they go by."""

    record: dict[str, Any]
    places: dict[int, tuple[str, str]] = field(default_factory=dict)
    entries: dict[int, dict[int, _Pile]] = field(default_factory=dict)


def read_own(header: Row, rest: Iterator[Row], fingerprint: str) -> Reading:
    at = _columns(header)
    matches: dict[str, _MatchRows] = {}
    remarks: list[Caution] = []
    for row in rest:
        if not (row[at["game"]] or row[at["player"]]):  # A remark or a sum, added in a spreadsheet.
            remarks.append(skipped(row))
            if len(remarks) > MOST_REMARKS:
                raise Malformed("too-many-remarks", limit=MOST_REMARKS)
            continue
        if row[at["match"]] not in matches:
            record = {
                "id": row[at["match"]],
                "game": row[at["game"]].lower(),
                "started_at": _time(row[at["date"]]),
            }
            matches[row[at["match"]]] = _MatchRows(record)
            check_matches(len(matches))
        found, name = matches[row[at["match"]]], row[at["player"]].removeprefix("'")
        entry, seat, points = (_number(row, at[key], name) for key in ("entry", "seat", "points"))
        with located(cell=row.cell(at["game"])):
            columns = game_named(found.record["game"]).columns
        if row[at["rules"]]:
            with located(cell=row.cell(at["rules"])):
                found.record["rules"] = read_rules(row[at["rules"]])
            found.record["status"] = row[at["status"]].lower() or None
            found.record["note"] = row[at.get("match_note")].removeprefix("'")
            if row[at.get("next_dealer")]:
                found.record["dealer"] = _number(row, at["next_dealer"], name)
        place = _number(row, at["place"], name) if row[at.get("place")] else seat
        known_as, player_id = found.places.setdefault(place, (name, ""))
        if len(found.places) > MOST_IN_A_MATCH:
            raise Malformed("too-many-players", limit=MOST_IN_A_MATCH).at(cell=row.cell(at["player"]))
        if known_as != name:
            raise Malformed("seat-renamed", other=known_as).at(cell=row.cell(at["player"]), player=name)
        found.places[place] = (name, player_id or row[at["player_id"]])
        piles = found.entries.setdefault(entry, {})
        check_length(len(found.entries) // 3)
        if seat in piles:
            raise Malformed("scored-twice").at(cell=row.cell(at["points"]), player=name)
        cards = tuple(
            n if (n := number_in(cell)) is not None else cell.lower() for cell in (row[at.get(c)] for c in columns)
        )
        kind, note = row[at["kind"]].lower(), row[at["note"]].removeprefix("'")
        dealt_at = row[at.get("at")] if row[at.get("dealer")] == "1" else None
        piles[seat] = _Pile(row.number, place, points, kind, note, cards, dealt_at)
    records = read_records(map(_record, matches.values()))
    for found, (match, *_) in zip(matches.values(), records, strict=True):
        for scores, line in zip(reversed(match.standings.scores), reversed(_lines(found)), strict=False):
            for score, pile in zip(scores, line, strict=True):
                if score != pile.points:
                    cell, name = Row(pile.line, ()).cell(at["points"]), found.places[pile.place][0]
                    raise Malformed("points-differ", said=pile.points, found=score).at(cell=cell, player=name)
    return reading_of("export", records, fingerprint).with_notes(remarks)


def _time(cell: str) -> str | None:
    """Our own times pass as they are; a spreadsheet may have cut one down to a date."""
    if "T" in cell and cell[-6:-5] in ("+", "-"):
        return cell
    days = {*days_in(as_date(cell)).values()}
    return at_noon(min(days)).isoformat() if len(days) == 1 else None


def _number(row: Row, column: int, player: str) -> int:
    if (number := number_in(row[column])) is None:
        raise no_number(row[column]).at(cell=row.cell(column), player=player or None)
    return number


def _lines(found: _MatchRows) -> list[list[_Pile]]:
    return [[piles[seat] for seat in sorted(piles)] for _, piles in sorted(found.entries.items())]


def _record(found: _MatchRows) -> dict[str, Any]:
    game, order, lines = game_named(found.record["game"]), sorted(found.places), _lines(found)
    has_changes = any(piles[0].kind == "lineup" for piles in lines)
    seating = [pile.place for pile in lines[0]] if has_changes else order
    rounds: list[dict[str, Any]] = []
    for piles in lines:
        first, points, entry = piles[0], [pile.points for pile in piles], dict[str, Any]()
        if first.kind and first.kind not in _KINDS:
            raise Malformed("not-a-choice", key="kind", value=first.kind, expected=_KINDS).at(line=first.line)
        present = [pile.place for pile in piles]
        seating = present if first.kind == "lineup" else seating
        if present != seating:
            odd = min(set(present) ^ set(seating) or present)
            raise Malformed("score-missing").at(line=first.line, player=found.places[odd][0])
        if first.kind == "lineup" or (has_changes and not rounds):
            rounds.append({"lineup": [order.index(place) for place in seating]})
        if first.kind == "lineup":
            continue
        if first.kind == "adjustment":
            entry = {"adjust": points, "note": first.note}
        elif first.kind == "final":
            entry = {"points": points, "final": True}
        elif any(cell != "" for pile in piles for cell in pile.cards):
            with located(line=first.line):
                entry = game.from_cells([dict(zip(game.columns, pile.cards, strict=True)) for pile in piles])
        entry = (entry or {"points": points}) | ({"tiebreak": True} if first.kind == "tiebreak" else {})
        for seat, pile in enumerate(piles):
            entry |= {} if pile.dealt_at is None else {"dealer": seat, "at": _time(pile.dealt_at)}
        rounds.append(by_place(game, entry, [*map(order.index, seating)], len(order)) if has_changes else entry)
    names, ids = zip(*(found.places[place] for place in order), strict=True)
    played = next((entry["at"] for entry in reversed(rounds) if entry.get("at")), None)
    return found.record | {"players": names, "player_ids": ids, "rounds": rounds, "played_at": played}
