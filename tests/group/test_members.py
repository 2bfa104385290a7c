"""What a member can do, with the whole app but for its screens and its sealing."""

import pytest

from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.games.goat_n_goat import HEIGHTS, Claim
from scorekeeper.games.named import NamedRules
from scorekeeper.match.earlier import earlier_versions
from scorekeeper.services import commands as ask
from scorekeeper.sync.group.copy_matches import bring, to_bring
from scorekeeper.sync.group.message import Pieces, unpacked
from tests.support.group import HOUR
from tests.support.table import GOAT, MOUNTAINS, R, refused

A, B, C, END = (26, 0, 0, -10), (0, 26, 0, -10), (0, 0, 26, -10), (99, 0, 0, 0)


def sheet_of(match):
    return [entry.points for entry in match.entries]


def test_nothing_is_sent_until_someone_starts_or_joins_a_group(town):
    phone = town.phone().start().play(A, END)
    town.wait(HOUR)
    assert (town.relay.sent, phone.line.secrets) == ([], ())


def test_a_member_watches_each_round_and_cannot_change_it(town):
    ann, ben = town.group(2)
    ann.start().be("Ann").play(R)
    town.wait(1)
    view = ben.watch(ann.match_id).end.view(ben.table)
    assert (view.match.standings.totals, view.may_score, view.elsewhere.scorer) == ((17, 6, -7, 0), False, "Ann")
    with refused("scored-elsewhere"):
        ben.play(A)


def test_a_watcher_follows_the_table_into_its_rematch(town):
    ann, ben = town.group(2)
    ann.start()
    town.wait()
    ben.watch(ann.match_id)
    ann.play(A, END).send(ask.Rematch())
    town.wait()
    assert (ben.match_id, ben.now.match.played) == (ann.match_id, 0)


def test_any_member_corrects_a_finished_match(town):
    ann, ben = town.group(2)
    ann.start().play(A, END)
    town.wait()
    ben.ask(ann.match_id, ask.ChangeEntry(0, {"points": (20, 6, 0, -10)}))
    town.wait()
    assert ann.standings.totals == (119, 6, 0, -10)


def diverged(town):
    """The scorer carries on with no signal, after someone has taken over."""
    ann, ben = town.group(2)
    ann.start().play(A)
    town.wait()
    ann.signal(False)
    ben.take_over(ann.match_id)
    return ann, ben


def test_a_scorer_who_carried_on_offline_loses_nothing_and_the_one_who_took_over_counts(town):
    ann, ben = diverged(town)
    ann.play(B, B)
    ben.play(C)
    town.wait()
    ann.signal(True)
    town.wait()
    for phone in (ann, ben):
        assert [sheet_of(match) for match in phone.member.record_store.versions(ann.match_id).values()] == [
            [A, C],
            [A, B, B],
        ]
        assert sheet_of(phone.now.match) == [A, C]
    assert (ann.client.view(ann.table).may_score, ben.client.view(ben.table).may_score) == (False, True)

    ben.play(A)
    town.wait()
    assert (sheet_of(ann.now.match), ann.member.record_store.disputed()) == ([A, C, A], [ann.match_id])

    versions = ann.member.record_store.versions(ann.match_id)
    ann.run(ann.member.record_store.keep(ann.match_id, [*versions][1], versions))
    town.wait()
    match = ben.now.match
    assert (sheet_of(match), ben.member.record_store.disputed()) == ([A, B, B], [])
    assert {match.earlier[at].points for at in earlier_versions(match)} == {C, A}
    assert ben.client.view(ben.table).may_score


def test_equal_rounds_from_two_scorers_are_no_divergence(town):
    ann, ben = diverged(town)
    ann.play(B, C)
    town.wait(100)
    ben.play(B)
    ann.signal(True)
    town.wait()
    assert (sheet_of(ben.now.match), ben.member.record_store.disputed()) == ([A, B, C], [])
    ben.play(A)
    town.wait()
    assert (sheet_of(ann.now.match), ann.member.record_store.disputed()) == ([A, B, C, A], [])


def test_a_choice_between_versions_that_have_changed_since_is_refused(town):
    ann, ben = diverged(town)
    ann.play(B).signal(True)
    ben.play(C)
    town.wait()
    seen = ann.member.record_store.versions(ann.match_id)
    ben.play(A)
    town.wait()
    with refused("stale"):
        ann.run(ann.member.record_store.keep(ann.match_id, [*seen][1], seen))


def test_two_new_players_with_one_name_are_one_player(town):
    ann, ben = town.group(2)
    ben.signal(False)
    ann.start().play(A, END)
    ben.start(("ann", "Eli", "Fay")).play((100, 0, 0))
    town.wait()
    ben.signal(True)
    town.wait()
    assert sorted(name.lower() for name in ann.names()) == ["ann", "ben", "cy", "di", "eli", "fay"]
    assert ann.figures() == ben.figures()


def test_players_who_sat_together_stay_two_whatever_was_merged_or_renamed_elsewhere(town):
    ann, ben = town.group(2)
    ann.start(("Ann", "Ben", "Cy")).start(("Di", "Eli", "Fay"))
    town.wait()
    ben.signal(False)
    ann.run(ann.services.people.merge(ann.key, ann.player("Di"), ann.player("Ann")))
    ann.run(ann.services.people.rename(ann.key, ann.player("Ben"), "Bo"))
    ben.run(ben.services.people.rename(ben.key, ben.player("Cy"), "Bo"))
    ben.start(("Ann", "Di", "Eli"))
    ben.signal(True)
    town.wait()
    assert ann.names() == ["Ann", "Bo", "Bo 2", "Di", "Eli", "Fay"]
    assert ann.figures() == ben.figures()


def test_named_rules_travel_and_so_does_their_deletion(town):
    ann, ben = town.group(2)
    for deleted, names in ((False, ["Ours"]), (True, [])):
        ann.run(ann.services.rulebook.keep(ann.key, NamedRules(GOAT, "Ours", GOAT.rules_type(target=50), deleted)))
        town.wait()
        assert [named.name for named in ben.services.rulebook.named(ben.key)] == names


def test_a_phones_own_matches_stay_private_until_brought_in(town):
    (ann,) = town.group(1)
    ann.start().play(A, END)
    ben = town.phone().start(("ben", "Eli", "Fay")).play((100, 0, 0)).join(ann.link)
    town.wait()
    assert (len(ann.matches()), len(to_bring(ben.groups.own, ben.services))) == (1, 1)
    assert [ben.run(bring(ben.groups.own, ben.services)) for _ in range(2)] == [1, 0]
    town.wait()
    assert (len(ann.matches()), ann.names()) == (2, ["Ann", "Ben", "Cy", "Di", "Eli", "Fay"])


def test_a_season_with_the_founder_away_every_other_week(town):
    founder, *others = town.group(4)
    for week in range(8):
        present = others if week % 2 else [founder, *others]
        for phone in present:
            phone.launch()
        present[0].start().play(A, B, END)
        town.wait()
        assert all(len(phone.matches()) == week + 1 and phone.figures() == others[0].figures() for phone in present)
        for phone in present:
            phone.shut()
        town.wait(7 * 24 * HOUR)


@pytest.mark.parametrize("later", range(4))
def test_of_two_phones_that_say_hello_together_the_one_that_is_behind_sends_no_scores(town, later):
    ann, ben = town.group(2)
    ann.start(target=30).play(R, R)
    town.wait()
    ben.shut()
    ann.start(target=30).play(R, R)
    town.wait(24 * HOUR)
    for _ in range(later):  # Each launch draws other waits.
        ben.launch(has_signal=False)
    town.relay.forget()
    town.relay.sent.clear()
    ben.launch()
    ann.be("Ann")
    town.wait(60)
    heard = [unpacked(Pieces().add(piece)) for piece in town.relay.sent]
    assert ben.figures() == ann.figures()
    assert {message.phone for message in heard if message.records} == {ann.member.peers.phone}


def test_a_phone_catches_up_from_one_that_was_open_within_twelve_hours(town):
    ann, ben, cy = town.group(3)
    ben.shut()
    for _ in range(6):
        ann.start().play(*[R] * 6)
    town.wait()
    cy.shut()
    ann.shut()
    town.wait(3 * 24 * HOUR)
    for phone in (cy, ben):
        phone.launch()
        town.wait()
        phone.shut()
        town.wait(11 * HOUR)
    assert len(ben.matches()) == 6


def test_safety_is_claimed_only_once_another_phone_has_said_so(town):
    ann, ben, cy = town.group(3)
    ben.shut()
    cy.shut()
    ann.start().play(A, END)
    town.wait()
    assert len(ann.member.alone_here()) == 1
    for phone, count in ((ben, 2), (cy, 3)):
        phone.launch()
        town.wait()
        assert (ann.member.alone_here(), ann.member.peers.holding(ann.member.record_store.digest)) == ([], count)
    cy.run(cy.groups.leave(cy.groups.shown))
    town.wait()
    assert (ann.member.peers.holding(ann.member.record_store.digest), cy.disk.groups, cy.groups.joined) == (2, {}, {})
    assert ann.member.alone_here() == []
    ben.run(ben.groups.leave(ben.groups.shown))
    town.wait()
    assert len(ann.member.alone_here()) == 1


def test_after_the_link_is_replaced_the_old_one_learns_and_changes_nothing(town):
    ann, ben, out = town.group(3)
    ann.start().play(A, END)
    town.wait()
    old = ann.link
    ben.shut()
    ann.run(ann.groups.replace_link(old.group))
    ann.start().play(B, END)
    town.wait(24 * HOUR)
    ben.launch().start().play(C, END)
    town.wait()
    assert [phone.groups.joined[old.group].is_replaced for phone in (ann, ben, out)] == [False, True, True]
    assert (len(ann.matches()), len(out.matches())) == (2, 1)
    ben.join(ann.link)
    town.wait()
    assert (len(ann.matches()), len(out.matches())) == (3, 1)
    assert ben.figures() == ann.figures()
    with refused("group-link-old"):
        ben.join(old)


def test_a_link_replaced_with_no_signal_is_announced_when_there_is_some(town):
    ann, ben = town.group(2)
    ann.signal(False)
    ann.run(ann.groups.replace_link(ann.link.group))
    town.wait(100)
    ann.signal(True)
    town.wait(60)
    assert ben.groups.joined[ann.link.group].is_replaced


def test_joining_again_mends_a_damaged_copy(town):
    ann, ben = town.group(2)
    ann.start().play(A, END)
    town.wait()
    ben.disk.damaged.add(ann.link.group)
    assert ben.launch().groups.members == {}
    ben.join(ann.link)
    town.wait()
    assert ben.figures() == ann.figures()


def test_two_groups_on_one_phone_keep_apart_and_both_keep_up(town):
    ann, ben = town.group(2)
    tuesdays, cy = ann.link, town.phone().found("Family")
    ben.join(cy.link)
    ann.start().play(A, END)
    cy.start(("Mum", "Dad", "Cy"))
    town.wait()
    assert ben.names() == ["Cy", "Dad", "Mum"]
    ben.signal(False)
    assert ben.join(tuesdays).names() == ["Ann", "Ben", "Cy", "Di"]


def at_table(town, **start):
    ann, ben, cy = town.group(3)
    ann.start(**start)
    town.wait()
    return ann, ben.watch(ann.match_id), cy.watch(ann.match_id)


def test_own_piles_appear_in_the_scorers_round_and_whoever_takes_over_has_them(town):
    ann, ben, cy = at_table(town)
    ann.tap(Give("queen", 0), Count(0, 4))
    ben.give(1, Count(1, 6))
    cy.give(2, Give("jack", 2), Count(2, 3))
    town.wait(1)
    assert (cy.entered["hearts"], ben.client.view(ben.table).elsewhere.pile) == ([None, 6, 3, None], "sent")
    ann.send(ask.SaveRound(ann.entered))
    town.wait(1)
    assert (ben.standings.totals, ben.missed, cy.missed) == ((17, 6, -7, 0), [], [])
    assert ben.client.view(ben.table).elsewhere.pile == "none"


def test_a_repeated_pile_does_not_undo_the_scorers_correction(town):
    ann, ben, _ = at_table(town)
    ben.give(1, Count(1, 6))
    town.wait(1)
    ann.tap(Count(1, 5))
    ann.launch()
    town.wait()
    assert ann.entered["hearts"][1] == 5


def test_a_late_pile_is_dropped_and_its_sender_is_told(town):
    ann, ben, _ = at_table(town)
    ben.signal(False)
    ann.play(R)
    town.wait()
    ben.line.is_up = True  # It can send again, and has yet to hear.
    ben.give(1, Count(1, 9))
    town.wait(1)
    ben.signal(True)
    town.wait()
    assert (ann.entered["hearts"], ann.standings.totals, ben.missed) == ([None] * 4, (17, 6, -7, 0), [1])


def test_mountains_show_on_a_members_phone_as_they_are_claimed(town):
    ann, ben, _ = at_table(town, game=MOUNTAINS)
    ann.tap(Claim(0, next(iter(HEIGHTS))))
    town.wait()
    assert ben.entered == ann.entered != MOUNTAINS.new_draft(4).model_dump(mode="json")


@pytest.mark.slow
def test_piles_stop_before_saves_do_and_every_phone_says_so_first(town):
    town.relay.quota = 100
    ann, ben, cy = at_table(town, target=999)
    said = []
    while ben.client.view(ben.table).elsewhere.piles != "ended":
        said.append(cy.client.view(cy.table).elsewhere.piles)
        ben.give(1, Count(1, 6))
        town.wait()
        ann.play(R)
        town.wait()
    assert (said[0], said[-1]) == ("open", "ending")
    with refused("piles-ended"):
        ben.give(1, Count(1, 6))
    for _ in range(25):
        ann.play((1, 1, 1, 1))
        town.wait()
    assert cy.standings.totals == ann.standings.totals
