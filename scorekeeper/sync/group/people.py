"""Who is who, from every player's record. Pure, so phones with the same records have the same players."""

from collections.abc import Collection, Iterable, Mapping
from itertools import count
from typing import Annotated, NamedTuple

from pydantic import Field

from scorekeeper.games.models import Frozen, Mark
from scorekeeper.games.names import LONGEST_NAME, name_key
from scorekeeper.match.players import COLOURS
from scorekeeper.sync.group.records import Record, foremost

Id = Annotated[str, Field(strict=True, pattern=r"^[\w-]{1,40}$")]


class PlayerBody(Frozen):
    name: Annotated[str, Field(strict=True)]
    colour: Annotated[int, Field(strict=True, ge=0, lt=COLOURS)]
    guest: Mark
    removed: Mark
    into: Id | None
    born: Annotated[str, Field(strict=True, max_length=1000)]
    """Their first name, and how many had had it. Two phones that each add the next Ann have added one player."""


class Person(NamedTuple):
    """A player as the database lists them."""

    name: str
    colour: int
    guest: bool
    removed: bool
    into: str | None


def birth(name: str, records: Iterable[Record]) -> str:
    taken = {record[0].body["born"] for record in records}
    return next(born for number in count() if (born := f"{name_key(name)} {number}") not in taken)


def people_of(records: Mapping[str, Record], tables: Collection[Collection[str]]) -> dict[str, Person]:
    """By id. `tables` says who has sat together, and those are never one person, whatever was merged elsewhere."""
    matches_of: dict[str, set[int]] = {player: set() for player in records}
    for number, table in enumerate(tables):
        for player in table:
            matches_of[player].add(number)
    circles = {player: {player} for player in records}

    def sat_at(player: str) -> set[int]:
        return set().union(*(matches_of[each] for each in circles[player]))

    first_born: dict[str, str] = {}
    for player, record in sorted(records.items()):
        merges = {version.body["into"] for version in record} & records.keys()
        for other in [*sorted(merges), first_born.setdefault(record[0].body["born"], player)]:
            if other not in circles[player] and not sat_at(player) & sat_at(other):
                circle = circles[player] | circles[other]
                circles |= dict.fromkeys(circle, circle)

    people, named = dict[str, Person](), dict[str, set[int]]()
    for player, circle in sorted(circles.items()):
        kept = [each for each in circle if not any(v.body["into"] in circle for v in records[each])] or [*circle]
        if player != min(kept):
            body = foremost(records[player]).body
            people[player] = Person(body["name"], body["colour"], body["guest"], False, min(kept))
            continue
        body, seats = foremost(version for each in sorted(kept) for version in records[each]).body, sat_at(player)
        # Two phones may give one name to two players at one table, whom a sheet must tell apart.
        names = (f"{body['name'][: LONGEST_NAME - 4]} {number}" if number > 1 else body["name"] for number in count(1))
        name = next(name for name in names if not named.get(name_key(name), set()) & seats)
        named.setdefault(name_key(name), set()).update(seats)
        people[player] = Person(name, body["colour"], body["guest"], body["removed"] and not seats, None)
    return people
