"""The games. Each is pure, and sits behind `Game`."""

from scorekeeper.games.game import AnyGame
from scorekeeper.games.goat import Goat
from scorekeeper.games.goat_n_goat import GoatNGoat
from scorekeeper.games.hearts import Hearts
from scorekeeper.games.other import Other
from scorekeeper.refusal import Malformed

GAMES: dict[str, AnyGame] = {game.id: game for game in (Goat(), GoatNGoat(), Hearts(), Other())}
DEFAULT_GAME = GAMES[Goat.id]


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise Malformed("unknown-game", value=name, known=tuple(GAMES))
    return GAMES[name]
