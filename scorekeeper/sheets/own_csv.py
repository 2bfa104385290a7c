"""Our own CSV, a row for each player and round: out, and back in with nothing lost that counts."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.games import GAMES, game_named
from scorekeeper.match.entries import Adjustment, CardRound, FinalTotals, check_length, written_note
from scorekeeper.match.match import Match
from scorekeeper.refusal import Caution, Malformed, located
from scorekeeper.sheets.columns import score_in, skip
from scorekeeper.sheets.dates import at_noon, days_in
from scorekeeper.sheets.grid import Row, number_in
from scorekeeper.sheets.match_file import read_matches
from scorekeeper.sheets.reading import Reading, check_matches, check_seats, read_rule

_CARDS = tuple(dict.fromkeys(column for game in GAMES.values() for column in game.columns))
_FIRST = ("match", "date", "game", "round", "player", "points", "total")
_LAST = ("kind", "note", "entry", "seat", "player_id", "status", "rules")
COLUMNS = (*_FIRST, *_CARDS, *_LAST, "match_note")
OPENING = ",".join(_FIRST).encode()
_KINDS = ("tiebreak", "adjustment", "final")


def as_text(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would take for a formula, a number or a truth value."""
    stays = not text or (text[0].isalpha() and text.upper() not in ("TRUE", "FALSE"))
    return text if stays else f"'{text}"


def write_csv(matches: Iterable[Match]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    for match in matches:
        writer.writerows(_rows(match))
    return out.getvalue()


def _rows(match: Match) -> Iterator[dict[str, object]]:
    standings = match.standings
    date = match.started_at.isoformat() if match.started_at else ""
    rules = " ".join(f"{key}={value}" for key, value in match.rules.model_dump(exclude_none=True).items())
    for index, entry in enumerate(match.entries):
        for seat, player in enumerate(match.players):
            row: dict[str, object] = {
                "match": match.id,
                "date": date,
                "game": match.game.id,
                "round": match.numbers[index].get("round", ""),
                "player": as_text(player.name),
                "points": standings.scores[index][seat],
                "total": standings.running[index][seat] if index < standings.counted else "",
                "entry": index + 1,
                "seat": seat,
            }
            if isinstance(entry, Adjustment):
                row |= {"kind": "adjustment", "note": as_text(written_note(entry))}
            elif isinstance(entry, FinalTotals):
                row["kind"] = "final"
            elif entry.tiebreak:
                row["kind"] = "tiebreak"
            if isinstance(entry, CardRound):
                row |= match.game.cells(entry.cards, match.rules, seat)
            if index == 0:  # Said once, to keep the file small.
                row |= {"player_id": player.id, "status": standings.status, "rules": rules}
                row["match_note"] = as_text(match.note)
            yield row


def _columns(header: Row) -> dict[str, int]:
    return {cell.casefold().replace(" ", "_"): column for column, cell in enumerate(header.cells)}


def is_own(header: Row) -> bool:
    return {*_FIRST, *_LAST} <= _columns(header).keys()


@dataclass
class _MatchRows:
    """One match's rows, cut down to what is needed as they go by."""

    record: dict[str, Any]
    seats: dict[int, tuple[str, str]] = field(default_factory=dict)
    entries: dict[int, dict[int, tuple[Any, ...]]] = field(default_factory=dict)


def read_own(header: Row, rest: Iterator[Row], fingerprint: str) -> Reading:
    at = _columns(header)
    matches: dict[str, _MatchRows] = {}
    remarks: list[Caution] = []
    for row in rest:
        if not (row[at["game"]] or row[at["player"]]):  # A remark or a sum, added in a spreadsheet.
            skip(row, remarks)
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
        entry, seat, points = (score_in(row, at[key], name, None) for key in ("entry", "seat", "points"))
        with located(cell=row.cell(at["game"])):
            columns = game_named(found.record["game"]).columns
        if row[at["rules"]]:
            with located(cell=row.cell(at["rules"])):
                found.record["rules"] = dict(map(read_rule, row[at["rules"]].lower().split()))
            found.record["status"] = row[at["status"]].lower() or None
            found.record["note"] = row[at.get("match_note")].removeprefix("'")
        known_as, player_id = found.seats.setdefault(seat, (name, ""))
        check_seats(len(found.seats), row, at["player"])
        if known_as != name:
            raise Malformed("seat-renamed", other=known_as).at(cell=row.cell(at["player"]), player=name)
        found.seats[seat] = (name, player_id or row[at["player_id"]])
        piles = found.entries.setdefault(entry, {})
        check_length(len(found.entries) // 2)
        if seat in piles:
            raise Malformed("scored-twice").at(cell=row.cell(at["points"]), player=name)
        cards = tuple(
            n if (n := number_in(cell)) is not None else cell.lower() for cell in (row[at.get(c)] for c in columns)
        )
        piles[seat] = (row.number, points, row[at["kind"]].lower(), row[at["note"]].removeprefix("'"), cards)
    reading = read_matches("export", (_record(found) for found in matches.values()), fingerprint)
    for found, match in zip(matches.values(), reading.matches, strict=True):
        for scores, (_, piles) in zip(match.standings.scores, sorted(found.entries.items()), strict=True):
            for score, name, (_, (line, points, *_)) in zip(scores, match.names, sorted(piles.items()), strict=True):
                if score != points:
                    cell = Row(line, ()).cell(at["points"])
                    raise Malformed("points-differ", said=points, found=score).at(cell=cell, player=name)
    return reading.with_notes(remarks)


def _time(cell: str) -> str | None:
    """Our own times pass as they are; a spreadsheet may have cut one down to a date."""
    if "T" in cell and cell[-6:-5] in ("+", "-"):
        return cell
    days = days_in(cell)
    return at_noon(days[0]).isoformat() if len(days) == 1 else None


def _record(found: _MatchRows) -> dict[str, Any]:
    game, seats = game_named(found.record["game"]), sorted(found.seats)
    rounds: list[dict[str, Any]] = []
    for _, piles in sorted(found.entries.items()):
        line, _, kind, note, _ = piles[min(piles)]
        if missing := [seat for seat in seats if seat not in piles]:
            raise Malformed("score-missing").at(line=line, player=found.seats[missing[0]][0])
        if kind and kind not in _KINDS:
            raise Malformed("not-a-choice", key="kind", value=kind, expected=_KINDS).at(line=line)
        points, cards = [piles[seat][1] for seat in seats], [piles[seat][4] for seat in seats]
        if kind == "adjustment":
            rounds.append({"adjust": points, "note": note})
        elif kind == "final":
            rounds.append({"points": points, "final": True})
        elif any(cell != "" for pile in cards for cell in pile):
            with located(line=line):
                cells = [dict(zip(game.columns, pile, strict=True)) for pile in cards]
                rounds.append(game.from_cells(cells) | {"tiebreak": kind == "tiebreak"})
        else:
            rounds.append({"points": points, "tiebreak": kind == "tiebreak"})
    names, ids = zip(*(found.seats[seat] for seat in seats), strict=True)
    return found.record | {"players": names, "player_ids": ids, "rounds": rounds}
