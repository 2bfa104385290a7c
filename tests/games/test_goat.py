from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.games.goat.draft import ChooseMoon, Count, Give, GiveHeart, read
from scorekeeper.games.goat.rules import GoatRound, GoatRules
from scorekeeper.games.hearts import HeartsRules, pass_after
from scorekeeper.refusal import Refusal
from tests.support.keypad import asked_round_the_table, called_in_any_order
from tests.support.table import GOAT, HEARTS, R, cards_of, deals, refused, sheet

SEATS = st.integers(3, 6)
RULES = st.builds(
    GoatRules,
    jack=st.sampled_from([-10, -26, 0]),
    moon=st.sampled_from(["off", "add", "subtract"]),
    leftovers=st.sampled_from(["hidden", "blanks"]),
)
MOON = {"hearts": [0, 13, 0, 0], "queen": 1, "jack": 3}


def played_out(rng, seats, rules):
    """Deal 52 cards and play every trick, sharing nothing with the app's own simulation."""
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
    if rules.leftovers == "blanks":
        deck = [card for card in deck if card not in ["2C", "2D", "3C", "3D"][: 52 % seats]]
    rng.shuffle(deck)
    hands = [deck[seat : 52 - 52 % seats : seats] for seat in range(seats)]
    piles, leader = [[] for _ in hands], 0
    while hands[0]:
        trick = []
        for step in range(seats):
            hand = hands[(leader + step) % seats]
            trick.append(rng.choice([card for card in hand if trick and card[1] == trick[0][1]] or hand))
            hand.remove(trick[-1])
        best = max((card for card in trick if card[1] == trick[0][1]), key=lambda card: "23456789TJQKA".index(card[0]))
        leader = (leader + trick.index(best)) % seats
        piles[leader] += trick
    return piles


def as_round(piles):
    def holder(card):
        return next((seat for seat, pile in enumerate(piles) if card in pile), None)

    return {
        "hearts": [sum(card[1] == "H" for card in pile) for pile in piles],
        "queen": holder("QS"),
        "jack": holder("JD"),
    }


def tapped(*taps, seats=4):
    draft = GOAT.new_draft(seats)
    for tap in taps:
        draft = GOAT.tap(draft, tap)
    return draft


def test_every_openspiel_deal_scores_the_same():
    assert len(deals()) == 1000
    for deal in deals():
        assert sheet(cards_of(deal), moon="add").standings.totals == tuple(deal["points"]), deal


def test_every_openspiel_deal_scores_the_same_as_hearts_once_the_jack_is_taken_out():
    for deal in deals():
        points = tuple(score + 10 * (seat == deal["jack"]) for seat, score in enumerate(deal["points"]))
        assert sheet({"hearts": deal["hearts"], "queen": deal["queen"]}, game=HEARTS).standings.totals == points, deal


def test_the_pass_rotates_and_goes_across_only_at_an_even_table():
    assert [pass_after(n, HeartsRules(), 4) for n in range(5)] == ["left", "right", "across", "hold", "left"]
    assert [pass_after(n, HeartsRules(), 5) for n in range(4)] == ["left", "right", "hold", "left"]
    assert [pass_after(1, HeartsRules(passing=way), 4) for way in ("left", "off")] == ["left", "hold"]


@pytest.mark.slow
def test_every_openspiel_deal_takes_at_most_six_taps_round_the_table_and_nine_in_any_order():
    rng, rules = Random(1), GoatRules()
    for cards in map(cards_of, deals()):
        for most, (draft, taps) in (
            (6, asked_round_the_table(cards, rules)),
            (9, called_in_any_order(cards, rules, rng)),
        ):
            assert taps <= most and GOAT.finish(draft, rules) == GoatRound(**cards)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.integers(), SEATS, RULES)
def test_a_round_really_played_is_accepted_and_can_be_entered_both_ways(seed, seats, rules):
    piles = played_out(Random(seed), seats, rules)
    cards = as_round(piles)
    points = sheet(cards, seats=seats, **rules.model_dump()).standings.totals
    if 13 not in cards["hearts"]:
        worth = {"QS": 13, "JD": rules.jack}
        assert points == tuple(sum(worth.get(card, card[1] == "H") for card in pile) for pile in piles)
    assert GOAT.could_score(points, rules)

    by_keypad, _ = called_in_any_order(cards, rules, Random(seed))
    hearts = [
        GiveHeart("23456789TJQKA".index(c[0]), seat) for seat, pile in enumerate(piles) for c in pile if c[1] == "H"
    ]
    none = [Count(seat, 0) for seat, count in enumerate(cards["hearts"]) if not count]
    by_card = tapped(Give("queen", by_keypad.queen), Give("jack", by_keypad.jack), *hearts, *none, seats=seats)
    for draft in (by_keypad, by_card):
        assert GOAT.score(GOAT.finish(draft, rules), rules) == GOAT.preview(draft, rules) == points


@pytest.mark.slow
@settings(max_examples=600)
@given(st.data(), SEATS, st.sampled_from(["hidden", "blanks"]))
def test_a_round_is_accepted_exactly_when_its_missing_cards_fit_among_those_set_aside(data, seats, leftovers):
    holder = st.none() | st.integers(0, seats - 1)
    owners = data.draw(st.lists(st.integers(0, seats - 1), min_size=8, max_size=15))
    cards = {
        "hearts": [min(13, owners.count(s)) for s in range(seats)],
        "queen": data.draw(holder),
        "jack": data.draw(holder),
    }
    aside = {3: 1, 4: 0, 5: 2, 6: 4}[seats] if leftovers == "hidden" else 0
    missing = 13 - sum(cards["hearts"]) + [cards["queen"], cards["jack"]].count(None)
    rules = GoatRules(leftovers=leftovers)
    for attempt in (
        lambda: GOAT.check(GoatRound(**cards), rules, seats),
        lambda: GOAT.finish(GOAT.new_draft(seats, GoatRound(**cards)), rules),
    ):
        if sum(cards["hearts"]) <= 13 and missing <= aside:
            attempt()
        else:
            with pytest.raises(Refusal):
                attempt()


@pytest.mark.parametrize(
    ("cards", "rules", "points"),
    [
        (R, {}, (17, 6, -7, 0)),
        (R, {"jack": -20}, (17, 6, -17, 0)),
        ({"hearts": [4, 6, 3, 0], "queen": 0}, {"jack": 0}, (17, 6, 3, 0)),
        (MOON, {}, (0, 26, 0, -10)),
        (MOON, {"moon": "add"}, (26, 0, 26, 16)),
        (MOON, {"moon": "subtract"}, (0, -26, 0, -10)),
        (MOON | {"jack": 1}, {"moon": "add"}, (26, -10, 26, 26)),
        (MOON | {"moon": "subtract"}, {"moon": "choice"}, (0, -26, 0, -10)),
        (MOON | {"queen": 0}, {"moon": "add"}, (13, 13, 0, -10)),
    ],
)
def test_house_rules_score_as_written(cards, rules, points):
    assert sheet(cards, **rules).standings.totals == points


@pytest.mark.parametrize(
    ("points", "rules", "possible"),
    [
        ((0, 13, 13, -10), {}, True),
        ((0, 13, 12, -10), {}, False),
        ((4, 4, 4, 4), {"jack": 0}, False),
        ((20, 4, 3, -11), {}, False),
        ((26, 0, 26, 16), {"moon": "choice"}, True),
        ((26, 0, 26, 16), {}, False),
        ((0, 26, 0, -10), {"moon": "add"}, False),
        ((5, 5, 5), {}, True),
        ((5, 5, 5), {"leftovers": "blanks"}, False),
    ],
)
def test_bare_points_are_known_possible_or_not(points, rules, possible):
    assert GOAT.could_score(points, GoatRules(**rules)) is possible


def test_counts_fill_themselves_in_only_when_one_value_is_possible():
    assert read(tapped(Count(0, 4), Count(1, 6), Count(2, 1)), GoatRules()).hearts == (4, 6, 1, 2)
    assert read(tapped(Count(0, 13)), GoatRules()).hearts == (13, 0, 0, 0)
    three = [Count(0, 4), Count(1, 6)]
    assert read(tapped(*three, seats=3), GoatRules()).hearts == (4, 6, None)
    assert read(tapped(*three, seats=3), GoatRules()).fitting(2) == range(2, 4)
    assert read(tapped(*three, Give("jack", "aside"), seats=3), GoatRules()).hearts == (4, 6, 3)


def test_an_earlier_count_can_be_corrected_when_every_count_is_in():
    full = GOAT.new_draft(4, GoatRound(**R))
    clash = GOAT.tap(full, Count(0, 5))
    with refused("goat.hearts-clash", "14 of 13 hearts"):
        GOAT.finish(clash, GoatRules())
    assert read(clash, GoatRules()).fitting(1) == range(5, 6)
    assert GOAT.finish(GOAT.tap(clash, Count(1, 5)), GoatRules()).hearts == (5, 5, 3, 0)


def test_a_card_set_aside_is_never_assumed():
    with refused("goat.card-wanted", "the jack"):
        GOAT.finish(tapped(Give("queen", 0), Count(0, 13), seats=6), GoatRules())


def test_a_moon_by_choice_waits_for_the_choice():
    draft, rules = tapped(Give("queen", 0), Give("jack", 1), Count(0, 13)), GoatRules(moon="choice")
    with refused("goat.moon-wanted"):
        GOAT.finish(draft, rules)
    assert GOAT.score(GOAT.finish(GOAT.tap(draft, ChooseMoon("add")), rules), rules) == (0, 16, 26, 26)


def test_the_last_claim_to_a_heart_wins():
    assert tapped(GiveHeart(0, 0), GiveHeart(1, 0), GiveHeart(1, 2)).hearts == (1, None, 1, None)
