"""What a group's records say about its players. Pure, so that phones with the same records agree."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from scorekeeper.games.models import parse
from scorekeeper.match.compare import is_earlier_state
from scorekeeper.match.match import Match
from scorekeeper.match.people import Id, PlayerRecord
from scorekeeper.sync.group.records import Record, foremost

__all__ = ["Id", "player_in", "proved_the_same"]


def player_in(record: Record) -> PlayerRecord:
    """Two phones' changes are both made. If both changed one field, all pick the same winner."""
    first = foremost(record)
    others = (parse(PlayerRecord, version.body) for version in record if version is not first)
    return parse(PlayerRecord, first.body).combined(others)


def proved_the_same(record: Record, matches: Mapping[str, Match]) -> Iterator[tuple[str, str]]:
    """Pairs of ids that are one person's, given a match's record and each of its versions as a match.

    `matches` is keyed by `Version.name`.

    Two phones that came by the same match apart, as by importing one sheet, may each have added its players.
    """
    for one, other in combinations(record, 2):
        ours, theirs = matches[one.name], matches[other.name]
        have_one_origin = bool(one.vector.keys() & other.vector.keys())
        is_reseated = any(change.kind == "seat" for change in (*ours.changes, *theirs.changes))
        if have_one_origin or is_reseated or len(ours.everyone) != len(theirs.everyone):
            continue
        in_their_seats = replace(ours, everyone=theirs.everyone)
        if is_earlier_state(in_their_seats, theirs) or is_earlier_state(theirs, in_their_seats):
            seats = zip(ours.everyone, theirs.everyone, strict=True)
            yield from ((our.id, their.id) for our, their in seats if our.id != their.id)
