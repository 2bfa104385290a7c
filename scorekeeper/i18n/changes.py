"""Changes in words: what was done, and to what."""

from collections.abc import Callable, Sequence

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.figures import day, dotted, plain, series
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import goal, line_name
from scorekeeper.match.changes import Change, Kind
from scorekeeper.match.match import Match
from scorekeeper.match.people import PlayerRecord
from scorekeeper.services.changes import ListedChange

NameOf = Callable[[str], str]
"""Gives a player's name from their id, or nothing if they are not known."""


def what_was_done(listed: ListedChange, name_of: NameOf) -> str:
    """One sentence. An undoing names the change that it took back, or brought back."""
    change, times = listed.change, 0
    while change.kind == "undo":
        if change.together:
            return n_("{count} change was undone", "{count} changes were undone", change.together)
        earlier = listed.history[: listed.history.index(change)]
        undone = [each for each in earlier if each.id in change.undoes]
        if not undone:
            return _("An import was undone") if times % 2 == 0 else _("An import was brought back")
        change = undone[-1]
        times += 1
    what = _original(change, listed, name_of)
    if not times:
        return what
    return _("Undone: {what}", what=what) if times % 2 else _("Done again: {what}", what=what)


def _original(change: Change, listed: ListedChange, name_of: NameOf) -> str:
    parts, matches = (listed.totals.parts, listed.totals.matches) if listed.totals else (1, 1)
    if change.kind in ("import", "backup"):
        if not listed.totals:
            return _("It came in with an import")
        if not matches:
            return _("Players or rules were imported")
        return n_("{count:,} match was imported", "{count:,} matches were imported", matches)
    if isinstance(listed.subject, PlayerRecord):
        return _to_players(change, listed.subject.name, parts, name_of)
    if isinstance(listed.subject, Match):
        return _to_matches(change, listed.subject.game, matches)
    return _("Players or rules were imported")


def _to_players(change: Change, name: str, count: int, name_of: NameOf) -> str:
    if change.kind == "renamed":
        return _("{name} was renamed {other}", name=change.before.get("name", ""), other=change.after.get("name", ""))
    if change.kind == "merged" and count == 1:
        return _("{name} was merged into {other}", name=name, other=name_of(change.after.get("same_as") or "") or name)
    if change.kind == "merged":
        return n_("{count} pair of players was merged", "{count} pairs of players were merged", count)
    if change.kind == "two-people" and count == 1:
        return _("The players called {name} are two people", name=name)
    if change.kind == "two-people":
        return n_("{count} name is shared by two people", "{count} names are each shared by two people", count)
    if change.kind == "guest" and change.after.get("guest"):
        return _("{name} was made a guest", name=name)
    if change.kind == "guest":
        return _("{name} is no longer a guest", name=name)
    return _("{name} was removed from the players", name=name)


def _to_matches(change: Change, game: AnyGame, count: int) -> str:
    line = line_name(game, {str(kind): number for kind, number in change.number.items()})
    is_abandoned = change.after.get("ending") == "abandoned"
    said: dict[Kind, str] = {
        "corrected": _("{line} was changed", line=line),
        "struck": _("{line} was taken off the sheet", line=line),
        "added": _("{line} was put on the sheet", line=line),
        "rules": _("The rules were changed"),
        "played-on": _("The match was played on past its end"),
        "seat": _("A seat was given to another player"),
        "date": n_("{count} match was moved to another day", "{count} matches were moved to another day", count),
        "note": _("The note was changed"),
        "ended": _("The match was abandoned") if is_abandoned else _("The match was ended early"),
        "reopened": _("The match was opened again"),
        "deleted": _("The match was deleted"),
        "restored": _("The match was restored"),
        "winner": _("The winner of a tie was changed"),
        "same-match": n_(
            "{count} match was entered twice, and now counts once",
            "{count} matches were entered twice, and now count once",
            count,
        ),
        "both-played": n_(
            "{count} similar match was kept as a separate match",
            "{count} similar matches were kept as separate matches",
            count,
        ),
        "kept-version": _("One of two versions was kept"),
    }
    return said.get(change.kind, _("The match was changed"))


def points_moved(points: Sequence[tuple[str, int, int]], name_of: NameOf) -> str:
    return series(
        _("{name} from {before} to {after}", name=name_of(player), before=plain(before), after=plain(after))
        for player, before, after in points
    )


def which_match(match: Match) -> str:
    return dotted(goal(match), day(match.started_at) if match.started_at else "", series(match.everyones_names))


def said_at_table(change: Change, match: Match) -> str:
    """For the other screens of a match in play. Empty for a change that leaves its standings as they were."""
    if not (change.points or change.alters_result or "rules" in change.before or "sheet" in change.before):
        return ""
    name = next((player.name for player in match.everyone if change.by in (player.id, player.recorded_id)), "")
    number = change.number.get("round")
    if not name:
        return _("Another phone changed the scores. The score sheet has the details.")
    if number and match.game.round_is_a_game:
        return _("{name} changed game {number}", name=name, number=number)
    if number:
        return _("{name} changed round {number}", name=name, number=number)
    if change.kind == "rules":
        return _("{name} changed the rules", name=name)
    return _("{name} changed the scores", name=name)
