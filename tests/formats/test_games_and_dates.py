"""Where one match ends and the next begins, and when each was played."""

from datetime import date, timedelta, timezone

import pytest

from scorekeeper.i18n.sentences import say
from tests.formats.support import BODY, COUNTED, HEAD, NAMES, NUMBERED, read, refused, totals, warnings

ONE = dict(zip(NAMES, (20, 14, 24, -10), strict=True))
GUEST = {"Ann": 20, "Ben": 14, "Cy": 24, "Eli": -10}


def days(text, **options):
    return [match.started_at and str(match.started_at.date()) for match in read(text, **options).matches]


def led(first, body=BODY):
    return "".join(f"{first},{row}\n" for row in body.split())


def long(first, names=NAMES, numbered=True):
    return "".join(
        f"{first}{f'{number},' * numbered}{name},{score}\n"
        for number, row in enumerate(BODY.split(), 1)
        for name, score in zip(names, row.split(","), strict=True)
    )


TWICE = {
    "a label": f"{HEAD}{BODY}Game 2\n{BODY}",
    "labels over both": f"{HEAD}Game 1 scores\n{BODY}20,14,24,-10\nGame 2 scores\n{BODY}",
    "a label in two cells": f"{HEAD}{BODY}Game,2\n{BODY}",
    "a label in the column of rounds": f"{NUMBERED}Total,20,14,24,-10\nGame 2\n{COUNTED}",
    "a label and the names": f"Game 1\n{HEAD}{BODY}\nGame 2\n{HEAD}{BODY}",
    "totals for the whole sheet": f"Game,{HEAD}{led(1)}{led(2)}Total,40,28,48,-20\n",
    "labels in a column with no heading": f",{HEAD}Game 1{led('')}Game 2{led('')}",
    "a label in Spanish": f"{HEAD}{BODY}Partida 2\n{BODY}",
    "the names again": f"{HEAD}{BODY}{HEAD}{BODY}",
    "rounds from 1": NUMBERED + COUNTED,
    "a total with no label": f"{HEAD}{BODY}20,14,24,-10\n{BODY}",
    "long, with rounds from 1": f"Round,Player,Score\n{long('')}{long('')}",
    "a rematch": f"{HEAD}{BODY}Rematch\n{BODY}",
    "a date": f"{HEAD}{BODY}15 March 2024\n{BODY}",
    "rounds from 1 on a new date": f"Date,Round,{HEAD}{led('2024-03-01', COUNTED)}{led('2024-03-08', COUNTED)}",
    "long, with a label": f"Player,Score\n{long('', numbered=False)}Game 2\n{long('', numbered=False)}",
    "long, on two dates": f"Date,Round,Player,Score\n{long('2024-03-01,')}{long('2024-03-08,')}",
    "long, with one game number": f"Date,Game,Round,Player,Score\n{long('2024-03-01,1,')}{long('2024-03-08,1,')}",
}


@pytest.mark.parametrize("kind", TWICE)
def test_two_games_are_two_matches(kind):
    assert (totals(TWICE[kind]), warnings(TWICE[kind])) == ([ONE, ONE], [])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{HEAD}{BODY}\nAfter supper\n{BODY}", 'Row 6, "After supper", was read as the start of a new match.'),
        (f"{HEAD}{BODY}Tafel 2\n{BODY}", 'Row 5, "Tafel 2", was read as the start of a new match.'),
    ],
)
def test_a_less_plain_label_is_named(text, said):
    assert (totals(text), warnings(text)) == ([ONE, ONE], [said])


def test_a_game_number_that_comes_again_is_another_match_unless_the_rounds_go_on():
    assert totals(f"Game,{HEAD}{led(1)}{led(2)}{led(1)}") == [ONE] * 3
    by_round = "".join(f"{game},{row}\n" for row in COUNTED.split() for game in (1, 2))
    assert totals(f"Game,Round,{HEAD}{by_round}") == [ONE] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD}{BODY}Ann,Ben,Cy,Eli\n{BODY}",
        f"Date,Player,Score\n{long('2024-03-01,', numbered=False)}{long('2024-03-08,', GUEST, numbered=False)}",
    ],
)
def test_another_line_up_is_another_match(text):
    assert totals(text) == [ONE, GUEST]


def test_a_new_date_with_the_same_players_goes_on_and_says_so():
    text = f"Date,{HEAD}{led('2024-03-01')}{led('2024-03-08')}"
    assert days(text) == ["2024-03-01"]
    assert warnings(text) == [
        'Row 5 has another date, "2024-03-08", but the same players, so it was read as the same match.'
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Ben,Cy,Di\n28,105,47,\n66,31,103,60\n94,136,150,60\n",
        "Game,Ann,Ben,Cy,Di,Total\n1,28,105,47,,180\n2,66,31,103,60,260\nTotal,94,136,150,60,440\n",
        "Game,Player,Score\n1,Ann,28\n1,Ben,105\n1,Cy,47\n2,Ann,66\n2,Ben,31\n2,Cy,103\n2,Di,60\n",
    ],
)
def test_final_totals_are_a_finished_match_to_a_row_of_whoever_has_a_score(text):
    matches = read(text, totals="final").matches
    assert [(match.seats, match.standings.status, match.standings.winners) for match in matches] == [
        (3, "finished", (0,)),
        (4, "finished", (1,)),
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-14",
        "14.3.2024",
        "3/14/2024",
        "3/14/24",
        "14.3.24",
        "45365",
        "14. Mrz 2024",
        "Donnerstag, 14. März 2024",
        "14 de marzo de 2024",
        "jeudi 14 mars 2024",
        "2024年3月14日(木)",
        "2024-03-14T23:30:00-05:00",
        "14-Mar-24",
        "14\xa0March\xa02024",
        "Thu, March 14th, 2024",
        "20240314",
        "2024/03/14 19:30",
    ],
)
def test_spellings_of_a_date(cell):
    text = f"Date;{HEAD.replace(',', ';')}{cell};17;6;-7;0\n"
    assert (days(text), warnings(text)) == (["2024-03-14"], [])


def test_a_date_in_a_title_or_an_unheaded_column_is_used():
    assert days(f"Goat night on 14 March 2024\n{HEAD}{BODY}") == days(f",{HEAD}{led('2024-03-14')}") == ["2024-03-14"]


def test_a_date_in_a_title_that_is_not_used_is_named():
    unused = ["The sheet has its own dates, so 2024-05-01 was not used."]
    for text in (f"14 March 2024\n{HEAD}{BODY}", f"Date,{HEAD}{led('2024-03-14')}"):
        assert (days(f"Printed 2024-05-01\n{text}"), warnings(f"Printed 2024-05-01\n{text}")) == (
            ["2024-03-14"],
            unused,
        )
        assert warnings(f"Played 2024-03-14\n{text}") == []


@pytest.mark.parametrize(("number", "matches"), [(2, 1), (1, 2)])
def test_a_long_sheets_match_goes_on_into_a_new_day_unless_its_rounds_start_again(number, matches):
    lines = zip(["2024-03-01,1"] * 4 + [f"2024-03-02,{number}"] * 4, NAMES * 2, (17, 6, -7, 0) * 2, strict=True)
    text = "Date,Round,Player,Score\n" + "".join("{},{},{}\n".format(*line) for line in lines)
    assert days(text) == ["2024-03-01", "2024-03-02"][:matches]
    assert [found["Ann"] for found in totals(text)] == [34 // matches] * matches
    assert ["Row 6 has another date" in warning for warning in warnings(text)] == [True] * (matches == 1)


def test_a_games_number_is_the_same_however_it_is_spelt():
    text = f"Game,Round,{HEAD}１,1,17,6,-7,0\n1.0,2,0,13,13,-10\n01,3,3,-5,18,0\n"
    assert totals(text) == [ONE]


def test_a_date_that_reads_two_ways_is_settled_by_another_or_by_the_option_or_is_asked():
    text = f"Game,Date,{HEAD}{led('1,01/02/2024')}"
    assert say(read(text).question) == 'Which day is "01/02/2024"? Give --date-order dmy or --date-order mdy.'
    assert [days(text, date_order=order) for order in ("dmy", "mdy")] == [["2024-02-01"], ["2024-01-02"]]
    assert (days(text, day=date(2024, 1, 2)), warnings(text, day=date(2024, 1, 2))) == (["2024-01-02"], [])
    text += led("2,01/16/2024")
    assert (days(text), warnings(text)) == (["2024-01-02", "2024-01-16"], [])


@pytest.mark.parametrize("cell", ["Friday", "14 March", "March 2024", "31/02/2024"])
def test_no_part_of_a_date_is_made_up(cell):
    text = f"Date,{HEAD}{cell},17,6,-7,0\n"
    assert days(text) == [None]
    assert warnings(text) == [f'"{cell}" cannot be read as a date, and was not used. Give one with --date.']


def test_a_given_date_is_for_a_sheet_that_has_none():
    given = date(2024, 3, 14)
    assert (days(HEAD + BODY), days(HEAD + BODY, day=given)) == ([None], ["2024-03-14"])
    dated = f"Date,{HEAD}{led('2024-03-01')}"
    assert days(dated, day=given) == ["2024-03-01"]
    assert warnings(dated, day=given) == ["The sheet has its own dates, so 2024-03-14 was not used."]
    assert "has not come yet" in refused(HEAD + BODY, day=date(2999, 1, 1))


def test_a_date_is_the_readers_own_day():
    (match,) = read(HEAD + BODY, day=date(2024, 3, 14), zone=timezone(timedelta(hours=13))).matches
    assert match.started_at.isoformat() == "2024-03-14T12:00:00+13:00"
