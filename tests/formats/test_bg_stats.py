import json
from datetime import UTC, datetime
from urllib.parse import parse_qs, urlsplit

import pytest

from scorekeeper.formats.bg_stats import bg_stats_link
from tests.formats.support import read

NOW = datetime(2026, 5, 1, 12, tzinfo=UTC)
GOAT = {
    "game": "goat",
    "players": ["Zoë & co", "A+B #1", "Cy", "Di"],
    "player_ids": list("abcd"),
    "rules": {"target": 10, "first_dealer": 1},
    "rounds": [{"points": [13, 0, 3, 0]}],
}


def play(record):
    (match,) = read(json.dumps(record)).matches
    link = bg_stats_link(match, NOW)
    assert link.isascii() and link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    return match, json.loads(parse_qs(urlsplit(link).query)["data"][0])


def test_the_link_carries_the_result():
    match, sent = play(GOAT)
    assert (sent["sourcePlayId"], sent["game"]["name"], sent["game"]["highestWins"]) == (match.id, "Goat", False)
    assert [player["sourcePlayerId"] for player in sent["players"]] == [player.id for player in match.players]
    assert [(p["name"], p["score"], p["rank"], p["winner"], p["startPlayer"]) for p in sent["players"]] == [
        ("Zoë & co", 13, 4, False, False),
        ("A+B #1", 0, 1, True, True),
        ("Cy", 3, 3, False, False),
        ("Di", 0, 1, True, False),
    ]


def test_the_highest_wins_goat_n_goat():
    _, sent = play({"game": "goat-n-goat", "players": ["Ann", "Ben"], "rounds": [{"points": [7, 9]}]})
    assert sent["game"]["highestWins"]
    assert [player["winner"] for player in sent["players"]] == [False, True]


@pytest.mark.parametrize(
    ("started", "played", "date", "minutes"),
    [
        ("2026-03-14T19:30+01:00", "2026-03-14T20:15+01:00", "2026-03-14 19:15:00", 45),
        ("2026-03-01T19:30+01:00", "2026-03-14T20:15+01:00", "2026-03-14 19:15:00", 0),
        (None, None, "2026-05-01 12:00:00", 0),
    ],
)
def test_the_date_is_in_utc_and_only_one_sitting_has_a_length(started, played, date, minutes):
    _, sent = play(GOAT | {"started_at": started, "played_at": played})
    assert (sent["playDate"], sent["durationMin"]) == (date, minutes)


def test_a_settled_tie_has_one_winner():
    _, sent = play(GOAT | {"winner": 3})
    assert [(player["rank"], player["winner"]) for player in sent["players"]] == [
        (4, False),
        (2, False),
        (3, False),
        (1, True),
    ]
