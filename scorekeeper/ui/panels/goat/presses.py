"""What a tap on the Goat panel means."""

from scorekeeper.games.goat.draft import Count, Give, GiveHeart, GoatTap, Piles, Taker, read, tapped
from scorekeeper.games.goat.rules import GoatRules
from scorekeeper.ui.panels.entering import Desk, Entering, Hand

BY_CARD = "cards"


def rules_of(now: Entering) -> GoatRules:
    assert isinstance(now.match.rules, GoatRules)
    return now.match.rules


def piles_of(now: Entering) -> Piles:
    return read(now.entered, rules_of(now))


def _made(now: Entering, tap: GoatTap) -> tuple[GoatTap, Hand]:
    return tap, now.with_hand(seat=read(tapped(now.entered, tap), rules_of(now)).follow(now.seat, tap))


def give(desk: Desk, card: str, to: Taker) -> None:
    """Giving it again changes nothing, so two phones that hear the same call agree."""
    desk.press(lambda now: _made(now, Give(card, to)))


def hold(desk: Desk, card: str, is_held: bool) -> None:
    desk.press(lambda now: (Give(card, now.seat if is_held else None), now.hand))


def count(desk: Desk, hearts: int) -> None:
    desk.press(lambda now: _made(now, Count(now.seat, hearts)))


def give_heart(desk: Desk, rank: int, *, back: bool = False) -> None:
    desk.press(lambda now: _made(now, GiveHeart(rank, None if back else now.seat)))


def take_heart_back(desk: Desk, rank: int) -> None:
    give_heart(desk, rank, back=True)


def say(desk: Desk, of_the_moon: GoatTap) -> None:
    desk.press(lambda now: _made(now, of_the_moon))
