"""What can be done to a match's sheet. Each gives the match as it would then be, unchecked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from scorekeeper.games.game import MOST_LENGTH, MOST_TARGET, Points, Rules
from scorekeeper.games.models import parse
from scorekeeper.match.entries import (
    Adjustment,
    CardRound,
    Entry,
    LineUp,
    PointsRound,
    Round,
    check_entry,
    figures,
    kind_of,
)
from scorekeeper.match.match import AgreedEnd, EarlierVersion, Match, Places
from scorekeeper.match.players import Player
from scorekeeper.match.standings import dealers_of
from scorekeeper.refusal import Illegal, Refusal


def spliced(match: Match, start: int, end: int, *new: Entry) -> Match:
    """With these entries in place of those from `start` up to `end`."""
    return replace(match, entries=(*match.entries[:start], *new, *match.entries[end:]))


def with_dealers(match: Match) -> Match:
    """Every round says who dealt it, so that none changes its dealer when another comes or goes."""
    unsaid = [index for index, entry in enumerate(match.entries) if isinstance(entry, Round) and entry.dealer is None]
    if not unsaid:
        return match
    entries = list(match.entries)
    dealers = dealers_of(match.sheet)
    for index in unsaid:
        entries[index] = entries[index].model_copy(update={"dealer": dealers[index]})
    return match.marked(entries)


def with_lines(match: Match) -> Match:
    """Every entry has a line of its own, which one from a file may lack."""
    lines = [entry.line for entry in match.entries if not isinstance(entry, LineUp)]
    if len({0, *lines}) > len(lines):
        return match
    spare = count(match.last_line + 1)
    seen = {0}
    entries = []
    for entry in match.entries:
        has_own_line = isinstance(entry, LineUp) or entry.line not in seen
        entries.append(entry if has_own_line else entry.model_copy(update={"line": next(spare)}))
        seen.add(entry.line)
    return match.marked(entries)


def without_stale_tie(match: Match) -> Match:
    """Without a named winner, or a call for one more round, whose tie an edit has taken away."""
    if not match.has_possible_winner:
        match = replace(match, winner=None)
    if match.tiebreak and not match.standings.tied:
        match = replace(match, tiebreak=False)
    return match


def _end(match: Match) -> int:
    """Where a new entry goes: ahead of any rounds that a correction left uncounted."""
    return match.standings.counted + match.standings.pending


def added(match: Match, entry: CardRound | PointsRound | Adjustment, now: datetime) -> Match:
    index = _end(match)
    if isinstance(entry, Round):
        entry = entry.model_copy(update={"dealer": match.standings.dealer, "at": now, "tiebreak": match.tiebreak})
        match = replace(match, played_at=now, dealer=None, tiebreak=False)
    return spliced(match, index, index, entry.model_copy(update={"line": _line_for(match, entry, index)}))


def _line_for(match: Match, entry: Entry, index: int) -> int:
    """A new line, unless this very entry was taken off the sheet here and is being saved again."""
    in_use = {other.line for other in match.entries}
    for version in match.earlier:
        was_here = version.index == index and version.entry.line not in in_use
        if was_here and figures(match.game, version.entry) == figures(match.game, entry):
            return version.entry.line
    return match.last_line + 1


def corrected(match: Match, index: int, entry: Entry) -> Match:
    """A correction changes an entry's figures, and nothing of what kind of entry it is."""
    old = match.entries[index]
    if kind_of(old) != kind_of(entry):
        raise Illegal("entry-kind")
    if isinstance(old, PointsRound) and isinstance(entry, PointsRound):
        if old.points == entry.points:
            return match
        entry = old.model_copy(update={"points": entry.points, "cards": None})
    else:
        kept = Round.model_fields if isinstance(old, Round) else ["line"]
        entry = entry.model_copy(update={key: getattr(old, key) for key in kept})
    return spliced(match, index, index + 1, entry)


def by_points(entry: CardRound, points: Points) -> PointsRound:
    return PointsRound(**dict(entry), points=points)


def fits(match: Match, entry: Entry, seats: int) -> bool:
    try:
        check_entry(match.game, entry, match.rules, seats)
    except Refusal:
        return False
    return True


def refitted(match: Match, entry: Entry, points: Points) -> Entry:
    """A round by its cards if the match's rules can score them, and otherwise by these points."""
    if isinstance(entry, PointsRound) and entry.cards:
        by_cards = CardRound(**{key: getattr(entry, key) for key in CardRound.model_fields})
        return by_cards if fits(match, by_cards, len(points)) else entry
    if isinstance(entry, CardRound) and not fits(match, entry, len(points)):
        return by_points(entry, points)
    return entry


def under(match: Match, rules: Rules, repairs: Mapping[int, Entry | None]) -> Match:
    """Scored by other rules. A round's repair is its new cards, or None to keep its points."""
    game = match.game
    after = replace(match, rules=rules.model_copy(update={"first_dealer": match.rules.first_dealer}))
    for index, entry in enumerate(match.entries):
        if repair := repairs.get(index):
            after = corrected(after, index, repair)
        elif index in repairs and isinstance(entry, CardRound):
            after = spliced(after, index, index + 1, by_points(entry, match.standings.scores[index]))
        elif isinstance(entry, PointsRound) and entry.cards:
            after = spliced(after, index, index + 1, refitted(after, entry, entry.points))
    if (game.target(rules), game.length(rules)) == (game.target(match.rules), game.length(match.rules)):
        return after
    # A new end is agreed for the whole match, in place of any playing on.
    return replace(with_targets(after, {}), agreed=None)


def with_targets(match: Match, targets: Mapping[int, int]) -> Match:
    """With these as the earlier targets of its rounds, by line, and no others."""
    entries = list(match.entries)
    for index, entry in enumerate(entries):
        if isinstance(entry, Round) and entry.target != targets.get(entry.line):
            entries[index] = entry.model_copy(update={"target": targets.get(entry.line)})
    return replace(match, entries=tuple(entries))


def ways_on(match: Match) -> list[int]:
    """Higher targets, or greater lengths, at which a finished match could end instead."""
    if match.is_totals_only:
        return []
    if not match.target:
        lengths = [match.played + more for more in (1, 2, 4)]
        return [length for length in lengths if length <= MOST_LENGTH]
    highest = max([match.target, *map(max, match.standings.running)])
    step = _target_step(match.target)
    targets = [(highest // step + steps) * step for steps in (1, 2, 4)]
    return [target for target in targets if target <= MOST_TARGET]


def _target_step(target: int) -> int:
    if target < 50:
        return 10
    if target < 250:
        return 25
    return 100


def played_on(match: Match, end: int) -> Match:
    """To a new target or length. Each round keeps the target that it was played under, and so any drop."""
    game = match.game
    target = game.target(match.rules)
    rule = "target" if target else game.length_key
    agreed = match.agreed or AgreedEnd(rule, getattr(match.rules, rule))
    if target:
        rounds = (entry for entry in match.entries if isinstance(entry, Round) and not entry.tiebreak)
        match = with_targets(match, {entry.line: entry.target or target for entry in rounds})
    rules = parse(game.rules_type, dict(match.rules) | {rule: end})
    return replace(match, rules=rules, ending=None, agreed=agreed)


def dealt_by(match: Match, seat: int) -> Match:
    """With this seat to deal the next round."""
    in_turn = replace(match, dealer=None)
    if not match.opening and not any(isinstance(entry, Round) for entry in match.entries):
        return replace(in_turn, rules=match.rules.model_copy(update={"first_dealer": seat}))
    return in_turn if in_turn.standings.dealer == seat else replace(match, dealer=seat)


def admitted(match: Match, players: Sequence[Player]) -> tuple[Match, Places]:
    """With a place for each of these players, and those places."""
    known = {player.key for player in match.everyone}
    everyone = (*match.everyone, *(player for player in players if player.key not in known))
    places = {player.key: place for place, player in enumerate(everyone)}
    seating = tuple(places[player.key] for player in players)
    return replace(match, everyone=everyone, opening=match.seatings[0]), seating


def reseated(match: Match, players: Sequence[Player], totals: Points, now: datetime) -> Match:
    """With these at the table, on these totals."""
    if tuple(players) != match.players:
        match, places = admitted(match, players)
        match = replace(match, entries=(*match.entries, LineUp(lineup=places)), dealer=None)
    more = tuple(total - had for total, had in zip(totals, match.standings.totals, strict=True))
    return added(match, parse(Adjustment, {"adjust": more}), now) if any(more) else match


def saved_later(entry: Entry, by: timedelta) -> Entry:
    return entry.model_copy(update={"at": entry.at + by}) if isinstance(entry, Round) and entry.at else entry


def moved(match: Match, began: datetime) -> Match:
    """Begun at another time, with every round as long after that as it was."""
    saved = [entry.at for entry in match.entries if isinstance(entry, Round) and entry.at]
    was = match.started_at or next(iter(saved), match.played_at) or began
    by = began.astimezone(UTC) - was
    entries = [saved_later(entry, by) for entry in match.entries]
    played_at = (match.played_at or was) + by
    order = 0 if match.is_undated else match.order
    known_until = match.known_until and match.known_until + by.total_seconds()
    return replace(
        match, started_at=began, played_at=played_at, entries=tuple(entries), order=order, known_until=known_until
    )


def put_back(match: Match, version: EarlierVersion, instead_of: int | None = None) -> Match:
    """In place of its own later version, or of the entry named; or else between its old neighbours."""
    match = with_dealers(match)
    entry = refitted(match, version.entry, version.points)
    index = next((index for index, other in enumerate(match.entries) if other.line == entry.line), instead_of)
    if index is not None:
        there = match.entries[index]
        if match.at_table(index) != version.players or kind_of(there) != kind_of(entry):
            raise Illegal("entry-kind")
        if isinstance(there, Round):
            entry = entry.model_copy(update={"target": there.target})
        return spliced(match, index, index + 1, entry)
    end = _end(match)
    possible = [index for index in range(end + 1) if match.at_table(index) == version.players]
    if possible:
        wanted = _among_neighbours(match, version)
        index = min(possible, key=lambda index: abs(index - wanted))
        return spliced(match, index, index, entry)
    # Its line-up was undone with it, and comes back for that one entry.
    match, places = admitted(match, version.players)
    return spliced(match, end, end, LineUp(lineup=places), entry, LineUp(lineup=match.seatings[-1]))


def _among_neighbours(match: Match, version: EarlierVersion) -> int:
    """Its index between the lines that were around it. Lines rise in playing order, which places it among the rest."""
    indexes = {entry.line: index for index, entry in enumerate(match.entries) if entry.line}
    above, below = version.between
    start = indexes.get(above, -1) + 1
    stop = indexes.get(below, len(match.entries))
    played_before = [index for index in range(start, stop) if 0 < match.entries[index].line < version.entry.line]
    return played_before[-1] + 1 if played_before else start
