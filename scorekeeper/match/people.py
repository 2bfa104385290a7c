"""A player's record, and who is who given everyone's records. Phones with the same records have the same players."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Annotated, Any, NamedTuple

from pydantic import Field, model_validator

from scorekeeper.games.models import Frozen, Mark, parse
from scorekeeper.games.names import LONGEST_NAME, known_name, name_key
from scorekeeper.match.changes import Change, Facts, missing_from
from scorekeeper.match.players import COLOURS

Id = Annotated[str, Field(strict=True, pattern=r"^[\w-]{1,40}$")]


class PlayerRecord(Frozen):
    name: Annotated[str, Field(strict=True)]
    colour: Annotated[int, Field(strict=True, ge=0, lt=COLOURS)]
    guest: Mark = False
    removed: Mark = False
    same_as: Id | None = None
    """The player whom they were merged into. Their matches keep their own id, so this can be undone."""
    distinct_from: tuple[Id, ...] = ()
    """Namesakes who have been said to be other people."""
    added: Annotated[int, Field(strict=True, ge=0)] = 0
    """When, in seconds. Of two namesakes, the one who came first keeps the plain name."""
    changes: tuple[Change, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_release_2(cls, given: Any) -> Any:
        """A group's stored records and backups have `into` for `same_as`, and a `born` that means nothing now."""
        if isinstance(given, dict) and "born" in given:
            return {key: value for key, value in given.items() if key not in ("born", "into")} | {
                "same_as": given.get("into")
            }
        return given

    def written(self) -> Facts:
        return self.model_dump(mode="json", exclude_defaults=True)

    def changed(self, change: Change, **facts: Any) -> "PlayerRecord":
        """With these facts, and with the change in its list if any of them is new."""
        was = self.model_dump(mode="json", include=set(facts))
        now = parse(PlayerRecord, self.written() | facts).model_dump(mode="json", include=set(facts))
        after = {key: value for key, value in now.items() if value != was[key]}
        if not after and not change.undoes:
            return self
        change = change.model_copy(update={"before": {key: was[key] for key in after}, "after": after})
        return parse(PlayerRecord, self.written() | after | {"changes": (*self.changes, change)})

    def check_changes(self) -> None:
        """Refuse a record from outside with a change that could not be made to it, or undone."""
        plain = self.model_dump(mode="json", exclude={"changes"})
        for change in self.changes:
            for facts in (change.before, change.after):
                known_name(parse(PlayerRecord, plain | facts).name)

    def combined(self, others: Iterable["PlayerRecord"]) -> "PlayerRecord":
        """With the changes that these other accounts of the player have, and this one lacks, made to it."""
        record = self
        for other in others:
            for change in missing_from(record.changes, other.changes):
                facts = {key: value for key, value in change.after.items() if key != "changes"}
                record = parse(PlayerRecord, record.written() | facts | {"changes": (*record.changes, change)})
        return record


class Person(NamedTuple):
    """A player as the screens show them."""

    name: str
    """A namesake's has a number after it."""
    merged_into: str | None
    is_removed: bool


def who_is_who(records: Mapping[str, PlayerRecord], matches_of: Callable[[str], set[str]]) -> dict[str, Person]:
    """By id. `matches_of` gives a player's matches, leaving out deleted ones."""
    circles = _circles(records, matches_of)
    people: dict[str, Person] = {}
    living = []
    for player, circle in circles.items():
        record = records[player]
        kept = min([each for each in circle if records[each].same_as not in circle] or circle)
        if player != kept:
            people[player] = Person(record.name, kept, is_removed=False)
        elif record.removed and not any(map(matches_of, circle)):
            people[player] = Person(record.name, None, is_removed=True)
        else:
            living.append(player)
    living.sort(key=lambda player: (records[player].added, player))
    names = _told_apart([records[player].name for player in living])
    return people | {player: Person(name, None, is_removed=False) for player, name in zip(living, names, strict=True)}


def _circles(records: Mapping[str, PlayerRecord], matches_of: Callable[[str], set[str]]) -> dict[str, set[str]]:
    """For each id, all the ids of that person. Two who sat at one table stay two, whatever was merged elsewhere."""
    circles = {player: {player} for player in records}

    def played(player: str) -> set[str]:
        return set().union(*map(matches_of, circles[player]))

    for player in sorted(records):
        other = records[player].same_as
        if other in circles and other not in circles[player] and played(player).isdisjoint(played(other)):
            circle = circles[player] | circles[other]
            circles |= dict.fromkeys(circle, circle)
    return circles


def _told_apart(names: Sequence[str]) -> list[str]:
    """The names, with a number after each one that has come before: Chris, Chris 2."""
    taken = set(map(name_key, names))
    seen: set[str] = set()
    shown = []
    for name in names:
        if name_key(name) in seen:
            numbered = (f"{name[: LONGEST_NAME - 4]} {number}" for number in count(2))
            name = next(each for each in numbered if name_key(each) not in taken)
            taken.add(name_key(name))
        seen.add(name_key(name))
        shown.append(name)
    return shown
