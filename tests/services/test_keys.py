import base64

import pytest

from scorekeeper.games.goat.draft import Give
from scorekeeper.services import commands as do
from scorekeeper.services.keys import Keys
from scorekeeper.services.protocol import Role
from scorekeeper.store.listing import ALL_TIME, Filter
from tests.support.table import MOUNTAINS, R, Scorer, refused

SCORING = {
    "tap": lambda who: who.tap(Give("queen", 0)),
    "save": lambda who: who.send(do.SavePoints((4, 4, 4, 4))),
    "undo": lambda who: who.send(do.Undo()),
    "end": lambda who: who.send(do.End("abandoned")),
    "tie-break": lambda who: who.call_tiebreak(),
    "next match": lambda who: who.start(here=True),
    "rematch": lambda who: who.run(who.services.seating.rematch(who.key, who.match_id, "new")),
    "line-up": lambda who: who.reseat(["Ann", "Ben", "Cy"], (0, 0, 0)),
    "give a seat": lambda who: who.send(do.GiveSeat(0, "Zed")),
    "odds": lambda who: who.run(who.services.seating.show_odds(who.key, 1, False)),
    "names": lambda who: who.services.people.to_offer(who.key),
}
OWNING = {
    "new table": lambda who: who.start(),
    "delete": lambda who: who.send(do.DeleteMatch()),
    "resume": lambda who: who.run(who.services.seating.resume(who.key, who.match_id)),
    "tables": lambda who: who.services.seating.tables(who.key),
    "history": lambda who: who.services.history.matches(who.key, Filter(), 5),
    "players": lambda who: who.services.people.everyone(who.key),
    "record": lambda who: who.run(who.services.history.record(who.key, "x", MOUNTAINS)),
    "league": lambda who: who.run(who.services.league.table(who.key, "", ALL_TIME)),
    "ratings": lambda who: who.run(who.services.league.course(who.key, "", ALL_TIME)),
    "aftermath": lambda who: who.run(who.services.league.result_effects(who.key, "x")),
    "an evening": lambda who: who.services.history.evening(who.key, 0),
    "evenings": lambda who: who.services.history.evenings_since(who.key, 0, 3),
    "remove": lambda who: who.run(who.services.people.remove(who.key, "x")),
    "rename": lambda who: who.run(who.services.people.rename(who.key, "x", "y")),
    "merge": lambda who: who.run(who.services.people.merge(who.key, "x", "y")),
    "export": lambda who: who.export(),
    "import": lambda who: who.take_in([]),
    "table key": lambda who: who.run(who.services.keys.replace_table_key(who.key, 1, Role.WATCHER)),
    "owner key": lambda who: who.run(who.services.keys.replace_owner_key(who.key)),
}


@pytest.mark.parametrize("action", [*SCORING, *OWNING])
def test_a_watcher_and_a_stranger_can_change_nothing(owner, action):
    before = owner.start().play(R).now
    with refused("watch-only"):
        (SCORING | OWNING)[action](owner.holding("watch_key"))
    for key in ("", "guess", "ключ"):
        with refused("key-unknown"):
            (SCORING | OWNING)[action](Scorer(owner.services, owner.runner, key, owner.table))
    assert owner.now is before


@pytest.mark.parametrize("action", OWNING)
def test_a_scorer_is_not_an_owner(owner, action):
    with refused("owner-only"):
        OWNING[action](owner.start().holding("scorer_key"))


def test_a_scorer_follows_its_table_into_the_other_game_and_no_further(owner):
    scorer = owner.start().holding("scorer_key")
    first = scorer.play(R).match_id
    scorer.start(["Ann", "Zed"], MOUNTAINS, here=True)
    elsewhere = owner.start(["Uma", "Vic", "Wes"]).match_id
    for match_id in (first, elsewhere):
        with refused("other-match"):
            scorer.services.scoring.view(scorer.key, match_id)
    with refused("other-table"):
        scorer.services.keys.invitation(scorer.key, owner.table)
    assert [player.name for player in scorer.services.people.to_offer(scorer.key)] == ["Ann", "Zed"]


def test_a_watcher_is_not_shown_the_scorers_key(owner):
    watcher = owner.start().holding("watch_key")
    assert owner.services.keys.invitation(watcher.key, 1).scorer_key is None


def test_keys_have_at_least_128_bits_and_a_replaced_one_is_dead(owner):
    scorer, watcher = owner.start().holding("scorer_key"), owner.holding("watch_key")
    assert all(len(base64.urlsafe_b64decode(who.key)) >= 16 for who in (owner, scorer, watcher))
    owner.run(owner.services.keys.replace_table_key(owner.key, 1, Role.SCORER))
    with refused("key-unknown"):
        scorer.play(R)
    assert watcher.now.match.names[0] == "Ann"


def test_a_code_only_lets_a_device_watch_and_guesses_are_limited(owner):
    table, time = owner.start().services.live.tables[1], [0]
    keys = Keys(owner.services.live, lambda: time[0])
    assert keys.key_for_code(f" {table.code[:3].lower()}-{table.code[3:]}", "a") == table.watch_key
    for guesser in "abcdef":
        for _ in range(5):
            with refused("code-unknown"):
                keys.key_for_code("111111", guesser)
        with refused("too-many-guesses"):
            keys.key_for_code(table.code, guesser)
    with refused("too-many-guesses"):
        keys.key_for_code(table.code, "someone new")
    time[0] = 61
    assert keys.key_for_code(table.code, "a") == table.watch_key
