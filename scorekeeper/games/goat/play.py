"""A round of Goat between players of equal skill, who follow suit and otherwise play at random."""

from random import Random

from scorekeeper.games.game import Points
from scorekeeper.games.goat.rules import GoatRules, cards_each, left_over, points_for

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
QUEEN, JACK = (SPADES, 12), (DIAMONDS, 11)
# Low clubs and diamonds first: those are the blanks that a table removes.
DECK = [(suit, rank) for suits in ((CLUBS, DIAMONDS), (HEARTS, SPADES)) for rank in range(2, 15) for suit in suits]


def play(rng: Random, rules: GoatRules, seats: int) -> Points:
    deck = DECK[left_over(seats) if rules.leftovers == "blanks" else 0 :]
    rng.shuffle(deck)
    size = cards_each(seats)
    hands = [deck[seat * size : (seat + 1) * size] for seat in range(seats)]
    hearts = [0] * seats
    queen = jack = None
    leader = rng.randrange(seats)
    for _ in range(size):
        lead = rng.choice(hands[leader])
        trick = {lead: leader}
        for seat, hand in enumerate(hands):
            if seat != leader:
                trick[rng.choice([card for card in hand if card[0] == lead[0]] or hand)] = seat
        leader = trick[max(card for card in trick if card[0] == lead[0])]
        for card, seat in trick.items():
            hands[seat].remove(card)
            hearts[leader] += card[0] == HEARTS
        queen = leader if QUEEN in trick else queen
        jack = leader if JACK in trick else jack
    return points_for(hearts, queen, jack, "add", rules)
