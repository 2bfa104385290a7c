"""Entering a Goat round as a scorer would, through the panel's own presses, counting the taps."""

from dataclasses import replace

from scorekeeper.games.goat.rules import singles
from scorekeeper.ui.panels.entering import Cursor, Entering, highlight
from scorekeeper.ui.panels.goat import presses
from tests.support.table import GOAT, sheet


class Thumb:
    """A desk with no table behind it."""

    def __init__(self, cards, rules):
        seats = len(cards["hearts"])
        self.now = Entering(sheet(seats=seats, **rules.model_dump()), GOAT.new_draft(seats), (0,) * seats, Cursor())
        self.cards, self.taps = cards, 0
        self.courts = {card: "aside" if cards[card] is None else cards[card] for card, _ in singles(rules)}

    def press(self, press):
        tap, cursor = press(self.now)
        self.now = replace(
            self.now, cursor=cursor, entered=GOAT.tap(self.now.entered, tap) if tap else self.now.entered
        )
        self.taps += 1

    def give(self, holder):
        for card in (card for card, to in self.courts.items() if to == holder):
            presses.give(self, card, holder)

    def count(self, seat):
        """Nothing is tapped for a count that has filled itself in rightly."""
        if presses.piles_of(self.now).hearts[seat] != self.cards["hearts"][seat]:
            if self.now.seat != seat:
                highlight(self, seat)
            presses.count(self, self.cards["hearts"][seat])

    def save(self):
        """The finished draft, and the taps that it took, with Save."""
        self.give("aside")
        return self.now.entered, self.taps + 1


def asked_round_the_table(cards, rules):
    """Who had the queen? The jack? Then the hearts, from wherever the highlight is."""
    thumb = Thumb(cards, rules)
    for card, holder in thumb.courts.items():
        if holder != "aside":
            presses.give(thumb, card, holder)
    seats, first = len(cards["hearts"]), thumb.now.seat
    for step in range(seats):
        thumb.count((first + step) % seats)
    return thumb.save()


def called_in_any_order(cards, rules, rng):
    """ "Queen and four", from whoever has counted first."""
    thumb, seats = Thumb(cards, rules), len(cards["hearts"])
    for seat in rng.sample(range(seats), seats):
        thumb.give(seat)
        thumb.count(seat)
    return thumb.save()
