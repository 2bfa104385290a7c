"""Ids for matches that have none in their file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from scorekeeper.formats.reading import Origin, Reading, Steps, derived_id
from scorekeeper.games.game import AnyGame, as_line
from scorekeeper.games.names import name_key
from scorekeeper.match.entries import CardRound, Entry, figures
from scorekeeper.match.match import Match


def written_lines(match: Match) -> list[str]:
    """Its entries, to compare. Which rounds of a sheet are tie-breaks depends on the rules it was read by."""
    return [_written_line(match.game, entry) for entry in match.entries]


def _written_line(game: AnyGame, entry: Entry) -> str:
    if isinstance(entry, CardRound):
        return str(entry.cards.text)
    said = figures(game, entry)
    said.pop("tiebreak", None)
    return as_line(said)


def names_mark(names: Sequence[str]) -> str:
    return derived_id(*map(name_key, names))


def with_ids(reading: Reading, fingerprint: str, dates: Sequence[datetime | None]) -> Steps[Reading]:
    """Give each match with no id one made from its contents. Equal matches are counted off, and so stay apart."""
    matches = list(reading.matches)
    origins = {}
    seen = Counter[str]()
    for index, (match, dated) in enumerate(zip(matches, dates, strict=True)):
        if match.id:
            continue
        said: list[object]
        if reading.is_sheet:  # Its game and rules are options, and its dates have no time zone.
            said = [dated and str(dated.date())]
        else:
            said = [str(dated), match.game.id, match.rules.model_dump()]
        contents = derived_id(names_mark(match.everyones_names), *said, *written_lines(match))
        matches[index] = replace(match, id=derived_id(contents, seen[contents]))
        seen[contents] += 1
        origins[matches[index].id] = Origin(derived_id(fingerprint, index), dated)
        yield 1
    return replace(reading, matches=matches, origins=origins)


def contents(match: Match) -> dict[str, Any]:
    """What an import compares, apart from who played and when. Release 1.1 did not keep who dealt each round."""
    return {
        "game": match.game.id,
        "rules": match.rules.model_dump(mode="json", exclude_none=True, exclude={"first_dealer"}),
        "status": match.standings.status,
        "seats": match.seatings[0],
        "rounds": [figures(match.game, entry, match.rules) for entry in match.entries],
        "dealer": None if match.standings.over else match.standings.dealer,
        "note": match.note,
        "winner": match.winner,
    }
