"""Whatever several devices do, and in whatever order, each has been sent the right totals."""

import re
from random import Random

import pytest

from scorekeeper.hosts.server import sockets
from tests.support.screen import FOUR, TABLET, hearts
from tests.support.seed import goat

STEPS = 70


def pencil(match):
    """The totals of a match as it is exported, added up with nothing of the app's."""
    totals = [0] * 4
    for cards in match["rounds"]:
        points = [count + 13 * (cards["queen"] == seat) for seat, count in enumerate(cards["hearts"])]
        if match["game"] == "goat":
            points[cards["jack"]] -= 10
        elif 26 in points:
            points = [26 - each for each in points]
        totals = [total + each for total, each in zip(totals, points, strict=True)]
    return dict(zip(FOUR, totals, strict=True))


def shown(device):
    """Every total on a screen: a tablet that scores has each twice."""
    found = (re.match(r"(\w+), total (-?\d+)", label) for label in device.wire.labels())
    return {(total[1], int(total[2])) for total in found if total}


def call_a_round(rng, phones):
    """Each pile is called to whichever phone is nearest."""
    cuts = sorted(rng.choices(range(14), k=3))
    counts = [high - low for low, high in zip([0, *cuts], [*cuts, 13], strict=True)]
    for seat in rng.sample(range(4), 4):
        rng.choice(phones).tap(f"Enter for {FOUR[seat]}", hearts(counts[seat]))
    for card in ("Queen of spades", "Jack of diamonds"):
        if phones[0].can_tap(f"{card} to Ann"):
            rng.choice(phones).tap(f"{card} to {rng.choice(FOUR)}")


@pytest.mark.parametrize(("game", "seed"), [("goat", 1), ("hearts", 2)])
@pytest.mark.slow
def test_every_device_is_sent_the_right_totals_after_every_step(room, monkeypatch, game, seed, size):
    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 10_000)
    rng, done = Random(seed), set()
    phones = [room.sit(goat(target=30) | {"game": game}), room.scorer(), room.scorer(size=TABLET)]
    devices = [*phones, room.tablet()]
    for _ in range(size(STEPS, 1500)):
        phone = rng.choice(phones)
        free = [other for other in phones if other.can_tap("Enter for Ann")]
        if phone.can_tap("Cancel"):
            wishes = ["Drop it and carry on", "Cancel"]
        elif phone.can_tap("Close"):
            wishes = ["Redo", "Redo", "Close"]
        elif phone in free:
            wishes = ["Undo", "Undo", "Menu", "Menu", *["Save round"] * 6, hearts(rng.randrange(14))]
            wishes += [] if phone.can_tap("Save round") else ["call"] * 4
        else:
            wishes = ["Undo", "Menu", "Rematch", "Rematch"]
        wish = rng.choice([wish for wish in wishes if wish == "call" or phone.can_tap(wish)])
        call_a_round(rng, free) if wish == "call" else phone.tap(wish)
        done.add(wish)
        right = set(pencil(room.stored()[-1]).items())
        assert [shown(device) for device in devices] == [right] * len(devices), wish
    assert done >= {"Save round", "Undo", "Redo", "Menu", "Rematch"}
