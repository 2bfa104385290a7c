"""A phone says that another has the scores only when that is known, and a link that is replaced stays so."""

import json

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.store.listing import match_ids
from scorekeeper.sync.group.copy_matches import keep_as_own
from scorekeeper.ui.group.safety import leaving_words, safety_words
from tests.support.group import HOUR
from tests.support.table import refused

END = (100, 0, 0, 0)
DAY = 24 * HOUR
ONLY_COPY = ("This may be the only copy of some of the group’s scores.", False)


def played(town, count=2):
    phones = town.group(count)
    phones[0].start().play(END)
    town.wait()
    return phones


def said(phone):
    return safety_words(phone.member)[0]


def leave(phone):
    phone.run(phone.groups.leave(phone.groups.shown))


def test_a_copy_counts_once_its_device_has_confirmed_it_and_until_it_leaves(town):
    ann, ben, cy = town.group(3)
    ben.shut()
    cy.shut()
    ann.start().play(END)
    town.wait()
    assert (said(ann), leaving_words(ann.member)) == ("1 match may be only here", ONLY_COPY)
    for phone, count in ((ben, 2), (cy, 3)):
        phone.launch()
        town.wait()
        assert said(ann) == f"Seen on {count} devices today"
    leave(cy)
    town.wait()
    assert (said(ann), cy.disk.groups, cy.groups.joined) == ("Seen on 2 devices today", {}, {})
    leave(ben)
    town.wait()
    assert (said(ann), leaving_words(ann.member)) == ("No other device has been heard yet", ONLY_COPY)


def finished_after_a_take_over(town):
    """Ann has heard of Ben's take-over only after playing the match out, and Ben's phone has closed by then."""
    ann, ben = played(town)
    ann.start().play((17, 6, -7, 0))
    town.wait()
    ann.signal(False)
    ben.take_over(ann.match_id)
    town.wait()
    ben.shut()
    ann.play(END)
    ann.signal(True)
    town.wait(600)
    return ann, ben


def test_a_match_that_was_played_out_after_a_take_over_needs_confirming_like_any_other(town):
    ann, ben = finished_after_a_take_over(town)
    assert ann.standings.over and said(ann) == "1 match may be only here"
    ben.launch()
    town.wait(600)
    assert (said(ann), ann.member.copies().matches) == ("Seen on 2 devices today", 2)


def test_such_a_match_that_release_2_filed_as_in_play_is_filed_again(town):
    ann, _ben = finished_after_a_take_over(town)
    digest, db = ann.member.record_store.digest, ann.services.live.db

    async def misfile():
        async with db.change():
            db.rows("UPDATE records SET bucket = 'playing' WHERE key = ?", f"match {ann.match_id}")

    ann.run(misfile())
    ann.shut()
    ann.launch()
    town.wait()
    assert (ann.member.record_store.digest, said(ann)) == (digest, "1 match may be only here")


def test_a_silent_phone_counts_for_sixty_days_and_the_day_is_said(town):
    ann, ben = played(town)
    ben.shut()
    ann.shut()
    town.wait(59 * DAY)
    assert said(ann.launch()) == "Seen on 2 devices since 14 Mar 2026"
    assert leaving_words(ann.member) == ("Another phone had every finished match on 14 Mar 2026.", True)
    town.wait(2 * DAY)
    assert (said(ann), leaving_words(ann.member)) == ("1 match may be only here", ONLY_COPY)


def test_a_phone_that_left_with_no_signal_says_so_when_it_is_next_opened(town):
    ann, ben = played(town)
    ben.signal(False)
    leave(ben)
    town.wait()
    ben.launch()
    town.wait()
    assert ann.member.peers.others == {}


@pytest.mark.parametrize("how", ["left", "forgotten"])
def test_a_member_who_was_away_learns_from_the_others_who_has_gone(town, how):
    ann, ben, cy = played(town, 3)
    ann.shut()
    if how == "left":
        leave(cy)
    else:
        cy.shut()
        ben.run(ben.member.forget(cy.member.peers.phone))
    town.wait(DAY)
    ann.launch()
    ben.launch()
    town.wait()
    assert [*ann.member.peers.others] == [ben.member.peers.phone]


def test_a_forgotten_phone_comes_back_when_it_is_heard_but_not_by_a_replay(town):
    ann, ben = played(town)
    ann.run(ann.member.forget(ben.member.peers.phone))
    ann.launch()
    town.wait()
    assert ann.member.peers.others == {}
    ben.launch()
    town.wait()
    assert said(ann) == "Seen on 2 devices today"


def test_a_tab_does_not_count_and_one_players_devices_count_once(town):
    (ann,) = played(town, 1)
    town.phone(is_lasting=False).join(ann.link)
    town.wait()
    assert (said(ann), leaving_words(ann.member)) == ("No other copy can be relied on", ONLY_COPY)
    for _ in range(2):
        phone = town.phone().join(ann.link)
        town.wait()
        phone.be("Ben")
    town.wait()
    assert said(ann) == "Seen on 2 devices today"


def test_a_phone_that_has_only_part_of_the_history_says_so_through_a_restart(town):
    ann, ben = played(town)
    ben.shut()
    for _ in range(3):
        ann.start().play(END)
    town.wait()
    town.relay.forget()
    ann.start().play(END)
    town.wait()
    ann.shut()
    ben.launch()
    town.wait()
    town.relay.forget()
    assert safety_words(ben.launch().member) == ("2 of 5 matches so far", False)
    ann.launch()
    town.wait()
    assert said(ben) == "Seen on 2 devices today"


def test_leaving_can_keep_the_scores_and_joining_again_absorbs_them(town):
    ann, ben = played(town)
    ben.run(keep_as_own(ben.services, ben.groups.own))
    leave(ben)
    assert len(match_ids(ben.disk.own)) == 1
    ben.join(ann.link)
    town.wait()
    assert (match_ids(ben.disk.own), len(ben.matches())) == ([], 1)


def restored(town, backup):
    phone = town.phone()
    phone.take_in(backup)
    phone.run(phone.groups.keep_backup(read_file(backup.encode()).group))
    return phone.launch()


def test_a_backup_that_is_opened_outside_its_group_is_absorbed_on_joining(town):
    (ann,) = played(town, 1)
    phone = restored(town, ann.export())
    assert phone.groups.restored() == {ann.link.group: "Tuesdays"}
    ann.start().play(END)
    phone.join(ann.link)
    town.wait()
    assert (phone.figures(), match_ids(phone.disk.own), phone.groups.restored()) == (ann.figures(), [], {})


@pytest.mark.parametrize("opens_the_others", ["survivor", "restarter"])
def test_a_group_is_started_again_from_a_backup_and_a_phone_that_turns_up_joins_it(town, opens_the_others):
    (ann,) = played(town, 1)
    group, backup = ann.link.group, ann.export()
    ann.start().play(END).shut()
    phone = restored(town, backup)
    phone.run(phone.groups.start_again(group))
    phone.run(phone.groups.show(group))
    assert (len(phone.matches()), match_ids(phone.disk.own)) == (len(json.loads(backup)["matches"]), [])
    ann.launch()
    if opens_the_others == "survivor":
        ann.join(phone.link)
    else:
        phone.join(ann.link)
    town.wait()
    assert (len(phone.matches()), phone.figures()) == (2, ann.figures())


def replace_link(phone):
    phone.run(phone.groups.replace_link(phone.link.group))


def is_cut_off(phone):
    return phone.groups.joined[phone.link.group].is_replaced


def test_after_the_link_is_replaced_the_old_one_learns_and_changes_nothing(town):
    ann, ben, out = played(town, 3)
    old = ann.link
    ben.shut()
    replace_link(ann)
    ann.start().play(END)
    town.wait(DAY)
    ben.launch().start().play(END)
    town.wait()
    assert [is_cut_off(phone) for phone in (ann, ben, out)] == [False, True, True]
    assert (len(ann.matches()), len(out.matches()), len(ann.groups.not_moved(old.group))) == (2, 1, 2)
    with refused("group-link-old"):
        replace_link(ben)
    ben.join(ann.link)
    town.wait()
    assert (len(ann.matches()), len(out.matches()), ben.figures()) == (3, 1, ann.figures())
    assert [*ann.groups.not_moved(old.group)] == [out.member.peers.phone]
    with refused("group-link-old"):
        ben.join(old)


def test_the_notice_is_posted_at_each_opening_until_all_have_moved_or_are_forgotten(town):
    ann, ben = played(town)
    old = ann.link.secret
    ben.shut()
    ann.signal(False)
    replace_link(ann)

    def notices_after_opening():
        ann.shut()
        town.wait(7 * DAY)
        ann.launch()
        town.wait()
        return len([event for event in town.relay.events() if event.secret == old])

    assert [notices_after_opening(), notices_after_opening()] == [1, 1]
    ann.shut()
    ben.launch()
    town.wait()
    assert is_cut_off(ben)
    ann.launch().run(ann.member.forget(ben.member.peers.phone))
    assert notices_after_opening() == 0


@pytest.mark.parametrize("openers", ["ann", "ben", "ann ben"])
def test_two_who_replace_the_link_apart_are_both_told_and_either_link_joins_them_up(town, openers):
    ann, ben = played(town)
    group = ann.link.group
    for phone in (ann, ben):
        phone.signal(False)
        replace_link(phone)
        phone.start().play(END).signal(True)
    town.wait()
    assert (len(ann.groups.split_off(group)), len(ben.groups.split_off(group))) == (1, 1)
    anns, bens = ann.link, ben.link
    if "ann" in openers:
        ann.join(bens)
    if "ben" in openers:
        ben.join(anns)
    town.wait(60)
    assert (len(ann.matches()), ann.figures(), ann.link) == (3, ben.figures(), ben.link)
    assert (ann.groups.split_off(group), ben.groups.split_off(group), is_cut_off(ann) or is_cut_off(ben)) == (
        {},
        {},
        False,
    )
