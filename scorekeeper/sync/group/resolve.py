"""Which version of a match counts, and which are kept beside it until someone chooses. Pure."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from scorekeeper.sync.group.records import Body, Record, Version

_GROWS = {"rounds", "earlier", "player_ids", "status", "note", "played_at", "dealer", "tiebreak", "source", "order"}
_ENDINGS = ("stopped", "abandoned")


class Resolution(NamedTuple):
    counted: Version
    rivals: tuple[Version, ...]
    """Each has something that the counted one lacks."""
    scorer: str
    """Empty once the match is over."""


def is_open(body: Body) -> bool:
    return not body.get("deleted") and (body["status"] == "playing" or bool(body.get("tiebreak")))


def ranked(record: Record) -> list[Version]:
    def rank(version: Version) -> tuple[int, bool, int, str]:
        return version.lead, not version.body.get("deleted"), len(version.body["rounds"]), version.name

    return sorted(record, key=rank, reverse=True)


def resolve(record: Record, who: Mapping[str, str]) -> Resolution:
    """`who` gives each player's id for the one whom they turned out to be."""
    versions, kept = ranked(record), list[Version]()
    for version in versions:
        if not any(_holds(other.body, version.body, who) for other in kept):
            # It takes the place of the best that it holds whole.
            held = [at for at, other in enumerate(kept) if _holds(version.body, other.body, who)]
            kept = [other for at, other in enumerate(kept) if at not in held]
            kept.insert(min(held, default=len(kept)), version)
    scorer = next((version.scorer for version in versions if version.scorer), "")
    return Resolution(kept[0], tuple(kept[1:]), scorer if is_open(kept[0].body) else "")


def _holds(longer: Body, shorter: Body, who: Mapping[str, str]) -> bool:
    """Whether one is the other, or the other played on."""
    if any(longer.get(key) != shorter.get(key) for key in (longer.keys() | shorter.keys()) - _GROWS):
        return False
    ours, theirs = ([who.get(player, player) for player in body["player_ids"]] for body in (longer, shorter))
    more, fewer = ([*map(_figures, body["rounds"])] for body in (longer, shorter))
    shelved, lacked = ([_figures(each["entry"]) for each in body.get("earlier", ())] for body in (longer, shorter))
    said = ["note", *(["dealer", "tiebreak"] if more == fewer else [])]
    return (
        ours == theirs
        and more[: len(fewer)] == fewer
        and all(entry in shelved for entry in lacked)
        and all(shorter.get(key) in (None, longer.get(key)) for key in said)
        and (shorter["status"] not in _ENDINGS or (shorter["status"], fewer) == (longer["status"], more))
    )


def _figures(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Two scorers who save the same round do so at different times."""
    return {key: value for key, value in entry.items() if key not in ("at", "line")}
