"""One member's mistakes, put right from another member's phone, through the real ntfy."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.group_journey import choose_file
from tests.support.seasons import weekly
from tests.support.seed import goat, image_of
from tests.support.static import store_scores
from tests.support.table import R

A_MATCH = re.compile("^Open Goat: ")


def put_right(phone, seen, undo):
    """From Home, once the mistake has arrived."""
    phone.go("/")
    phone.taps = 0
    phone.tap("Menu", "Changes")
    phone.sees(seen)
    phone.tap(undo)
    phone.sees("This has been undone")
    assert phone.taps == 3


def has_matches(phone, count):
    phone.go("/history")
    phone.sees("History")
    expect(phone.button(A_MATCH)).to_have_count(count)


@pytest.mark.long
def test_another_member_undoes_a_wrong_merge_a_wrong_import_and_deleting_every_match(relayed, relayed_host, tmp_path):
    ann = relayed(size=(390, 844))
    with_a_guest = goat(R, R, target=30, players=["Ann", "Ben", "Cy", "Eli"])
    store_scores(ann.page, relayed_host, image_of(past=weekly([goat(R, R, target=30), with_a_guest])))
    ann.open(relayed_host.address).sees("Play again")
    ben = relayed(size=(390, 844)).join(ann.start_group("Thursday Goats", re.compile("^Bring in")), "Ben")
    ann.tap("Done")

    ben.go("/players")
    ben.tap("Eli", "Merge with another player", "Di", "Merge them")
    ben.sees("Eli’s matches now belong to Di.")
    put_right(ann, "Eli was merged into Di", "Undo: Eli was merged into Di")
    ben.go("/players")
    ben.button("Eli").wait_for(state="attached")

    wrong = tmp_path / "wrong.json"
    wrong.write_text(json.dumps(weekly([goat(R, target=10, players=["Di", "Cy", "Ben", "Eli"])])))
    ben.go("/data")
    choose_file(ben, wrong)
    ben.tap("Import 1 match")
    ben.sees("Imported 1 match.")
    has_matches(ann, 3)
    put_right(ann, "wrong.json", "Undo: 1 match was imported")
    has_matches(ben, 2)

    for left in (1, 0):
        ben.reach(ben.button(A_MATCH).first).click()
        ben.tap("Result")
        ben.sees("Rematch")  # The sheet has a Menu too.
        ben.tap("Menu", "Delete the match")
        has_matches(ben, left)
    has_matches(ann, 0)
    put_right(ann, "was deleted", "Undo all 2 of Ben’s changes")
    has_matches(ben, 2)
    has_matches(ann, 2)
