"""What can be done to a match's sheet. Each gives the match as it would then be, unchecked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from scorekeeper.games.game import MOST_LENGTH, MOST_TARGET, Points, Rules
from scorekeeper.games.models import parse
from scorekeeper.match.entries import (
    Adjustment,
    CardRound,
    Entry,
    FinalTotals,
    LineUp,
    PointsRound,
    Round,
    check_entry,
    kind_of,
)
from scorekeeper.match.match import EarlierVersion, Match, Places
from scorekeeper.match.players import Player
from scorekeeper.refusal import Illegal, Refusal


def spliced(match: Match, start: int, end: int, *new: Entry) -> Match:
    return replace(match, entries=(*match.entries[:start], *new, *match.entries[end:]))


def with_dealers(match: Match) -> Match:
    """Every round says who dealt it, so that none changes its dealer when another comes or goes."""
    dealt = zip(match.entries, match.standings.dealers, strict=True)
    entries = (
        e.model_copy(update={"dealer": by}) if isinstance(e, Round) and e.dealer is None else e for e, by in dealt
    )
    return replace(match, entries=tuple(entries))


def with_lines(match: Match) -> Match:
    """Every entry has a line of its own, which one from a file may lack."""
    spare, seen, entries = count(_last_line(match) + 1), {0}, []
    for entry in match.entries:
        is_named = isinstance(entry, LineUp) or entry.line not in seen
        entries.append(entry if is_named else entry.model_copy(update={"line": next(spare)}))
        seen.add(entry.line)
    return replace(match, entries=tuple(entries))


def _last_line(match: Match) -> int:
    return max((entry.line for entry in (*match.entries, *(version.entry for version in match.earlier))), default=0)


def _end(match: Match) -> int:
    """Where a new entry goes: ahead of any rounds that a correction left uncounted."""
    return match.standings.counted + match.standings.pending


def added(match: Match, entry: CardRound | PointsRound | Adjustment, now: datetime) -> Match:
    marks: dict[str, object] = {"line": _last_line(match) + 1}
    if isinstance(entry, Round):
        marks |= {"dealer": match.standings.dealer, "at": now}
    after = spliced(match, _end(match), _end(match), entry.model_copy(update=marks))
    return replace(after, played_at=now, dealer=None) if isinstance(entry, Round) else after


def corrected(match: Match, index: int, entry: Entry) -> Match:
    """A correction changes an entry's figures, and nothing of what kind of entry it is."""
    old = match.entries[index]
    if kind_of(old) != kind_of(entry):
        raise Illegal("entry-kind")
    if isinstance(old, PointsRound) and isinstance(entry, PointsRound):
        entry = old if old.points == entry.points else old.model_copy(update={"points": entry.points, "cards": None})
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


def under(match: Match, rules: Rules, repairs: Mapping[int, Entry | None]) -> Match:
    """Scored by other rules. A round's repair is its new cards, or None to keep its points."""
    after = replace(match, rules=rules.model_copy(update={"first_dealer": match.rules.first_dealer}))
    for index, entry in enumerate(match.entries):
        if repair := repairs.get(index):
            after = corrected(after, index, repair)
        elif index in repairs and isinstance(entry, CardRound):
            after = spliced(after, index, index + 1, by_points(entry, match.standings.scores[index]))
        elif isinstance(entry, PointsRound) and entry.cards:
            cards = CardRound(**{key: getattr(entry, key) for key in CardRound.model_fields})
            after = spliced(after, index, index + 1, cards) if fits(after, cards, len(entry.points)) else after
    return after


def ways_on(match: Match) -> list[int]:
    """Higher targets, or greater lengths, at which a finished match could end instead."""
    standings, target = match.standings, match.game.target(match.rules)
    if any(isinstance(entry, FinalTotals) for entry in match.entries):
        return []
    if not target:
        return [end for more in (1, 2, 4) if (end := match.played + more) <= MOST_LENGTH]
    highest, step = max(target, *map(max, standings.running)), 10 if target < 50 else 25 if target < 250 else 100
    first = highest // step + 1
    return [end for steps in (0, 1, 3) if (end := (first + steps) * step) <= MOST_TARGET]


def played_on(match: Match, end: int) -> Match:
    """To a new target or length, from the totals as they stand.

    A drop at the old target would be lost with it, so each becomes an adjustment.
    """
    game, lines = match.game, count(_last_line(match) + 1)
    rules = parse(game.rules_type, dict(match.rules) | {"target" if game.target(match.rules) else game.length_key: end})
    for index, drop in sorted(match.standings.drops.items(), reverse=True):
        match = spliced(match, index + 1, index + 1, Adjustment(line=next(lines), adjust=drop))
    return replace(match, rules=rules, ending=None)


def dealt_by(match: Match, seat: int) -> Match:
    if match.opening or any(isinstance(entry, Round) for entry in match.entries):
        return replace(match, dealer=None if replace(match, dealer=None).standings.dealer == seat else seat)
    return replace(match, rules=match.rules.model_copy(update={"first_dealer": seat}), dealer=None)


def admitted(match: Match, players: Sequence[Player]) -> tuple[Match, Places]:
    """With a place for each of these players, and those places."""
    places = {player.key: place for place, player in enumerate(match.everyone)}
    everyone = (*match.everyone, *(player for player in players if player.key not in places))
    places = {player.key: place for place, player in enumerate(everyone)}
    return replace(match, everyone=everyone, opening=match.seatings[0]), tuple(places[p.key] for p in players)


def reseated(match: Match, players: Sequence[Player], totals: Points, now: datetime) -> Match:
    """With these at the table, on these totals."""
    if tuple(players) != match.players:
        match, places = admitted(match, players)
        match = replace(match, entries=(*match.entries, LineUp(lineup=places)), dealer=None)
    more = tuple(total - had for total, had in zip(totals, match.standings.totals, strict=True))
    return added(match, parse(Adjustment, {"adjust": more}), now) if any(more) else match


def moved(match: Match, began: datetime) -> Match:
    """Begun at another time, with every round as long after that as it was."""
    saved = (entry.at for entry in match.entries if isinstance(entry, Round) and entry.at)
    was = match.started_at or next(saved, match.played_at) or began
    by = began.astimezone(UTC) - was
    entries = (e.model_copy(update={"at": e.at + by}) if isinstance(e, Round) and e.at else e for e in match.entries)
    order, played = 0 if match.is_undated else match.order, (match.played_at or was) + by
    return replace(match, started_at=began, played_at=played, entries=tuple(entries), order=order)


def put_back(match: Match, version: EarlierVersion, instead_of: int | None = None) -> Match:
    """In place of its own later version, or of the entry named; or else as near as can be to where it was."""
    match, entry = with_dealers(match), version.entry
    if isinstance(entry, CardRound) and not fits(match, entry, len(version.players)):
        entry = by_points(entry, version.points)
    index = next((index for index, other in enumerate(match.entries) if other.line == entry.line), instead_of)
    if index is not None:
        if match.at_table(index) != version.players or kind_of(match.entries[index]) != kind_of(entry):
            raise Illegal("entry-kind")
        return spliced(match, index, index + 1, entry)
    end = _end(match)
    if theirs := [index for index in range(end + 1) if match.at_table(index) == version.players]:
        index = min(theirs, key=lambda index: abs(index - version.index))
        return spliced(match, index, index, entry)
    # Its line-up was undone with it, and comes back for that one entry.
    match, places = admitted(match, version.players)
    return spliced(match, end, end, LineUp(lineup=places), entry, LineUp(lineup=match.seatings[-1]))
