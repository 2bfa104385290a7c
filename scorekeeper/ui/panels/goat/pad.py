"""What a device's taps on the Goat panel mean. The highlight is here, because it belongs to the device."""

from scorekeeper.games.goat.draft import ChooseMoon, Count, Court, Give, GiveHeart, GoatDraft, Holder, Piles, read
from scorekeeper.games.goat.rules import GoatRules, MoonChoice
from scorekeeper.ui.desks import Desk


class Pad:
    def __init__(self) -> None:
        self.desk: Desk
        self.seat = 0
        self.by_card = False

    def serve(self, desk: Desk) -> None:
        """Take up a round's desk, starting at the first count that is wanted."""
        if getattr(self, "desk", None) is not desk:
            self.desk = desk
            hearts = self.piles.hearts
            self.seat = hearts.index(None) if None in hearts else 0

    @property
    def rules(self) -> GoatRules:
        rules = self.desk.place.match.rules
        assert isinstance(rules, GoatRules)
        return rules

    @property
    def piles(self) -> Piles:
        return read(self.desk.taps, self.rules)

    def highlight(self, seat: int) -> None:
        self.desk.tap(lambda _: None, lambda: setattr(self, "seat", seat))

    def switch_way(self) -> None:
        self.desk.tap(lambda _: None, lambda: setattr(self, "by_card", not self.by_card))

    def give(self, card: Court, to: Holder) -> None:
        self.desk.tap(lambda draft: Give(card, None if getattr(draft, card) == to else to))

    def count(self, hearts: int) -> None:
        def choose(_: GoatDraft) -> Count | None:
            piles = self.piles
            # Agreeing with a count that filled itself in leaves it free to follow a correction.
            return None if piles.hearts[self.seat] == hearts else Count(self.seat, hearts)

        self.desk.tap(choose, lambda: setattr(self, "seat", self.piles.next_seat(self.seat)))

    def give_heart(self, rank: int) -> None:
        self.desk.tap(lambda draft: GiveHeart(rank, None if draft.heart_cards[rank] == self.seat else self.seat))

    def choose_moon(self, choice: MoonChoice) -> None:
        self.desk.tap(lambda _: ChooseMoon(choice))
