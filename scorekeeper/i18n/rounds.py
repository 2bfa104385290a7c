"""What is said of one play of a game. In Goat it is a round, and in Goat 'n' Goat it is a game, on every screen."""

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.locale import _, n_


class Rounds:
    def count(self, played: int) -> str:
        return n_("{count} round", "{count} rounds", played)

    def name(self, number: int) -> str:
        return _("Round {number}", number=number)

    def out_of(self, number: int, length: int) -> str:
        return _("Round {number} of {rounds}", number=number, rounds=length)

    def after(self, number: int, totals: str) -> str:
        return _("After round {number}: {totals}.", number=number, totals=totals)

    def saved(self, number: int) -> str:
        return _("Round {number} saved", number=number)

    def undid(self, number: int) -> str:
        return _("Undid round {number}.", number=number)

    def redid(self, number: int) -> str:
        return _("Redid round {number}.", number=number)

    def change(self, number: int) -> str:
        return _("Change round {number}", number=number)

    def delete(self, number: int) -> str:
        return _("Delete round {number}", number=number)

    def last(self, points: str) -> str:
        return _("last round {points}", points=points)

    def save(self) -> str:
        return _("Save round")

    def one_more(self) -> str:
        return _("One more round")

    def more(self, count: int) -> str:
        return n_("{count} more round", "{count} more rounds", count)

    def none_yet(self) -> str:
        return _("No rounds yet")

    def uncounted(self, count: int) -> str:
        return n_("{count} later round is not counted.", "{count} later rounds are not counted.", count)

    def scored_again(self) -> str:
        return _("Every round is scored again under the new rules.")

    def impossible(self) -> str:
        return _("No possible round scores this, but it still counts.")

    def figures(self) -> tuple[str, str, str, str]:
        return _("Rounds"), _("Round average"), _("Best round"), _("Worst round")

    def form(self) -> str:
        return _("Average per round, match by match")


class Games(Rounds):
    def count(self, played: int) -> str:
        return n_("{count} game", "{count} games", played)

    def name(self, number: int) -> str:
        return _("Game {number}", number=number)

    def out_of(self, number: int, length: int) -> str:
        return _("Game {number} of {games}", number=number, games=length)

    def after(self, number: int, totals: str) -> str:
        return _("After game {number}: {totals}.", number=number, totals=totals)

    def saved(self, number: int) -> str:
        return _("Game {number} saved", number=number)

    def undid(self, number: int) -> str:
        return _("Undid game {number}.", number=number)

    def redid(self, number: int) -> str:
        return _("Redid game {number}.", number=number)

    def change(self, number: int) -> str:
        return _("Change game {number}", number=number)

    def delete(self, number: int) -> str:
        return _("Delete game {number}", number=number)

    def last(self, points: str) -> str:
        return _("last game {points}", points=points)

    def save(self) -> str:
        return _("Save game")

    def one_more(self) -> str:
        return _("One more game")

    def more(self, count: int) -> str:
        return n_("{count} more game", "{count} more games", count)

    def none_yet(self) -> str:
        return _("No games yet")

    def uncounted(self, count: int) -> str:
        return n_("{count} later game is not counted.", "{count} later games are not counted.", count)

    def scored_again(self) -> str:
        return _("Every game is scored again under the new rules.")

    def impossible(self) -> str:
        return _("No possible game scores this, but it still counts.")

    def figures(self) -> tuple[str, str, str, str]:
        return _("Games"), _("Game average"), _("Best game"), _("Worst game")

    def form(self) -> str:
        return _("Average per game, match by match")


def rounds_of(game: AnyGame) -> Rounds:
    return Games() if game.round_is_a_game else Rounds()
