"""A match as one JSON document. The database stores it, a backup lists it, and a group's phones exchange it.

docs/formats.md describes its keys. It names players by id; a file adds their names.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from scorekeeper.formats import places
from scorekeeper.games import game_named
from scorekeeper.games.game import AnyGame, check_one_each
from scorekeeper.games.models import MOST_VALUES, Frozen, Mark, Seat, first_keys, parse, parse_shared
from scorekeeper.games.names import in_order
from scorekeeper.match.changes import Change
from scorekeeper.match.edits import with_lines
from scorekeeper.match.entries import (
    Entry,
    LineUp,
    check_length,
    figures,
    kind_of,
    marks,
    numbered,
    read_entry,
    write_entry,
)
from scorekeeper.match.match import AgreedEnd, EarlierVersion, Match, Places
from scorekeeper.match.players import MOST_IN_A_MATCH, Player, check_count, name_seat
from scorekeeper.match.source import Source
from scorekeeper.match.standings import Ending
from scorekeeper.refusal import Illegal, Malformed, Refusal, located

Written = dict[str, Any]
Text = Annotated[str, Field(strict=True)]
Texts = Annotated[list[Text], Field(fail_fast=True)]


class Seated(Frozen):
    """Who sat in a match, or in an earlier version of a round."""

    players: Texts | None = None
    player_ids: Texts | None = None
    seated_as: Texts | None = None


class Document(Seated):
    game: Text
    rules: dict[str, Any] | None = None
    rounds: list[Any] = Field(default_factory=list)
    id: Text | None = None
    started_at: Text | None = None
    played_at: Text | None = None
    status: Literal["playing", "finished", "stopped", "abandoned", "carried-on"] | None = None
    order: Annotated[int, Field(strict=True, ge=0, le=10**9)] = 0
    note: Text = ""
    dealer: Seat | None = None
    entering: dict[str, Any] | None = None
    tiebreak: Mark = False
    winner: Seat | None = None
    agreed: dict[str, Any] | None = None
    deleted: Mark = False
    source: Source | None = None
    known_until: Annotated[float, Field(allow_inf_nan=False)] | None = None
    distinct_from: Texts = Field(default_factory=list)
    earlier: list[Any] = Field(default_factory=list)
    changes: list[Any] = Field(default_factory=list)


class _EarlierVersion(Seated):
    entry: dict[str, Any]
    points: Annotated[tuple[Annotated[int, Field(strict=True)], ...], Field(fail_fast=True)]
    index: Seat
    number: Seat
    between: tuple[Seat, Seat] = (0, 0)


ReadPlayers = Callable[[Seated], tuple[Player, ...]]
WritePlayers = Callable[[Sequence[Player]], Written]


def by_id(players: Sequence[Player]) -> Written:
    return {"player_ids": [player.recorded_id for player in players]}


def write_document(match: Match, write_players: WritePlayers = by_id) -> Written:
    """All but its id. A key with nothing to say is left out."""
    optional = {
        "played_at": match.played_at and match.played_at.isoformat(),
        "order": match.order if match.is_undated else 0,
        "note": match.note,
        "tiebreak": match.tiebreak,
        "deleted": match.deleted,
        "agreed": match.agreed and {match.agreed.rule: match.agreed.value},
        "distinct_from": list(match.distinct_from),
        "earlier": [_write_version(match.game, version, write_players) for version in match.earlier],
        "changes": [change.written() for change in match.changes],
    }
    may_be_empty = {
        "source": match.source and match.source.model_dump(mode="json", exclude_defaults=True),
        "dealer": None if match.dealer is None else match.seatings[-1][match.dealer],
        "winner": match.winner,
        "known_until": match.known_until,
    }
    rounds = [_write_round(match, index) for index in range(len(match.entries))]
    return {
        **write_players(match.everyone),
        "started_at": match.started_at and match.started_at.isoformat(),
        **{key: value for key, value in optional.items() if value},
        **{key: value for key, value in may_be_empty.items() if value is not None},
        "game": match.game.id,
        "rules": match.rules.model_dump(mode="json", exclude_none=True),
        "status": match.standings.status,
        "rounds": [{"lineup": list(match.opening)}, *rounds] if match.opening else rounds,
    }


def _write_round(match: Match, index: int) -> Written:
    game, entry = match.game, match.entries[index]
    said = figures(game, entry)
    # A reader counts the lines that are not written, and a line-up has none.
    written = said | marks(entry, 0 if match.opening else index + 1)
    # Its line tells a reader that what the rules do not ask for is kept on purpose.
    if getattr(entry, "cards", None) and said != figures(game, entry, match.rules):
        written["line"] = entry.line
    return places.by_place(game, written, match.seatings[index], len(match.everyone)) if match.opening else written


def _write_version(game: AnyGame, version: EarlierVersion, write_players: WritePlayers) -> Written:
    written = {
        "entry": write_entry(game, version.entry),
        **write_players(version.players),
        "points": list(version.points),
        "index": version.index,
        "number": version.number,
    }
    return written | {"between": list(version.between)} if any(version.between) else written


def read_document(match_id: str, document: Document, read_players: ReadPlayers) -> Match:
    """The match, in the right shape but not yet checked against its rules: see `Match.check`."""
    game = game_named(document.game)
    kinds = [kind_of(data) for data in document.rounds]
    count = len(document.players or document.player_ids or ())
    if "lineup" not in kinds or count > MOST_IN_A_MATCH:
        check_count(game, count)
    everyone = read_players(document)
    names = [player.name for player in everyone]
    rules = parse_shared(game.rules_type, document.rules or {})
    opening, rounds = _opening(game, document.rounds, count) if "lineup" in kinds else ((), document.rounds)
    entries, seating = _read_rounds(game, rounds, opening, names)
    started_at = read_time("started_at", document.started_at)
    played_at = read_time("played_at", document.played_at)
    dealer = document.dealer
    if dealer is not None:
        dealer = places.by_seat(game, {"dealer": dealer}, seating, names)["dealer"]
    endings: dict[str | None, Ending] = {"stopped": "stopped", "abandoned": "abandoned"}
    match = Match(
        id=match_id,
        game=game,
        everyone=everyone,
        rules=rules,
        entries=entries,
        ending=endings.get(document.status),
        started_at=started_at,
        played_at=played_at,
        deleted=document.deleted,
        note=in_order(document.note),
        opening=opening,
        dealer=dealer,
        tiebreak=document.tiebreak,
        winner=document.winner,
        agreed=_read_agreed(game, document),
        earlier=tuple(_read_version(game, each, read_players) for each in document.earlier),
        changes=tuple(parse(Change, each) for each in document.changes),
        order=document.order,
        source=document.source,
        known_until=document.known_until,
        distinct_from=tuple(document.distinct_from),
    )
    return with_lines(match)


def _opening(game: AnyGame, rounds: list[Any], count: int) -> tuple[Places, list[Any]]:
    """The first line-up of a match whose line-up changes, and the entries after it."""
    first = rounds[0]
    if not isinstance(first, dict):
        return (), rounds
    with located(lineup=1):
        if "lineup" in first:
            return places.read_seating(game, first, count), rounds[1:]
        return places.read_seating(game, {"lineup": places.first_seating(rounds, count)}, count), rounds


def _read_rounds(
    game: AnyGame, rounds: list[Any], opening: Places, names: Sequence[str]
) -> tuple[tuple[Entry, ...], Places]:
    """The entries, and who is at the table after them."""
    kinds = list(map(kind_of, rounds))
    check_length(0, *map(kinds.count, set(kinds)))
    entries: list[Entry] = []
    seating = opening or tuple(range(len(names)))
    line = 0
    for data, kind in zip(rounds, kinds, strict=True):
        try:
            data = _within_limits(data, len(names))
            if kind == "lineup":
                seating = places.read_seating(game, data, len(names))
            else:
                line += 1
                if opening and isinstance(data, dict):
                    data = places.by_seat(game, data, seating, names)
            entries.append(_read_entry(game, data, line))
        except Refusal as refusal:
            number = list(numbered(rounds))[len(entries)]
            name_seat(refusal, [names[place] for place in seating]).at(**number)
            raise
    return tuple(entries), seating


def _read_entry(game: AnyGame, data: Any, line: int = 0) -> Entry:
    if isinstance(data, dict) and data.get("at") is not None:
        data = data | {"at": read_time("at", str(data["at"]))}
    return read_entry(game, data, line)


def _read_agreed(game: AnyGame, document: Document) -> AgreedEnd | None:
    for rule, value in (document.agreed or {}).items():
        if rule not in ("target", game.length_key):
            raise Malformed("unknown-key", key=rule, known=("target", game.length_key))
        parse(game.rules_type, {rule: value})
        return AgreedEnd(rule, value)
    return None


def _read_version(game: AnyGame, data: object, read_players: ReadPlayers) -> EarlierVersion:
    version = parse(_EarlierVersion, data)
    check_count(game, len(version.players or version.player_ids or ()))
    players = read_players(version)
    entry = _read_entry(game, _within_limits(version.entry, len(players)))
    if isinstance(entry, LineUp):
        raise Illegal("entry-kind")
    check_one_each("points", version.points, len(players))
    names = [player.name for player in players]
    places.by_seat(game, write_entry(game, entry), range(len(players)), names)  # Refuses what does not fit.
    return EarlierVersion(entry, players, version.points, version.index, version.number, version.between)


def _within_limits(entry: Any, seats: int) -> Any:
    """Refuse a huge list before validation spends time on each of its values."""
    if not isinstance(entry, dict):
        return entry
    entry = first_keys(entry)
    for key, value in entry.items():
        if isinstance(value, list) and len(value) > MOST_VALUES:
            raise Malformed("not-one-each", key=key[:60], given=len(value), seats=seats)
        if key == "cards":
            _within_limits(value, seats)
    return entry


def read_time(key: str, written: str | None) -> datetime | None:
    if not written:
        return None
    try:
        time = datetime.fromisoformat(written)
    except ValueError:
        time = None
    if time is None or time.tzinfo is None or not 1900 <= time.year <= 2999:
        raise Malformed("bad-time", key=key, value=written)
    return time
