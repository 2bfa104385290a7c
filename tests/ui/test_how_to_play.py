"""The picture cards: their order, their examples, and the ways to them."""

import pytest

from scorekeeper.games import GAMES
from scorekeeper.games.goat import rules as goat_rules
from scorekeeper.games.goat_n_goat import GoatNGoat
from scorekeeper.games.models import parse
from scorekeeper.ui.panels import panel_for
from tests.support.screen import FOUR
from tests.support.seed import goat

MOUNTAINS = {"game": "goat-n-goat", "players": FOUR[:3]}


def cards(game, seats=4, **rules):
    """Each card by its title: its words, and what its pictures show."""
    game = GAMES[game]
    return {
        lesson.title: " | ".join(
            words
            for point in lesson.points
            for words in (point.words, *(f"{each.name} {each.caption}".strip() for each in point.picture))
        )
        for lesson in panel_for(game).lessons(parse(game.rules_type, rules), seats)
    }


def test_goat_n_goat_is_taught_in_order_and_its_examples_add_up():
    taught = cards("goat-n-goat")
    assert [title[:6] for title in taught] == [
        *("The ai", "Settin", "Step 1", "Step 1", "Step 2", "Step 3", "A whol", "The en")
    ]
    assert "Red 5 mountain +5 | Blue 8 mountain +8" in taught["The aim"]
    assert "Blue 2 goat, Blue 4 goat | + | Blue 3 goat | → | Face down: 2 −2" in taught["Step 1: Watch your stacks"]
    assert "1 + 2 + 3 = 6 | → | Red 6 mountain +6" in taught["Step 3: Claim a mountain"]
    assert "Face down: 2 −2 | = 15" in taught["The end"]


@pytest.mark.parametrize(
    ("game", "seats", "rules", "title", "shown"),
    [
        ("goat", 4, {}, "Count your points", "+3 | Queen of spades +13 | = 16"),
        ("goat", 4, {}, "Count your points", "+2 | Jack of diamonds −10 | = −8"),
        ("goat", 4, {"queen": 20, "jack": -5}, "Count your points", "Queen of spades +20 | = 23"),
        ("goat", 4, {"queen": 20, "jack": -5}, "The aim", "Jack of diamonds −5"),
        ("goat", 3, {}, "Take the trick", "6 of diamonds Led | 9 of diamonds Takes it | Ace of hearts"),
        ("goat", 5, {}, "Setting up", "Deal 10 cards each"),
        ("goat", 4, {"target": 60}, "The end", "47 | 20 Wins | 64"),
        ("goat", 4, {"target": 75, "exactly": "half"}, "The end", "75 | → | 37"),
        ("goat", 4, {"rounds": 8}, "The end", "after 8 rounds"),
        ("hearts", 4, {}, "Shooting the moon", "0 You | 26 The others"),
        ("hearts", 4, {"moon": "subtract", "extras": {"KS": 10}}, "Shooting the moon", "−36 You | 0 The others"),
        ("hearts", 4, {"moon": "choice"}, "Shooting the moon", "0 You | 26 The others |  | −26 You | 0 The others"),
        ("hearts", 4, {"passing": "right"}, "Pass three cards", "on your right"),
        ("hearts", 4, {}, "Play a card each", "| 2 of clubs"),
        ("hearts", 6, {}, "Play a card each", "| 4 of clubs |"),
        ("goat-n-goat", 2, {}, "Setting up", "Deal 5 to each"),
        ("goat-n-goat", 2, {}, "The end", "The game ends when the deck runs out."),
        ("goat-n-goat", 3, {"games": 3}, "The end", "Play 3 games"),
    ],
)
def test_the_cards_follow_the_rules_in_force(game, seats, rules, title, shown):
    assert shown in cards(game, seats, **rules)[title]


def test_a_rule_that_is_off_has_no_card():
    assert "Shooting the moon" not in cards("goat")
    assert "Pass three cards" not in cards("hearts", passing="off")
    assert "jack" not in str(cards("hearts")).lower()


def test_the_examples_are_scored_by_the_games_themselves(monkeypatch):
    monkeypatch.setattr(GoatNGoat, "score", lambda *_: (77,))
    assert "Face down: 2 +77 | = 77" in cards("goat-n-goat")["The end"]
    monkeypatch.setattr(goat_rules, "moon_worth", lambda _: 99)
    assert "99 The others" in cards("hearts")["Shooting the moon"]


def test_next_and_back_turn_the_cards_and_the_full_rules_keep_the_place(room):
    phone = room.sit(MOUNTAINS).tap("Menu", "How to play").sees("The aim", "Card 1 of 8")
    phone.tap("Next").sees("Deal 3 to each").lacks("Players: 2").tap("Next", "Next", "Back").sees("Card 3 of 8")
    phone.tap("Full rules").sees("Editions differ").tap("Back").sees("Card 3 of 8")
    phone.tap(*["Next"] * 5).sees("The end")
    assert not phone.can_tap("Next")
    phone.tap("Done").sees_totals(Ann=0).tap("Menu", "How to play").sees("Card 1 of 8")


def test_set_up_teaches_the_rules_chosen_so_far_and_loses_nothing(room):
    phone = room.owner().tap("New game", "Hearts", "Omnibus").type("Player 1", "Ann").tap("How to play")
    phone.sees("How to play Hearts", "Jack of diamonds, −10").tap("Next", "Close")
    assert phone.value("Player 1") == "Ann"
    phone.tap("How to play").sees("Card 1 of 8").go("/new").lacks("Card 1 of 8")  # The browser's Back.
    assert phone.value("Player 1") == "Ann"


def test_home_offers_each_game_and_asks_how_many_play(room):
    phone = room.owner().tap("Menu", "How to play").lacks("Other game").tap("Goat ’n’ Goat", "Next")
    phone.sees("Deal 3 to each").tap("Players: 2").sees("Deal 5 to each")
    phone.tap("Close", "Hearts").sees("How to play Hearts", "Card 1 of 8")


def test_a_first_visit_offers_how_to_play_and_no_group_where_there_can_be_none(room):
    room.owner().sees("New game").lacks("Start a group").tap("How to play").sees("Choose a game")


def test_a_game_with_no_cards_shows_its_rules_at_once(room):
    room.sit({"game": "other", "players": FOUR}).tap("Menu", "How to play").sees("The highest total wins").lacks("Next")


def test_a_tablet_shows_the_steps_of_a_turn_until_someone_scores(room):
    phone = room.sit(MOUNTAINS)
    tablet = room.tablet().sees("1. Play goats", "2. Take", "3. If you like")
    phone.tap("Red 5 mountain")
    tablet.sees("Red 5 mountain").lacks("1. Play goats")


def test_a_tablet_that_lies_flat_shows_them_too(room):
    phone = room.sit(MOUNTAINS)
    tablet = room.tablet().tap("Lying flat").sees("Standing up", "1. Play goats", "2. Take", "3. If you like")
    phone.tap("Red 5 mountain")
    tablet.sees("Deck 1").lacks("1. Play goats")


def test_goats_scoreboard_has_no_steps(room):
    room.seed(goat())
    room.tablet().sees("Ann, total 0").lacks("1. Play")
