"""Phrases about a match, shared by the screens, the printed sheet and the text for a group chat."""

from datetime import datetime

from scorekeeper.match import events
from scorekeeper.match.entries import Adjustment
from scorekeeper.match.log import Step
from scorekeeper.match.match import Match
from scorekeeper.words.sentences import count, listed, plain

_STATUS = {"playing": "In play", "abandoned": "Abandoned", "carried-on": "Carried on with a new line-up"}


def outcome(status: str, winners: list[str]) -> str:
    if len(winners) == 1:
        return f"{winners[0]} wins"
    return f"{listed(winners)} share the win" if winners else _STATUS[status]


def headline(match: Match) -> str:
    return outcome(match.standings.status, [match.names[seat] for seat in match.standings.winners])


def direction(match: Match) -> str:
    return "Highest wins" if match.game.highest_wins else "Lowest wins"


def goal(match: Match) -> str:
    target = match.game.target(match.rules)
    return f"to {target}" if target else count(match.game.length(match.rules) or 1, "game")


def how_it_went(match: Match) -> str:
    """Why it ended, or how far it has come."""
    standings = match.standings
    rounds = count(standings.played, match.game.round_word)
    if standings.status == "stopped":
        return f"Ended early, after {rounds}"
    if match.game.target(match.rules):
        rounds += f" {goal(match)}"
    last = match.entries[match.last_round] if match.last_round is not None else None
    return f"{rounds}, with a tie-break" if getattr(last, "tiebreak", False) else rounds


def day(time: datetime | None) -> str:
    local = (time or datetime.now()).astimezone()
    return f"{local.day} {local:%b %Y}"


def entry_name(match: Match, index: int) -> str:
    entry, (number,) = match.entries[index], match.places[index].values()
    if isinstance(entry, Adjustment):
        return f"Adjustment {number}"
    return f"{match.game.round_word.capitalize()} {number}"


def change_name(step: Step) -> str:
    """What an undo takes back, or a redo brings back."""
    entry = " ".join(f"{kind} {number}" for kind, number in step.place.items())
    match step.change:
        case events.EntryAdded():
            return entry
        case events.EntryChanged():
            return f"the change to {entry}"
        case events.EntryDeleted():
            return f"deleting {entry}"
        case events.RulesChanged():
            return "the change of rules"
        case events.DealerSet():
            return "the change of dealer"
        case events.Ended(ending=ending):
            return {"stopped": "ending the match", "abandoned": "abandoning the match"}.get(ending, "the new line-up")
        case events.Reopened():
            return "reopening the match"
        case events.Deleted():
            return "deleting the match"


def result_text(match: Match) -> str:
    standings = match.standings
    places = [f"{standings.ranks[s]}. {match.names[s]}  {plain(standings.totals[s])}" for s in standings.order]
    heading = f"{match.game.title}, {day(match.started_at)}: {headline(match)}"
    return "\n".join([heading, *places, f"{how_it_went(match)}. {direction(match)}."])
