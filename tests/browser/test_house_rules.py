"""House rules and other games in a real browser, and entry panels that hold still."""

import pytest
from playwright.sync_api import expect

from tests.support.screen import FOUR, SIX, TABLET
from tests.support.seed import goat

SMALL = (360, 560)
MARIA = {"extras": {"KS": 10, "AS": 7}, "jack": 0, "moon": "choice", "sun": True}
# Each button's place, by the words that its name begins with.
PLACES = """() => Object.fromEntries([...document.querySelectorAll("flt-semantics[role=button]")].map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const name = (button.getAttribute("aria-label") || button.textContent).split(/: |, taken/)[0];
    return [name, [x, y, width, height].map(Math.round)];
}))"""
ROUNDS = [
    (
        goat(players=SIX, **MARIA),
        [
            "Card by card",
            "2 of hearts",
            "Count hearts",
            "13 hearts",
            *(f"{card} of spades to Ann" for card in ("Queen", "King", "Ace")),
            "Every trick",
            "Shooter −86",
        ],
        "Ann, total 0, this round -86",
    ),
    (
        {"game": "hearts", "players": FOUR},
        ["9 hearts", "9 hearts", "Enter for Ben", "4 hearts", "Queen of spades to Cy"],
        "Cy, total 0, this round 13",
    ),
    (
        {"game": "goat-n-goat", "players": SIX[:5]},
        [
            "Red 5 mountain",
            "Blue 3 mountain",
            "Put back a mountain",
            "Remove Blue 3 mountain",
            "Finish game",
            *["1 penalty card"] * 5,
        ],
        "Ann wins",
    ),
    (
        {"game": "other", "players": [*SIX, "Gus", "Hal"]},
        ["9", "9", "Next player", "Change sign", "5", "Rest 0"],
        "Hal, total 0, this round 0",
    ),
]


def test_no_control_moves_or_leaves_a_small_phone_between_a_rounds_first_tap_and_its_save(seated):
    phone = seated(*(match for match, _, _ in ROUNDS), size=SMALL)
    for table, (_, taps, outcome) in enumerate(ROUNDS, 1):
        phone.go(f"/table/{table}")
        expect(phone.button(taps[0])).to_be_enabled()
        phone.page.wait_for_timeout(400)
        places = phone.page.evaluate(PLACES)
        for name in taps:
            phone.button(name).click()
            phone.page.wait_for_timeout(120)
            for control, place in phone.page.evaluate(PLACES).items():
                if control != "Put back a mountain":  # It lies over a pile, and grows with it.
                    assert places.setdefault(control, place) == place, f"{control} moved on {name}"
        phone.sees(outcome)
        assert len(places) > 24 and phone.is_whole()
        keys = min(y for name, (_, y, _, _) in places.items() if name in ("0 hearts", "Red 3 mountain", "1"))
        for name, (x, y, width, height) in places.items():
            assert min(width, height) >= 44 and x + width <= SMALL[0] and y + height <= SMALL[1], name
            assert y + height <= keys or not (name.startswith("Enter for") or name.endswith("set aside")), name


@pytest.mark.long
def test_each_new_rule_is_played_to_a_result_while_a_tablet_watches(phone, server, device):
    phone.tap("New game")
    for seat, name in enumerate(FOUR, 1):
        phone.type(f"Player {seat}", name)
    phone.tap("House rules", "Target: 50", "Exactly on the target: Drops to half")
    phone.type("Queen’s points", "37")
    phone.tap("Start")
    phone.sees("Goat to 50")
    tablet = device(server.link_for(server.table().watch_key, "table.test"), size=TABLET)
    phone.play("Ann", "Cy", 13)
    tablet.sees("Ann, total 25", "drops to 25")
    phone.play("Ann", "Cy", 4, 6, 3)
    tablet.sees("Cy wins", "Ann, total 66")
    phone.tap("Play on", "To 75")
    phone.play("Ann", "Di", 0, 0, 13)
    tablet.sees("Di wins", "Ann, total 103")

    phone.tap("New game", "Hearts", "Black Maria", "House rules")
    phone.type("Other length", "2")
    phone.tap("Shooting the moon: Others take it", "A moon with every trick: Worth double", "Start")
    phone.tap(*(f"{card} of spades to Ben" for card in ("Queen", "King", "Ace")), "13 hearts", "Every trick")
    phone.save()
    tablet.sees("shot the sun", "Ann, total 86", "Ben, total 0")
    phone.tap(
        "4 hearts", "6 hearts", "3 hearts", "Queen of spades to Ann", "King of spades to Ben", "Ace of spades to Di"
    )
    phone.save()
    tablet.sees("Ben wins", "Ann, total 103", "Ben, total 16", "Di, total 93")

    phone.tap("New game", "Other game")
    phone.type("Name of the game", "Rummy")
    phone.tap("Start", *"1250", "Next player", "Change sign", "5", "Rest 0")
    phone.save()
    tablet.sees("Rummy", "Ann, total 1250, rank 1", "Ben, total -5, rank 4")
    phone.tap("Finish match", "End it as it stands")
    tablet.sees("Ann wins")
    assert phone.is_whole() and tablet.is_whole()
