"""What a member can do, with the whole app but for its screens and its sealing."""

import pytest

from scorekeeper.games.named import NamedRules
from scorekeeper.match.earlier import earlier_versions
from scorekeeper.services import commands as ask
from scorekeeper.store.listing import match_ids
from scorekeeper.sync.group.copy_matches import bring, to_bring
from scorekeeper.sync.group.message import Pieces, unpacked
from tests.support.group import HOUR
from tests.support.table import GOAT, R, refused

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
    view = ben.watch(ann.match_id).client.view(ben.table)
    assert (view.match.standings.totals, view.may_score, view.remote_scorer.scorer) == ((17, 6, -7, 0), False, "Ann")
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
        assert [sheet_of(each.match) for each in phone.member.record_store.versions(ann.match_id).values()] == [
            [A, C],
            [A, B, B],
        ]
        assert sheet_of(phone.now.match) == [A, C]
    assert (ann.client.view(ann.table).may_score, ben.client.view(ben.table).may_score) == (False, True)

    ben.play(A)
    town.wait()
    assert (sheet_of(ann.now.match), ann.member.record_store.in_conflict()) == ([A, C, A], [ann.match_id])

    versions = ann.member.record_store.versions(ann.match_id)
    ann.run(ann.member.record_store.keep(ann.match_id, [*versions][1], versions, town.now()))
    town.wait()
    match = ben.now.match
    assert (sheet_of(match), ben.member.record_store.in_conflict()) == ([A, B, B], [])
    assert {match.earlier[at].points for at in earlier_versions(match)} == {C, A}
    assert ben.client.view(ben.table).may_score


def test_equal_rounds_from_two_scorers_are_no_divergence(town):
    ann, ben = diverged(town)
    ann.play(B, C)
    town.wait(100)
    ben.play(B)
    ann.signal(True)
    town.wait()
    assert (sheet_of(ben.now.match), ben.member.record_store.in_conflict()) == ([A, B, C], [])
    ben.play(A)
    town.wait()
    assert (sheet_of(ann.now.match), ann.member.record_store.in_conflict()) == ([A, B, C, A], [])


def test_a_choice_between_versions_that_have_changed_since_is_refused(town):
    ann, ben = diverged(town)
    ann.play(B).signal(True)
    ben.play(C)
    town.wait()
    seen = ann.member.record_store.versions(ann.match_id)
    ben.play(A)
    town.wait()
    with refused("already-answered"):
        ann.run(ann.member.record_store.keep(ann.match_id, [*seen][1], seen, town.now()))


def test_two_new_players_with_one_name_are_two_players_on_every_phone(town):
    ann, ben = town.group(2)
    ben.signal(False)
    ann.start().play(A, END)
    ben.start(("ann", "Eli", "Fay")).play((100, 0, 0))
    town.wait()
    ben.signal(True)
    town.wait()
    assert sorted(name.lower() for name in ann.names()) == ["ann", "ann 2", "ben", "cy", "di", "eli", "fay"]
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
        ann.run(ann.services.named_rules.keep(ann.key, NamedRules(GOAT, "Ours", GOAT.rules_type(target=50), deleted)))
        town.wait()
        assert [named.name for named in ben.services.named_rules.named(ben.key)] == names


def test_a_phones_own_matches_stay_private_until_brought_in(town):
    (ann,) = town.group(1)
    ann.start().play(A, END)
    ben = town.phone().start(("Gus", "Eli", "Fay")).play((100, 0, 0)).join(ann.link)
    town.wait()
    assert (len(ann.matches()), len(to_bring(ben.groups.own, ben.services))) == (1, 1)
    assert [ben.run(bring(ben.groups.own, ben.services)).added for _ in range(2)] == [1, 0]
    town.wait()
    assert (len(ann.matches()), match_ids(ben.disk.own)) == (2, [])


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
