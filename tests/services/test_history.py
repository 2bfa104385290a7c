import json

from scorekeeper.league.statistics import HeadToHead
from scorekeeper.services import commands as do
from scorekeeper.store.database import Database
from scorekeeper.store.listing import Filter
from tests.support.seed import goat
from tests.support.table import MOUNTAINS, R, Scorer, refused


def listed(owner, limit=9, offset=0, **wanted):
    return owner.services.history.matches(owner.key, Filter(**wanted), limit, offset)


def test_the_40_wins_in_statistics_too(owner):
    owner.start().play((104, 40, 55, 61))
    assert [owner.record(name).wins for name in ("Ann", "Ben", "Cy", "Di")] == [0, 1, 0, 0]


def test_best_and_worst_follow_each_games_direction(owner):
    owner.start(target=30).play(R, (20, 6, 0, -10))
    owner.start(["Ann", "Ben"], MOUNTAINS, games=2).play((30, 5), (-2, 6))
    goat, mountains = owner.record("Ann"), owner.record("Ann", MOUNTAINS)
    assert (goat.wins, goat.best_round, goat.worst_round, goat.average, goat.form) == (0, 17, 20, 18.5, [18.5])
    assert (mountains.wins, mountains.best_round, mountains.worst_round) == (1, 30, -2)


def test_only_rounds_with_cards_count_cards_and_adjustments_are_not_rounds(owner):
    owner.start().play(R, (17, 6, -7, 0)).send(do.Adjust((50, 0, 0, 0), "revoke"))
    assert owner.record("Ann").tallies == {"queens": 1, "jacks": 0, "hearts": 4, "moons": 0}
    assert owner.record("Ann").average == 17


def test_a_shared_win_counts_for_both_and_is_level_head_to_head(owner):
    owner.start().play((100, 5, 5, 9))
    ben = owner.record("Ben")
    assert (ben.wins, ben.shared_wins) == (1, 1)
    assert ben.rivals[owner.player("Cy")] == HeadToHead(level=1)
    assert ben.rivals[owner.player("Ann")] == HeadToHead(ahead=1)


def test_finish_undo_and_finish_again_is_one_match_and_one_win(owner):
    owner.start().play((100, 1, 2, 3)).send(do.Undo())
    owner.play((100, 3, 2, 1))
    assert (len(listed(owner)), owner.record("Ben").wins, owner.record("Di").wins) == (1, 0, 1)


def test_a_correction_corrects_the_statistics(owner):
    owner.start().play((100, 1, 2, 3)).send(do.ChangeEntry(0, {"points": (100, 9, 2, 3)}), confirmed=True)
    assert (owner.record("Ben").wins, owner.record("Cy").wins) == (0, 1)


def test_abandoned_and_deleted_matches_are_in_no_statistics_and_deleting_can_be_undone(owner):
    owner.start().play(R).send(do.End("abandoned"))
    owner.start().play((100, 1, 2, 3)).send(do.DeleteMatch())
    assert (owner.record("Ben").rounds, len(listed(owner))) == (0, 1)
    owner.send(do.Undo())
    assert (owner.record("Ben").wins, len(listed(owner))) == (1, 2)


def test_history_and_statistics_follow_a_rename(owner):
    for _ in range(3):
        owner.start().play((100, 1, 2, 3))
    owner.run(owner.services.people.rename(owner.key, owner.player("Ben"), " Benedict "))
    assert [match.names[1] for match in listed(owner)] == ["Benedict"] * 3
    assert (owner.record("Benedict").wins, owner.now.match.names[1]) == (3, "Benedict")
    with refused("name-taken", "Ann"):
        owner.run(owner.services.people.rename(owner.key, owner.player("Cy"), "ANN"))


def test_players_merge_unless_they_shared_a_match(owner):
    owner.start().play((100, 1, 2, 3))
    owner.start(["Ann", "Benny", "Cy"]).play((100, 1, 2))
    with refused("merge-met"):
        owner.run(owner.services.people.merge(owner.key, owner.player("Ann"), owner.player("Ben")))
    owner.run(owner.services.people.merge(owner.key, owner.player("Benny"), owner.player("Ben")))
    assert (owner.record("Ben").wins, owner.now.match.names) == (2, ("Ann", "Ben", "Cy"))


def test_history_is_paged_newest_first_and_filtered(owner):
    ids = [owner.start().match_id, owner.start(["Ann", "Zed"], MOUNTAINS).match_id, owner.start().match_id]
    assert [match.id for match in listed(owner, 2) + listed(owner, 2, 2)] == ids[::-1]
    assert [match.id for match in listed(owner, game="goat-n-goat")] == [ids[1]]
    assert [match.id for match in listed(owner, game="goat", player=owner.player("Ann"))] == [ids[2], ids[0]]
    assert listed(owner, game="goat", player=owner.player("Zed")) == []


def test_undated_matches_stay_undated_and_in_their_files_order_through_a_backup(owner):
    owner.start().play((100, 1, 2, 3))
    owner.take_in([goat((100 + n, 1, 2, 3)) for n in range(5)])
    owner.take_in([goat((100 + n, 1, 2, 3)) for n in range(5, 9)])
    other = Scorer.over(Database.in_memory())
    other.take_in(owner.export())
    for each in (owner, other):
        assert [match.player_results[0].total for match in listed(each, 10)] == [100, *range(108, 99, -1)]
        assert [match["started_at"] is None for match in json.loads(each.export())["matches"]] == [True] * 9 + [False]
        assert each.services.history.tonight(each.key).results == 1
    other.close()


def test_a_backup_keeps_who_is_a_guest(owner):
    owner.start().run(owner.services.people.set_guest(owner.key, owner.player("Cy"), True))
    other = Scorer.over(Database.in_memory())
    other.take_in(owner.export())
    assert [player.name for player in other.services.people.everyone(other.key) if player.guest] == ["Cy"]
    other.close()
