"""Phrases about a match, shared by the screens, the printed sheet and the text for a group chat."""

from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.figures import dotted, listed, series
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.variants import variant_title
from scorekeeper.match.changes import Kind
from scorekeeper.match.entries import FinalTotals
from scorekeeper.match.match import Match
from scorekeeper.match.standings import Status
from scorekeeper.match.summary import ChangeSummary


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
    """The game, and where it ends."""
    game = match.game
    title = variant_title(game, match.rules)
    length = None if match.is_totals_only else game.length(match.rules)
    if match.target:
        return _("{game} to {target}", game=title, target=match.target)
    if not length or (length == 1 and game.round_is_a_game):
        return title
    if game.round_is_a_game:
        return n_("{game}, {count} game", "{game}, {count} games", length, game=title)
    return n_("{game}, {count} round", "{game}, {count} rounds", length, game=title)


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
    if match.winner is not None:
        return _(
            "{names} tied, and the table named the winner",
            names=listed([match.names[s] for s in standings.tied_for_first]),
        )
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
        "played-on": (_("Undid playing on."), _("The match goes on again.")),
        "renamed": (_("Undid the change of name."), _("Redid the change of name.")),
        "tiebreak": (_("Undid the choice about one more round."), _("Redid the choice about one more round.")),
        "winner": (_("Undid the choice of winner."), _("Redid the choice of winner.")),
        "dealer": (_("Undid the change of who begins."), _("Redid the change of who begins.")),
        "date": (_("Undid the change of date."), _("Redid the change of date.")),
        "note": (_("Undid the change of note."), _("Redid the change of note.")),
        "ended": (_("Undid ending the match."), _("The match is ended again.")),
        "reopened": (_("Undid reopening the match."), _("The match is open again.")),
        "deleted": (_("The match is restored."), _("The match is deleted again.")),
        "restored": (_("The match is deleted again."), _("The match is restored.")),
    }
    undid, redid = both.get(summary.kind, (_("Undid the change."), _("Redid the change.")))
    return redid if redone else undid
