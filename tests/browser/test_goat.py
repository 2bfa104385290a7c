"""Goat in a real browser. The logic of its screens is tested in tests/ui."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.games_journey import all_three_games
from tests.support.screen import FOUR, SIX, TABLET, hearts
from tests.support.seed import goat, stored
from tests.support.table import R, cards_of, deals

SMALL = (360, 560)


def call(phone, cards, seats):
    """Whole piles, in this order. The scorer taps a row only when no card has brought the highlight there."""
    for seat in seats:
        courts = [
            card for card, key in (("Queen of spades", "queen"), ("Jack of diamonds", "jack")) if cards[key] == seat
        ]
        phone.tap(*([f"{card} to {FOUR[seat]}" for card in courts] or [f"Enter for {FOUR[seat]}"]))
        phone.tap(hearts(cards["hearts"][seat]))


def test_a_match_called_in_any_order_with_a_miscount_and_an_undo_while_a_tablet_watches(phone, server, device):
    phone.tap("New game", "House rules")
    phone.type("Other target", "25")
    phone.tap("House rules")
    for seat, name in enumerate(["Ben", "Cy", "Ann", "Di"], 1):
        phone.type(f"Player {seat}", name)
    phone.reach(phone.button("Move Ann up")).drag_to(phone.reach(phone.button("Move Ben up")), steps=8)
    phone.tap("Start")
    phone.sees("Ann deals", "Round 1 · Ben to lead")
    tablet = device(server.link_for(server.table().watch_key, "table.test"), size=TABLET)

    call(phone, R | {"hearts": [4, 8, 3, 0]}, [2, 1, 3, 0])
    phone.sees("Save round: 15 of 13 hearts")
    expect(phone.button("Save round")).to_be_disabled()
    phone.tap("Enter for Ben", "5 hearts", "Undo", "6 hearts")
    phone.button("Save round").dblclick()
    tablet.sees("Ann, total 17, rank 4", "Cy, total -7, rank 1")
    phone.tap("Undo")
    tablet.sees_totals(Ann=0, Cy=0)
    phone.save()

    rng, totals, rounds = Random(4), [17, 6, -7, 0], [R]
    for deal in (deal for deal in deals() if not deal["moon"]):
        if max(totals) >= 25:
            break
        phone.sees(f"Round {len(rounds)} saved")
        call(phone, cards_of(deal), rng.sample(range(4), 4))
        phone.save()
        totals, rounds = [a + b for a, b in zip(totals, deal["points"], strict=True)], [*rounds, cards_of(deal)]
        tablet.sees_totals(**dict(zip(FOUR, totals, strict=True)))
    for screen in (phone, tablet):
        screen.sees(f"{FOUR[totals.index(min(totals))]} wins")
        assert screen.is_whole()
    assert [cards_of(saved) for saved in stored(server.folder)[0]["rounds"]] == rounds


@pytest.mark.long
def test_all_three_games_go_from_set_up_to_their_result(phone):
    all_three_games(phone)


def test_six_players_fit_a_small_phone_and_a_slow_double_tap_ends_nothing(seated):
    phone = seated(goat(players=SIX), size=SMALL)
    phone.enter("Cy", None, 2, 0, 5, 1, 0, 4)
    phone.sees("Save · 1 heart set aside")
    boxes = [button.bounding_box() for button in phone.page.get_by_role("button").all()]
    assert len(boxes) == 4 + 6 * 3 + 2 + 14 + 2
    for box in boxes:
        assert min(box["width"], box["height"]) >= 43.9 and box["y"] + box["height"] <= SMALL[1]
    assert (
        phone.button("Jack of diamonds set aside").bounding_box()["y"] + 44
        < phone.button("0 hearts").bounding_box()["y"]
    )
    phone.save()
    phone.tap("Menu")
    ending = phone.reach(phone.button("End the match early"))
    phone.page.wait_for_timeout(500)
    box = ending.bounding_box()
    for _ in range(2):
        phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.sees("End the match early?")
        phone.page.wait_for_timeout(500)
    phone.tap("End it as it stands")
    phone.sees("Ben and Eli share the win")
