"""Phrases about a match, shared by the screens, the printed sheet and the text for a group chat."""

from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.figures import day, dotted, listed, plain, series
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.sentences import title_of
from scorekeeper.match.entries import FinalTotals
from scorekeeper.match.log import ChangeSummary, Kind
from scorekeeper.match.match import Match
from scorekeeper.match.standings import Status


def outcome(status: Status, winners: Sequence[str]) -> str:
    if winners:
        return n_("{names} wins", "{names} share the win", len(winners), names=listed(winners))
    if status == "playing":
        return _("In play")
    return _("Abandoned") if status == "abandoned" else _("No winner")


def headline(match: Match) -> str:
    return outcome(match.standings.status, [match.names[seat] for seat in match.standings.winners])


def direction(game: AnyGame) -> str:
    return _("Highest wins") if game.highest_wins else _("Lowest wins")


def goal(match: Match) -> str:
    game, rules = match.game, match.rules
    if target := game.target(rules):
        return _("{game} to {target}", game=title_of(game), target=target)
    if not (length := game.length(rules)) or (length == 1 and game.round_is_a_game):
        return title_of(game)
    if game.round_is_a_game:
        return n_("{game}, {count} game", "{game}, {count} games", length, game=title_of(game))
    return n_("{game}, {count} round", "{game}, {count} rounds", length, game=title_of(game))


def how_it_went(match: Match) -> str:
    """Why it ended, or how far it has come."""
    last = match.entries[match.last_round] if match.last_round is not None else None
    return dotted(
        _("Final totals only") if isinstance(last, FinalTotals) else rounds_of(match.game).count(match.played),
        _("Ended early") if match.standings.status == "stopped" and match.has_end else "",
        _("With a tie-break") if getattr(last, "tiebreak", False) else "",
    )


def why(match: Match) -> str:
    """How the winner was found, which is not always by the best total."""
    standings = match.standings
    if standings.contenders and len(standings.contenders) < match.seats:
        return _("Only {names} could win the tie-break", names=listed([match.names[s] for s in standings.contenders]))
    return direction(match.game)


def drops(match: Match, index: int, names: Sequence[str]) -> list[str]:
    """Whose totals the rules cut down after a round, with `names` by seat."""
    standings = match.standings
    return [
        _("{name} drops to {total}", name=names[seat], total=standings.running[index][seat])
        for seat, drop in enumerate(standings.drops.get(index, ()))
        if drop
    ]


def scores(names: Iterable[str], points: Iterable[object]) -> str:
    return series(_("{name} {score}", name=name, score=score) for name, score in zip(names, points, strict=True))


def total_label(name: str, total: int, this_round: int | None = None) -> str:
    if this_round is None:
        return _("{name}, total {total}", name=name, total=total)
    return _("{name}, total {total}, this round {points}", name=name, total=total, points=this_round)


def rank_label(name: str, total: int, rank: int) -> str:
    return _("{name}, total {total}, rank {rank}", name=name, total=total, rank=rank)


def line_name(game: AnyGame, number: Mapping[str, int]) -> str:
    if "round" in number:
        return rounds_of(game).name(number["round"])
    return _("Adjustment {number}", number=number["adjustment"]) if "adjustment" in number else _("New line-up")


def entry_name(match: Match, index: int) -> str:
    is_final = isinstance(match.entries[index], FinalTotals)
    return _("Final totals") if is_final else line_name(match.game, match.numbers[index])


def arrivals(match: Match, index: int) -> str:
    """What a change of line-up changed."""
    before, after = match.at_table(index), match.at_table(index + 1)
    left, came = [p.name for p in before if p not in after], [p.name for p in after if p not in before]
    return dotted(
        n_("{names} leaves", "{names} leave", len(left), names=listed(left)) if left else "",
        n_("{names} arrives", "{names} arrive", len(came), names=listed(came)) if came else "",
    ) or _("New line-up")


def undone(game: AnyGame, summary: ChangeSummary, *, redone: bool = False) -> str:
    """What an undo took back, or a redo brought back."""
    if summary.kind == "saved":
        return (rounds_of(game).redid if redone else rounds_of(game).undid)(summary.number["round"])
    name = line_name(game, summary.number)
    both: dict[Kind, tuple[str, str]] = {
        "added": (_("{line} is off the sheet.", line=name), _("{line} is back on the sheet.", line=name)),
        "corrected": (_("{line} is as it was before the change.", line=name), _("{line} is changed again.", line=name)),
        "struck": (_("{line} is back on the sheet.", line=name), _("{line} is deleted again.", line=name)),
        "line-up": (_("Undid the change of line-up."), _("Redid the change of line-up.")),
        "seat": (_("Undid the change of line-up."), _("Redid the change of line-up.")),
        "rules": (_("Undid the change of rules."), _("Redid the change of rules.")),
        "dealer": (_("Undid the change of who begins."), _("Redid the change of who begins.")),
        "date": (_("Undid the change of date."), _("Redid the change of date.")),
        "note": (_("Undid the change of note."), _("Redid the change of note.")),
        "ended": (_("Undid ending the match."), _("The match is ended again.")),
        "reopened": (_("Undid reopening the match."), _("The match is open again.")),
        "deleted": (_("The match is restored."), _("The match is deleted again.")),
        "restored": (_("The match is deleted again."), _("The match is restored.")),
    }
    return both[summary.kind][redone]


def result_text(match: Match) -> str:
    standings = match.standings
    places = [f"{standings.ranks[s]}. {match.names[s]}  {plain(standings.totals[s])}" for s in standings.order]
    heading = dotted(goal(match), day(match.started_at) if match.started_at else "", headline(match))
    return "\n".join(filter(None, [heading, *places, dotted(how_it_went(match), why(match)), match.note]))
