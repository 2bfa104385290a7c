"""Every mix of house rules, against a scorer that shares nothing with the app and deals real cards."""

import json
from collections import Counter
from random import Random

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.formats.own_csv import write_csv
from scorekeeper.games import GAMES
from scorekeeper.games.goat.draft import CallSun, ChooseMoon, Count, Give, GiveHeart
from scorekeeper.games.goat_n_goat import Claim, CountPenalties
from scorekeeper.games.other import Enter
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal
from tests.support.table import GOAT, HEARTS, NAMES, R, refused, sheet

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "CDSH"]
DEFAULTS = {
    "goat": {"jack": -10, "moon": "off", "leftovers": "hidden"},
    "hearts": {"jack": 0, "moon": "add", "leftovers": "blanks"},
}


def random_rules(rng):
    rules = {"rounds": rng.randint(1, 9)} if rng.random() < 0.3 else {"target": rng.randint(5, 60)}
    offers = {
        "exactly": rng.choice(["off", "half", "zero"]),
        "queen": rng.randint(1, 50),
        "jack": rng.choice([0, rng.randint(-26, -1)]),
        "moon": rng.choice(["off", "add", "subtract", "choice"]),
        "sun": rng.random() < 0.7,
        "leftovers": rng.choice(["hidden", "blanks"]),
    }
    return rules | {key: value for key, value in offers.items() if rng.random() < 0.7}


def dealt(rng, seats, worth, leftovers):
    """The piles after a deal. One player sometimes takes most tricks, so that moons and suns are not rare."""
    blanks = [card for card in DECK if card[1] in "CD" and card not in worth]
    deck = [card for card in DECK if leftovers == "hidden" or card not in blanks[: 52 % seats]]
    rng.shuffle(deck)
    piles, strong, strength = [[] for _ in range(seats)], rng.randrange(seats), rng.choice([0, 0, 0, 0.95, 1])
    for trick in range(52 // seats):
        cards = deck[trick * seats :][:seats]
        is_worthless = not any(card[1] == "H" or worth.get(card, 0) > 0 for card in cards)
        wins = rng.random() < strength and not (strength < 1 and is_worthless)
        piles[strong if wins else rng.randrange(seats)] += cards
    return piles


def scored(piles, worth, rules, pick):
    """The points, and what kind of round it was."""
    hurting = {card for card in DECK if card[1] == "H" or worth.get(card, 0) > 0}
    shooter = next((seat for seat, pile in enumerate(piles) if hurting <= set(pile)), None)

    def value(cards):
        return sum(worth.get(card, card[1] == "H") for card in cards)

    if shooter is None or rules["moon"] == "off":
        return [value(pile) for pile in piles], "plain"
    is_sun = rules.get("sun") and sum(map(bool, piles)) == 1
    moon, paid = value(hurting) * (2 if is_sun else 1), pick if rules["moon"] == "choice" else rules["moon"]
    shares = [
        (0 if paid == "add" else -moon) if seat == shooter else moon * (paid == "add") for seat in range(len(piles))
    ]
    return [
        share + value(set(pile) - hurting) for share, pile in zip(shares, piles, strict=True)
    ], "sun" if is_sun else "moon"


def written(piles, worth, rules, kind, pick):
    takers = {card: next((seat for seat, pile in enumerate(piles) if card in pile), None) for card in worth}
    entry = {"hearts": [sum(card[1] == "H" for card in pile) for pile in piles], "queen": takers.pop("QS")}
    entry |= {"jack": takers.pop("JD")} if "JD" in takers else {}
    entry |= {"extras": takers} if takers else {}
    entry |= {"moon": pick} if kind != "plain" and rules["moon"] == "choice" else {}
    return entry | ({"sun": True} if kind == "sun" else {})


def played(rng, seen):
    """A match file, and the points, totals and winners that it must give."""
    game, seats, given = rng.choice(list(DEFAULTS)), rng.randint(3, 6), random_rules(rng)
    rules = DEFAULTS[game] | given
    spare = [card for card in DECK if card[1] != "H" and card not in ("QS", "JD")]
    given["extras"] = {
        card: rng.randint(1, 50) * rng.choice([1, -1])
        for card in rng.sample(spare, rng.randint(0, 2 - bool(rules["jack"])))
    }
    worth = {"QS": rules.get("queen", 13), **({"JD": rules["jack"]} if rules["jack"] else {}), **given["extras"]}
    rounds, points, totals, winners = [], [], [0] * seats, []
    while len(winners) != 1 and len(rounds) < 14:
        piles, pick, tied = dealt(rng, seats, worth, rules["leftovers"]), rng.choice(["add", "subtract"]), winners
        scores, kind = scored(piles, worth, rules, pick)
        rounds.append(written(piles, worth, rules, kind, pick) | ({"tiebreak": True} if tied else {}))
        points.append(tuple(scores))
        if len(points) == 1 and "target" in rules and max(scores) > 0 and rng.random() < 0.4:
            rules["target"] = given["target"] = max(scores)  # Or hardly anyone would land on it.
        totals = [total + score for total, score in zip(totals, scores, strict=True)]
        if not tied and rules.get("exactly", "off") != "off" and rules.get("target") in totals:
            seen["drop"] += 1
            totals = [(t // 2 if rules["exactly"] == "half" else 0) if t == rules["target"] else t for t in totals]
        if tied or len(rounds) == rules.get("rounds") or max(totals) >= rules.get("target", 10**6):
            among = tied or range(seats)
            winners = [seat for seat in among if totals[seat] == min(totals[other] for other in among)]
        seen.update(
            [kind, *["tie-break"] * bool(tied), *["extra aside"] * (None in rounds[-1].get("extras", {}).values())]
        )
    return {"game": game, "players": NAMES[:seats], "rules": given, "rounds": rounds}, points, totals, winners


def entered(game, seats, entry):
    takers = {card: entry[card] for card in ("queen", "jack") if card in entry} | entry.get("extras", {})
    taps = [Give(card, "aside" if seat is None else seat) for card, seat in takers.items()]
    taps += [*map(Count, range(seats), entry["hearts"]), CallSun("sun" in entry), ChooseMoon(entry.get("moon", "add"))]
    return tapped(game, seats, *taps)


def tapped(game, seats, *taps):
    draft = game.new_draft(seats)
    for tap in taps:
        draft = game.tap(draft, tap)
    return draft


@pytest.mark.slow
def test_random_mixes_of_rules_score_and_end_as_a_scorer_of_its_own_says(size):
    rng, seen = Random(21), Counter()
    for number in range(size(200, 20_000)):
        file, points, totals, winners = played(rng, seen)
        (match,) = read_file(json.dumps(file).encode()).matches
        game, rules, standings = match.game, match.rules, match.standings
        assert (standings.scores, standings.totals, standings.winners) == (
            tuple(points),
            tuple(totals),
            tuple(winners),
        ), file
        assert standings.counted == len(points)
        for entry, scores in zip(file["rounds"][-2:], points[-2:], strict=True):
            draft = entered(game, match.seats, entry)
            assert game.score(game.finish(draft, rules), rules) == game.preview(draft, rules) == scores, file
            assert game.could_score(scores, rules) and all(score in game.pile_range(rules) for score in scores), file
        if number % 5 == 0:
            (again,) = read_file(write_csv([match]).encode()).matches
            assert (again.rules, again.standings) == (rules, standings)
            assert [entry.cards for entry in again.entries] == [entry.cards for entry in match.entries]
    assert min(seen[kind] for kind in ("moon", "sun", "drop", "tie-break", "extra aside")) >= 5, seen


def test_a_round_is_possible_exactly_when_its_missing_cards_fit_among_those_set_aside():
    rng = Random(5)
    for _ in range(400):
        seats, hearts = rng.randint(3, 6), rng.randint(9, 13)
        queen, king, ace = takers = [rng.choice([None, 0, 1]) for _ in range(3)]
        entry = {"hearts": [hearts, *[0] * (seats - 1)], "queen": queen, "extras": {"KS": king, "AS": ace}}
        try:
            is_taken = bool(sheet(entry, seats=seats, jack=0, extras={"KS": 10, "AS": 7}))
        except Refusal:
            is_taken = False
        assert is_taken == (13 - hearts + takers.count(None) <= 52 % seats), entry


@pytest.mark.parametrize(
    ("rules", "entry", "named"),
    [
        ({"extras": {"5H": 3}}, R, '"5H" is a heart'),
        ({"extras": {"QS": 3}}, R, 'Use "queen"'),
        ({"extras": {"JD": 3}}, R, 'Use "jack"'),
        ({"extras": {"10C": 3}}, R, '"10C" in "extras" is not a card'),
        ({"extras": {"KS": 51}}, R, '"extras" is 51'),
        ({"extras": {"KS": 10, "AS": 7}}, R, "4 single cards"),
        ({"rounds": 5, "target": 100}, R, '"rounds" or "target"'),
        ({"rounds": 100}, R, '"rounds" is 100'),
        ({"queen": 0}, R, '"queen" is 0'),
        ({"exactly": "third"}, R, '"exactly"'),
        ({"sun": "yes"}, R, '"sun" must be true or false'),
        ({"extras": {"KS": 10}}, R, "the king of spades, and its taker is not recorded"),
        ({"extras": {"KS": 10}}, R | {"extras": {"KS": None}}, "took the king of spades"),
        ({"extras": {"KS": 10}}, R | {"extras": {"KS": 4}}, '"KS" is 4'),
        ({}, R | {"extras": {"KS": 1}}, '"KS" is given'),
        ({"moon": "add", "sun": True}, R | {"sun": True}, '"sun" is given'),
        ({"moon": "add", "sun": True}, R | {"hearts": [13, 0, 0, 0], "sun": True}, "another player took a card"),
    ],
)
def test_what_makes_no_sense_is_refused_by_name(rules, entry, named):
    with pytest.raises(Refusal) as caught:
        read_file(json.dumps({"game": "goat", "players": NAMES[:4], "rules": rules, "rounds": [entry]}).encode())
    assert named in say(caught.value)


def test_no_total_drops_by_an_adjustment_in_a_tiebreak_or_in_final_totals():
    rules = {"target": 51, "exactly": "half"}
    assert sheet((51, 0, 1, 2), **rules).standings.totals[0] == 25
    assert sheet({"adjust": [51, 0, 0, 0]}, **rules).standings.totals[0] == 51
    assert sheet((60, 0, 0, 50), {"points": (0, 1, 2, 1), "tiebreak": True}, **rules).standings.totals[3] == 51
    assert sheet({"points": (51, 0, 1, 2), "final": True}, **rules).standings.totals[0] == 51


def test_rules_that_use_nothing_new_are_written_as_they_always_were():
    old = {"first_dealer": 0, "target": 100, "jack": 0, "moon": "add", "leftovers": "blanks", "passing": "rotate"}
    assert repr(HEARTS.rules_type().model_dump()) == repr(old)


@pytest.mark.parametrize(
    ("game", "table", "own", "points"),
    [
        (
            GOAT,
            [Give("queen", 0), Give("jack", 1), Count(1, 2), Count(2, 3)],
            [Give("queen", 1), GiveHeart(4, 1)],
            (None, 14, 3, None),
        ),
        (
            GAMES["goat-n-goat"],
            [Claim(0, "R5"), Claim(1, "B9")],
            [Claim(1, "G3"), CountPenalties(1, 1)],
            (5, 2, None, None),
        ),
        (GAMES["other"], [Enter(0, 5), Enter(1, 7)], [Enter(1, -20), Enter(2, 99)], (5, -20, None, None)),
    ],
)
def test_a_pile_replaces_that_seats_alone_and_a_repeat_does_nothing(game, table, own, points):
    pile = tapped(game, 4, *own)
    once = game.with_pile(tapped(game, 4, *table), pile, 1)
    assert game.preview(once, game.rules_type()) == points
    assert game.with_pile(once, pile, 1) == once


def test_another_game_has_its_own_name_direction_league_and_limits():
    other = GAMES["other"]
    high, low = (
        sheet((99_999, -99_999), game=other, seats=2, rounds=1, **rules)
        for rules in ({"name": "Rummy"}, {"name": " RUMMY", "wins": "lowest"})
    )
    assert (high.standings.winners, low.standings.winners) == ((0,), (1,))
    assert high.game.league == low.game.league != other.league and high.game.title == "Rummy"
    assert not sheet(*[(500, 0)] * 120, game=other, seats=2).standings.over
    for game, points in ((other, 100_000), (GOAT, 1000)):
        with refused("too-large"):
            sheet((points, 0, 0, 0), game=game)


@pytest.mark.parametrize("name", ["Mau-Mau 2", "=1+1", "2048", "true", 'Ann’s "own"; it\'s \\ wins=lowest', "大富豪"])
def test_a_games_name_comes_back_from_the_csv_as_it_was(name):
    match = sheet((3, 4), game=GAMES["other"], seats=2, name=name)
    assert read_file(write_csv([match]).encode()).matches[0].rules == match.rules
