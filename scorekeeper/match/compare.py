"""Comparing two accounts of one match, as two phones or a phone and a file have it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from scorekeeper.match.changes import missing_from
from scorekeeper.match.earlier import beside, is_same_version
from scorekeeper.match.entries import Entry, LineUp, figures
from scorekeeper.match.match import Match
from scorekeeper.match.recording import facts_of, is_arrival, kept_by_import

_UNSET = {"ending": None, "winner": None, "note": ""}
"""A match gains these in ordinary play, and earlier releases noted no change for that."""
_COMPARED = ("rules", "started_at", "deleted", *_UNSET)


def is_earlier_state(old: Match, new: Match) -> bool:
    """Whether `new` is the same as `old`, or what it became. Then dropping `old` loses nothing."""
    return old.game.id == new.game.id and _has_players(old, new) and _has_facts(old, new) and _has_sheet(old, new)


def _replaced(old: Match, new: Match, key: str) -> list[Any]:
    """The values of a fact that `new` is known to have replaced. If `old` changed it too, the two went apart."""
    own = [change for change in missing_from(new.changes, old.changes) if not is_arrival(change)]
    if any(key in change.before for change in own):
        return []
    return [change.before[key] for change in missing_from(old.changes, new.changes) if key in change.before]


def _has_players(old: Match, new: Match) -> bool:
    if old.everyone == new.everyone[: len(old.everyone)]:
        return True
    return [player.recorded_id for player in old.everyone] in _replaced(old, new, "players")


def _has_facts(old: Match, new: Match) -> bool:
    was, now = facts_of(old), facts_of(new)
    # A sheet has only the day, and each phone reads that in its own time zone.
    if (
        old.source
        and new.source
        and old.started_at
        and new.started_at
        and old.started_at.date() == new.started_at.date()
    ):
        now["started_at"] = was["started_at"]
    if not old.entries:
        now["rules"] = now["rules"] | {"first_dealer": was["rules"]["first_dealer"]}
    for key in _COMPARED:
        is_unchanged = not any(key in change.before for change in missing_from(new.changes, old.changes))
        is_gained = key in _UNSET and was[key] == _UNSET[key] and is_unchanged
        if was[key] != now[key] and not is_gained and was[key] not in _replaced(old, new, key):
            return False
    is_ended_sooner = old.ending and old.ending == new.ending and len(old.entries) < len(new.entries)
    return not is_ended_sooner or bool(missing_from(old.changes, new.changes))


def _has_sheet(old: Match, new: Match) -> bool:
    def is_kept(entry: Entry, among: Iterable[Entry]) -> bool:
        return any(is_same_version(new, entry, other) for other in among)

    replaced_there = [version.entry for version in new.earlier]
    replaced_here = [version.entry for version in old.earlier]
    if not all(is_kept(entry, replaced_there) for entry in replaced_here):
        return False
    was = [figures(old.game, entry) for entry in old.entries]
    now = [figures(new.game, entry) for entry in new.entries]
    if was == now:
        return old.dealer in (None, new.dealer) and (new.tiebreak or not old.tiebreak)
    if old.seatings[0] != new.seatings[0]:
        return False
    if was == now[: len(was)]:
        return True
    if len(replaced_here) == len(replaced_there) and not missing_from(old.changes, new.changes):
        return False
    line_ups = [[entry for entry in match.entries if isinstance(entry, LineUp)] for match in (old, new)]
    scored = [entry for entry in old.entries if not isinstance(entry, LineUp)]
    is_within = line_ups[0] == line_ups[1][: len(line_ups[0])]
    return is_within and all(is_kept(entry, [*new.entries, *replaced_there]) for entry in scored)


def combined(match: Match, others: Iterable[Match]) -> Match:
    """With what these other accounts know of its past: their changes, earlier versions and answers."""
    for other in others:
        news = missing_from(match.changes, other.changes)
        answers = [each for change in news for each in change.after.get("distinct_from", ()) if isinstance(each, str)]
        match = replace(
            beside(match, [replace(other, entries=())]),
            changes=(*match.changes, *news),
            distinct_from=tuple(dict.fromkeys([*match.distinct_from, *answers])),
        )
    return kept_by_import(match)
