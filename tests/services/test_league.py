"""The league against a plain count of the same matches, and against openskill called directly."""

import asyncio
import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from math import inf
from random import Random
from zoneinfo import ZoneInfo

import pytest
from openskill.models import BradleyTerryFull

from scorekeeper.formats.files import read_file
from scorekeeper.i18n.figures import percent, tenths
from scorekeeper.league.table import league_rows
from scorekeeper.refusal import Refusal
from scorekeeper.services import commands as do
from scorekeeper.services import league
from scorekeeper.services.history import period_of
from scorekeeper.services.protocol import Request
from scorekeeper.store import seasons
from scorekeeper.store.database import Database
from scorekeeper.store.listing import ALL_TIME, Filter
from tests.support.seed import goat
from tests.support.table import Scorer

PEOPLE = ["Ann", "Ben", "Cy", "Di", "Eli", "Fay", "Gus"]
ZONES = ["UTC", "Pacific/Kiritimati", "America/Los_Angeles", "Asia/Kathmandu"]
NOW = datetime(2026, 6, 1, tzinfo=UTC)
HOUR = timedelta(hours=1)


def some_years(seed):
    """What happened, as plain facts. Evenings crowd around New Year, and gaps around six hours."""
    rng, played = Random(seed), []
    starts = [datetime(year, 12, 30, tzinfo=UTC) + rng.randrange(20, 34) * HOUR for year in (2023, 2024, 2025)]
    for time in [*starts, datetime(2025, 3, 8, 22, tzinfo=UTC), None]:
        for _ in range(14 if time else 4):
            times = [None, None]
            if time:
                time += timedelta(minutes=rng.choice([20, 45, 90, 200, 359, 360, 361]))
                times = [time - rng.choice([0, 0.25, 0.25, 7 * 24]) * HOUR, time]
            names = rng.sample(PEOPLE, rng.choice([4, 5]))
            played.append(
                {
                    "id": f"00000000-0000-4000-8000-{rng.getrandbits(48):012x}",
                    "game": rng.choice(["goat", "hearts", "Rummy", "RUMMY"]),
                    "totals": {name: rng.randrange(6) for name in names},
                    "leaver": names[-1] if rng.random() < 0.15 else None,
                    "status": rng.choice(["stopped"] * 8 + ["abandoned", "playing"]),
                    "times": times,
                    "order": 0 if time else len(played),
                }
            )
    return played


def written(match):
    names, (first, last) = list(match["totals"]), (time and time.isoformat() for time in match["times"])
    rounds = [{"points": list(match["totals"].values())} | ({"at": first} if first else {})]
    rounds += [{"lineup": list(range(len(names) - 1))}] if match["leaver"] else []
    rounds += [{"points": [None if name == match["leaver"] else 0 for name in names]} | ({"at": last} if last else {})]
    game = {"game": match["game"]} if match["game"].islower() else {"game": "other", "rules": {"name": match["game"]}}
    kept = {key: match[key] for key in ("id", "status", "order")}
    return game | kept | {"players": names, "rounds": rounds, "started_at": first, "played_at": last}


def places(match):
    sign = -1 if match["game"].lower() == "rummy" else 1
    stayed = {name: sign * total for name, total in match["totals"].items() if name != match["leaver"]}
    return {name: 1 + sum(other < total for other in stayed.values()) for name, total in stayed.items()}


def evenings(played):
    """For each time that a round was saved, when its evening began."""
    began, before = {}, None
    for time in sorted({time for match in played for time in match["times"] if time}):
        began[time] = began[before] if before and time - before < 6 * HOUR else time
        before = time
    return began


def results(played, game):
    decided = [m for m in played if m["status"] == "stopped" and game in ("", m["game"].lower())]
    return sorted(decided, key=lambda m: (m["times"][1].timestamp() if m["times"][1] else -inf, m["order"], m["id"]))


def rated(matches):
    model, ratings, counts = BradleyTerryFull(sigma=2), {}, Counter()
    for match in matches:
        ranks = places(match)
        teams = model.rate([[ratings.get(name) or model.rating()] for name in ranks], ranks=list(ranks.values()))
        ratings |= {name: team[0] for name, team in zip(ranks, teams, strict=True)}
        counts.update(list(ranks))
    return {name: (round(40 * ratings[name].mu) if name in ratings else 1000, counts[name] <= 5) for name in PEOPLE}


def counted(within, so_far):
    ratings, rows = rated(so_far), []
    for name in PEOPLE:
        if theirs := [places(match).get(name) for match in within if name in match["totals"]]:
            wins = "".join("w" if place == 1 else " " for place in theirs).split(" ")
            placed = [place for place in theirs if place]
            won, mean = theirs.count(1), sum(placed) / len(placed) if placed else inf
            rows.append(
                (name, len(theirs), won, won / len(theirs), mean, len(wins[-1]), max(map(len, wins)), ratings[name])
            )
    return sorted(rows, key=lambda row: (-row[2], row[4], row[0]))


def shown(owner, game="", period=ALL_TIME):
    game = "other:rummy" if game == "rummy" else game
    table = owner.run(owner.services.league.table(owner.key, game, period))
    course = owner.run(owner.services.league.course(owner.key, game, period))
    assert (course[0][0], course[-1][0]) == (0, table.results)
    return [
        (t.player.name, t.played, t.won, t.win_rate, t.mean_place, t.streak, t.longest, rating)
        for _, t, rating, _ in league_rows(table.tallies, course[-1][1], "won", guests=True)
    ]


def everything(played):
    return counted(results(played, ""), results(played, ""))


@pytest.fixture
def services(monkeypatch):
    """Makes a club of these matches. Its slices are so small that a few matches cross every boundary."""
    monkeypatch.setattr(league, "CHECKPOINT_EVERY", 3)
    monkeypatch.setattr(league, "WRITTEN_TOGETHER", 4)
    monkeypatch.setattr(league, "CHART_STEPS", 8)
    monkeypatch.setattr(seasons, "BATCH_SIZE", 7)
    made = []

    def make(played):
        made.append(Scorer.over(Database.in_memory(), now=lambda: NOW))
        made[-1].take_in([written(match) for match in played])
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.mark.parametrize("seed", range(2))
def test_every_column_of_every_period_agrees_with_a_plain_count_and_with_openskill(services, seed):
    owner = services(played := some_years(seed))
    history, began, split = owner.services.history, evenings(played), 0

    def check(game, period, when, wanted):
        """`when` makes something to compare of the time that a match's evening began."""
        all_of_them = results(played, game)
        so_far = [m for m in all_of_them if not m["times"][1] or when(began[m["times"][1]]) <= wanted]
        within = [m for m in so_far if m["times"][1] and when(began[m["times"][1]]) == wanted]
        assert shown(owner, game, period) == counted(within, so_far), (game, wanted)

    for game in ("", "goat", "hearts", "rummy"):
        assert shown(owner, game) == counted(results(played, game), results(played, game))
        for zone in map(ZoneInfo, ZONES):
            for year in range(2023, 2027):
                check(game, history.year(year, zone), lambda time, zone=zone: time.astimezone(zone).year, year)
            split += any(time.astimezone(zone).year != first.astimezone(zone).year for time, first in began.items())
    for first in set(began.values()):
        check("", period_of(history.evening(owner.key, first.timestamp())), lambda time: time, first)
    assert split, "No evening ran into a new year"


def test_history_has_every_match_once_under_its_month_and_evening(services):
    owner = services(played := some_years(2))
    history, began = owner.services.history, evenings(played)
    for zone in map(ZoneInfo, ZONES):
        found = [
            (match.id, month, evening and evening.began)
            for month in history.months(owner.key, Filter(), zone)
            for evening, matches in history.by_evening(owner.key, Filter(period=history.month(month, zone)), 99)
            for match in matches
        ]
        firsts = {match["id"]: began.get(match["times"][1]) for match in played}
        assert sorted(found) == sorted(
            (match, first and first.astimezone(zone).date().replace(day=1), first) for match, first in firsts.items()
        )


def test_two_who_share_the_win_gain_more_than_third_place(owner):
    players = ["Nell", "Otto", "Pia", "Quin", "Ravi"]
    owner.take_in([goat({"points": [18, 18, 44, 71, 102], "final": True}, players=players)])
    ratings = owner.run(owner.services.league.course(owner.key, "", ALL_TIME))[-1][1]
    assert [ratings[owner.player(name)].figure for name in players] == [1037, 1037, 1000, 975, 951]


def test_phones_that_hold_the_same_matches_agree_in_whatever_order_they_came(services):
    played = some_years(4)
    played += [match | {"id": match["id"].replace("8000", "9000"), "game": "Rummy"} for match in played[5:10]]
    late, whole = services(played[:1]), services(played)
    rest = Random(4).sample(played[1:], len(played) - 1)
    for at in range(0, len(rest), 16):
        late.take_in([written(match) for match in rest[at : at + 16]])
        assert shown(late) == everything([played[0], *rest[: at + 16]])
    assert shown(late) == shown(whole)


def test_a_correction_a_deletion_a_new_date_and_a_merge_bring_the_ratings_up_to_date(services):
    played = some_years(5)
    first, second, third, *_ = (m for m in results(played, "") if m["times"][1] and not m["leaver"])
    twin = next(name for name in first["totals"] if name != "Ann") if "Ann" not in first["totals"] else "Ann"
    alias = first | {"totals": {"Alias" if name == twin else name: total for name, total in first["totals"].items()}}
    owner = services([alias if match is first else match for match in played])

    def send(match, command):
        now = owner.services.live.snapshot(match["id"])
        owner.obey(Request(repr(command), match["id"], now.revision, now.round_id, command, confirmed=True))

    assert shown(owner) != everything(played)
    owner.run(owner.services.people.merge(owner.key, owner.player("Alias"), owner.player(twin)))
    assert shown(owner) == everything(played)
    first["totals"] = dict(zip(first["totals"], (9, 7, 5, 3, 1), strict=False))
    send(first, do.ChangeEntry(0, {"points": list(first["totals"].values())}))
    assert shown(owner) == everything(played)
    send(second, do.DeleteMatch())
    played.remove(second)
    assert shown(owner) == everything(played)
    third["times"] = [time + 500 * 24 * HOUR for time in third["times"]]
    send(third, do.Redate(third["times"][0]))
    assert shown(owner) == everything(played)


def test_a_result_that_arrives_while_the_ratings_are_worked_out_is_in_them(services, monkeypatch):
    played = some_years(6)
    early = results(played, "")[5]
    owner = services([match for match in played if match is not early])
    monkeypatch.setattr(league, "TIME_SLICE", 0)

    async def meanwhile():
        working = asyncio.create_task(owner.services.league.course(owner.key, "", ALL_TIME))
        while not owner.services.live.db.value("SELECT 1 FROM ladders"):
            await asyncio.sleep(0)
        await owner.services.transfer.take_in(owner.key, read_file(json.dumps([written(early)]).encode()))
        assert not working.done()
        return (await working)[-1][1]

    assert owner.run(meanwhile()) == {owner.player(name): rating for name, rating in rated(results(played, "")).items()}


def test_the_ratings_need_no_room_to_write(services, monkeypatch):
    owner = services(played := some_years(7))

    def full(*_):
        raise Refusal("browser-full")

    monkeypatch.setattr(seasons, "write_checkpoints", full)
    assert shown(owner) == everything(played)
    assert owner.services.live.db.value("SELECT count(*) FROM ladders") == 0


def test_a_result_is_rated_from_the_last_stored_ladder_and_not_from_the_first_match(services, monkeypatch):
    owner = services(played := some_years(8))
    shown(owner)
    restarted, added = league.League(owner.services.live, owner.services.keys), []
    monkeypatch.setattr(league.Ladder, "add", lambda ladder, result: added.append(result))
    monkeypatch.setattr(league.Ladder, "result_effects", lambda ladder, result: ladder.results + len(added))
    assert owner.run(restarted.result_effects(owner.key, results(played, "")[-1]["id"])) == len(results(played, "")) - 1
    assert len(added) < league.CHECKPOINT_EVERY


@pytest.mark.parametrize(
    ("winners", "total", "remark"),
    [
        ("A", 1, None),
        ("BAAA", 1, ("streak", 3)),
        ("AAAB", 1, ("first-win", 4)),
        ("BAAAB", 1, ("ends-streak", 3)),
        ("BBBABABABAAAA", 1, ("record-streak", 4)),
        ("BBBBABABABAAAA", 1, ("streak", 4)),
        ("ABABABABABA", 0, ("record-total", 0)),
        ("ABABA", 0, ("overtakes", 3)),
        ("ABABAB", 1, ("level", 3)),
        ("ABAABA", 1, ("head-to-head", 4)),
    ],
)
def test_the_best_thing_to_say_of_a_result(owner, winners, total, remark):
    totals = [1] * (len(winners) - 1) + [total]
    rows = [(best, 50, 100) if winner == "A" else (50, best, 100) for winner, best in zip(winners, totals, strict=True)]
    owner.take_in([goat(row, players=["A", "B", "C"]) | {"note": str(at)} for at, row in enumerate(rows)])
    (last,) = owner.services.history.matches(owner.key, Filter(), 1)
    said = owner.run(owner.services.league.result_effects(owner.key, last.id)).remark
    assert (said and (said.kind, said.figure)) == remark


def test_halves_round_up():
    assert [tenths(9 / 4), tenths(23 / 20), tenths(-9 / 4), tenths(2), percent(1 / 8)] == [
        "2.3",
        "1.2",
        "−2.3",
        "2.0",
        "13%",
    ]
