"""Players, and the rules for their names."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from scorekeeper.games.game import AnyGame
from scorekeeper.games.names import clean_name, known_name, name_key
from scorekeeper.refusal import Illegal, Refusal

COLOURS = 8
MOST_IN_A_MATCH = 100
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Player:
    """A name is only a label. `id` is empty until the store has matched the name to someone."""

    name: str
    id: str = ""
    number: int = field(default=0, compare=False)
    """The order in which the store met them, from 1."""
    given_colour: int | None = field(default=None, compare=False)
    """The one that they had wherever they came from. Otherwise their number gives them one."""
    guest: bool = field(default=False, compare=False)
    """A guest counts in everyone's figures, and is listed in the league only on request."""
    seated_as: str = field(default="", compare=False)
    """The id that a match's record has for them, where that player has since been merged into this one."""

    def named(self, name: str) -> "Player":
        return self if name == self.name else replace(self, name=name)

    @property
    def recorded_id(self) -> str:
        return self.seated_as or self.id

    @property
    def colour(self) -> int:
        return (self.number - 1) % COLOURS if self.given_colour is None else self.given_colour

    @property
    def key(self) -> str:
        """What tells them from everyone else in one match or file."""
        return self.id or name_key(self.name)


FindPlayers = Callable[[Sequence[str]], tuple[Player, ...]]
"""Gives the players of one match, from the ids in its record."""


def colours_of(players: Sequence[Player]) -> tuple[int, ...]:
    """Each player's own colour. In a clash the longer-standing player keeps it, and the other takes a free one."""
    wanted = [player.colour if player.number else seat % COLOURS for seat, player in enumerate(players)]
    free = [colour for colour in range(COLOURS) if colour not in wanted]
    taken = set()
    for seat in sorted(range(len(players)), key=lambda seat: players[seat].number):
        if wanted[seat] in taken and free:
            wanted[seat] = free.pop(0)
        taken.add(wanted[seat])
    return tuple(wanted)


def inert(text: str) -> str:
    """Text with an escape in place of each character that would steer a terminal or reorder the line."""
    if text.isprintable():  # Far quicker to find out, and a backup is megabytes of such text.
        return text
    return _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def line_up(game: AnyGame, players: Sequence[Player]) -> tuple[Player, ...]:
    """The players with their names trimmed. A refusal's `position` is the seat at fault, from 1."""
    check_count(game, len(players))
    return check_names(players)


def check_count(game: AnyGame, seats: int) -> None:
    if seats not in game.players:
        raise Illegal("player-count", game=game.title, fewest=game.players[0], most=game.players[-1], given=seats)


def check_names(players: Sequence[Player]) -> tuple[Player, ...]:
    seated: list[Player] = []
    for position, player in enumerate(players):
        try:
            name = (known_name if player.id else clean_name)(player.name)
            for other in seated:
                if name_key(other.name) == name_key(name):
                    raise Illegal("name-twice", name=name, other=other.name)
                if player.id and other.id == player.id:
                    raise Illegal("player-twice", name=name, other=other.name)
        except Refusal as refusal:
            refusal.at(position=position + 1)
            raise
        seated.append(player.named(name))
    return tuple(seated)


def name_seat(refusal: Refusal, names: Sequence[str]) -> Refusal:
    """Games know only seats; this puts the player's name to a refusal about one."""
    seat = refusal.facts.get("seat")
    return refusal.at(player=names[seat]) if seat is not None and seat < len(names) else refusal


@contextmanager
def naming(names: Sequence[str]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        name_seat(refusal, names)
        raise
