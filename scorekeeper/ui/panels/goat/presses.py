"""What a tap on the Goat panel means."""

from scorekeeper.games.goat.draft import Count, Give, GiveHeart, GoatTap, Piles, Taker, read, tapped
from scorekeeper.games.goat.rules import GoatRules
from scorekeeper.ui.panels.entering import Cursor, Entering, EntryController

BY_CARD = "cards"


def rules_of(now: Entering) -> GoatRules:
    assert isinstance(now.match.rules, GoatRules)
    return now.match.rules


def piles_of(now: Entering) -> Piles:
    return read(now.entered, rules_of(now))


def _with_next_cursor(now: Entering, tap: GoatTap) -> tuple[GoatTap, Cursor]:
    return tap, now.with_cursor(seat=read(tapped(now.entered, tap), rules_of(now)).follow(now.seat, tap))


def give(controller: EntryController, card: str, to: Taker) -> None:
    """Give a card to its taker. Giving it again changes nothing, so two phones that hear one call agree."""
    controller.press(lambda now: _with_next_cursor(now, Give(card, to)))


def hold(controller: EntryController, card: str, is_held: bool) -> None:
    controller.press(lambda now: (Give(card, now.seat if is_held else None), now.cursor))


def count(controller: EntryController, hearts: int) -> None:
    controller.press(lambda now: _with_next_cursor(now, Count(now.seat, hearts)))


def give_heart(controller: EntryController, rank: int, *, back: bool = False) -> None:
    controller.press(lambda now: _with_next_cursor(now, GiveHeart(rank, None if back else now.seat)))


def take_heart_back(controller: EntryController, rank: int) -> None:
    give_heart(controller, rank, back=True)


def say(controller: EntryController, of_the_moon: GoatTap) -> None:
    controller.press(lambda now: _with_next_cursor(now, of_the_moon))
