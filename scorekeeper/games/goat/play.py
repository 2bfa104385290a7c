"""A round of Goat between players of equal skill, who follow suit and otherwise play at random."""

from random import Random

from scorekeeper.games.game import Points
from scorekeeper.games.goat.rules import RANKS, GoatRules, cards_each, left_over, points_for, singles

# Low clubs and diamonds first: those are the blanks that a table removes.
DECK = [(suit, rank) for suits in ("CD", "HS") for rank in range(len(RANKS)) for suit in suits]


def play(rng: Random, rules: GoatRules, seats: int) -> Points:
    keys = {(card.face[1], RANKS.index(card.face[0])): card.key for card in singles(rules)}
    blanks = [card for card in DECK if card not in keys][: left_over(seats) if rules.leftovers == "blanks" else 0]
    deck = [card for card in DECK if card not in blanks]
    rng.shuffle(deck)
    size = cards_each(seats)
    hands = [deck[seat * size : (seat + 1) * size] for seat in range(seats)]
    hearts = [0] * seats
    takers: dict[str, int] = {}
    won_tricks: set[int] = set()
    leader = rng.randrange(seats)
    for _ in range(size):
        lead = rng.choice(hands[leader])
        trick = {lead: leader}
        for seat, hand in enumerate(hands):
            if seat != leader:
                trick[rng.choice([card for card in hand if card[0] == lead[0]] or hand)] = seat
        leader = trick[max(card for card in trick if card[0] == lead[0])]
        won_tricks.add(leader)
        for card, seat in trick.items():
            hands[seat].remove(card)
            if card[0] == "H":
                hearts[leader] += 1
            if card in keys:
                takers[keys[card]] = leader
    return points_for(hearts, takers, rules, "add", len(won_tricks) == 1)
