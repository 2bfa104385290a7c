"""A file counts places among everyone who took part, with null for the absent. An entry counts seats."""

from collections.abc import Mapping, Sequence
from typing import Any

from scorekeeper.games.game import AnyGame, check_one_each, check_seat
from scorekeeper.games.models import parse
from scorekeeper.match.entries import LineUp
from scorekeeper.match.players import check_count
from scorekeeper.refusal import Illegal

Written = dict[str, Any]


def _moved(game: AnyGame, entry: Mapping[str, Any], moves: Mapping[int, int], lists: Any) -> Written:
    def seat(key: str, value: object) -> object:
        if isinstance(value, dict):
            return {card: seat(key, taker) for card, taker in value.items()}
        if type(value) is int and value not in moves:
            raise Illegal("not-at-table", key=key, value=value)
        return moves[value] if type(value) is int else value

    def each(key: str, value: Any) -> object:
        if key == "dealer" or key in game.seat_keys:
            return seat(key, value)
        if key == "cards" and isinstance(value, dict):
            return _moved(game, value, moves, lists)
        return lists(key, value) if isinstance(value, list) else value

    return {key: each(key, value) for key, value in entry.items()}


def by_place(game: AnyGame, entry: Written, seating: Sequence[int], places: int) -> Written:
    def spread(_: str, values: list[Any]) -> list[Any]:
        return [values[seating.index(place)] if place in seating else None for place in range(places)]

    return entry if "lineup" in entry else _moved(game, entry, dict(enumerate(seating)), spread)


def by_seat(game: AnyGame, entry: Written, seating: Sequence[int], names: Sequence[str]) -> Written:
    def gathered(key: str, values: list[Any]) -> list[Any]:
        check_one_each(key, values, len(names))
        for place, value in enumerate(values):
            if value is not None and place not in seating:
                raise Illegal("absent-scores", key=key).at(player=names[place])
        return [values[place] for place in seating]

    return _moved(game, entry, {place: seat for seat, place in enumerate(seating)}, gathered)


def read_seating(game: AnyGame, entry: Written, places: int) -> tuple[int, ...]:
    seating = parse(LineUp, entry).lineup
    check_count(game, len(seating))
    for place in seating:
        check_seat("lineup", place, places)
    if len(set(seating)) < len(seating):
        raise Illegal("seated-twice")
    return seating


def first_seating(rounds: Sequence[Any], places: int) -> list[int]:
    """Where a file does not open with its line-up, it is those who have a value in the first entry."""
    values = next((value for value in rounds[0].values() if isinstance(value, list)), [])
    return [place for place in range(places) if len(values) != places or values[place] is not None]
