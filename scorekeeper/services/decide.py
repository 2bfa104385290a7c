"""What a change would make of a match, and whether to ask first."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from scorekeeper.games.game import check_seat, put
from scorekeeper.games.models import parse
from scorekeeper.games.names import clean_name, in_order, name_key
from scorekeeper.league.statistics import round_times
from scorekeeper.match import edits
from scorekeeper.match.entries import Adjustment, LineUp, PointsRound, check_note, read_entry, round_of
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, line_up, naming
from scorekeeper.refusal import Illegal, NotFound, Stale, Unconfirmed
from scorekeeper.services import commands as ask
from scorekeeper.services.live import Snapshot

Enrol = Callable[[Sequence[Player]], list[Player]]


def decide(snapshot: Snapshot, command: ask.Change, now: datetime, enrol: Enrol) -> Match:
    """Return the match as the command would leave it, or refuse."""
    match = snapshot.match
    draft = snapshot.draft
    game = match.game
    _check_not_over(snapshot, command)
    match command:
        case ask.SaveRound(entered):
            if entered != draft.entered.model_dump(mode="json"):
                raise Stale("draft-changed")
            with naming(match.names):
                cards = game.finish(draft.entered, match.rules)
            return edits.added(match, round_of(game, cards), now)
        case ask.SavePoints(points):
            with naming(match.names):
                return edits.added(match, parse(PointsRound, {"points": points}), now)
        case ask.Adjust(points, note):
            if match.ending:  # It could not be told from one given before the stop, and would break the tie.
                raise Illegal("adjust-after-stop")
            check_note(note.strip())
            with naming(match.names):
                return edits.added(
                    match, _checked_adjustment(read_entry(game, {"adjust": points, "note": note.strip()})), now
                )
        case ask.ChangeEntry(index, written):
            with naming([player.name for player in match.at_table(_checked_index(match, index))]):
                entry = read_entry(game, written)
            return edits.corrected(match, index, _checked_adjustment(entry) if isinstance(entry, Adjustment) else entry)
        case ask.DeleteEntry(index):
            return edits.spliced(match, _checked_index(match, index), index + 1)
        case ask.Reinstate(version, instead_of):
            if not 0 <= version < len(match.earlier):
                raise NotFound("no-such-entry")
            return edits.put_back(
                match, match.earlier[version], None if instead_of is None else _checked_index(match, instead_of)
            )
        case ask.ChangeRules(rules, repairs):
            repaired = {index: read_entry(game, entry) if entry else None for index, entry in repairs.items()}
            return edits.under(match, parse(game.rules_type, rules), repaired)
        case ask.ChangeLineUp(new_line_up, dealer):
            match = _reseated(match, new_line_up, now, enrol)
            return match if dealer is None else _dealt_by(match, dealer)
        case ask.GiveSeat(place, name, player_id):
            (taker,) = enrol([Player(clean_name(name), player_id)])
            everyone = put(match.everyone, place, taker)
            _check_not_seated((*everyone[:place], *everyone[place + 1 :]), [taker])
            return replace(match, everyone=everyone)
        case ask.SetDealer(seat):
            return _dealt_by(match, seat)
        case ask.Redate(began):
            moved = edits.moved(match, began)
            if any(time > now for time in (began, *round_times(moved))):
                raise Illegal("date-ahead")
            return moved
        case ask.Note(note):
            return replace(match, note=in_order(note).strip())
        case ask.End(ending):
            if not (ending or match.ending):
                raise Illegal("not-ended")
            if ending == "stopped" and not replace(match, ending=ending).standings.winners:
                raise Illegal("nothing-played")
            return replace(match, ending=ending, tiebreak=False)
        case ask.CallTiebreak(wanted):
            if not match.standings.tied:
                raise Illegal("no-tie")
            return replace(match, tiebreak=wanted)
        case ask.NameWinner(seat):
            if seat is not None and seat not in match.standings.tied_for_first:
                raise Illegal("no-tie")
            return replace(match, winner=None if seat is None else match.seatings[-1][seat], tiebreak=False)
        case ask.PlayOn(end):
            longer = edits.played_on(match, end)
            if not match.standings.over or longer.standings.over or longer.standings.counted < len(match.entries):
                raise Illegal("cannot-play-on")
            return longer
        case ask.DeleteMatch(deleted):
            return replace(match, deleted=deleted)


def _check_not_over(snapshot: Snapshot, command: ask.Change) -> None:
    adds_entry = isinstance(command, ask.SaveRound | ask.SavePoints | ask.Adjust)
    ends_match = isinstance(command, ask.End) and command.ending is not None
    if (adds_entry or ends_match) and not snapshot.entering:
        raise Illegal("match-over")
    if isinstance(command, ask.ChangeLineUp) and snapshot.match.standings.over:
        raise Illegal("match-over")


def _reseated(match: Match, new_line_up: Sequence[ask.SeatedPlayer], now: datetime, enrol: Enrol) -> Match:
    known = {name_key(player.name): player.id for player in match.everyone}
    named = [Player(each.name, each.player_id or known.get(name_key(each.name), "")) for each in new_line_up]
    players = line_up(match.game, enrol(line_up(match.game, named)))
    _check_not_seated(match.everyone, [player for player in players if player.id not in known.values()])
    took_part = {player.id: player for player in match.everyone}
    seated = [took_part.get(player.id, player) for player in players]
    with naming([player.name for player in players]):
        return edits.reseated(match, seated, tuple(each.total for each in new_line_up), now)


def _checked_adjustment(entry: object) -> Adjustment:
    if not (isinstance(entry, Adjustment) and any(entry.adjust)):
        raise Illegal("adjustment-empty")
    return entry


def _checked_index(match: Match, index: int) -> int:
    if not 0 <= index < len(match.entries) or isinstance(match.entries[index], LineUp):
        raise NotFound("no-such-entry")
    return index


def _dealt_by(match: Match, seat: int) -> Match:
    check_seat("dealer", seat, match.seats)
    return edits.dealt_by(match, seat)


def _check_not_seated(others: Sequence[Player], arriving: Sequence[Player]) -> None:
    for player in arriving:
        if any(name_key(other.name) == name_key(player.name) for other in others):
            raise Illegal("seated-already", name=player.name)


def check_result_stands(before: Match, after: Match) -> None:
    """Ask before a correction that names other winners, reopens a match, or ends it at another round."""
    old, new = before.standings, after.standings
    uncounted = len(after.entries) - new.counted
    if (old.status, old.winners) == (new.status, new.winners) and uncounted <= len(before.entries) - old.counted:
        return
    winners = tuple(after.names[seat] for seat in new.winners)
    if not winners:
        raise Unconfirmed("would-void" if new.over else "would-reopen")
    if not uncounted:
        raise Unconfirmed("would-end", winners=winners)
    if after.game.round_is_a_game:
        raise Unconfirmed("would-cut-series", winners=winners, played=after.played)
    raise Unconfirmed("would-cut-short", winners=winners, played=after.played)
