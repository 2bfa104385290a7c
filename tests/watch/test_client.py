"""The tablet has what the phone has."""

import json
import zlib
from random import Random

import pytest

from scorekeeper.games import GAMES
from scorekeeper.games.goat.draft import Give
from scorekeeper.games.goat_n_goat import HEIGHTS, Claim, Penalise, TurnDeck
from scorekeeper.i18n.matches import goal, headline, how_it_went, why
from scorekeeper.match.draft import empty_draft
from scorekeeper.match.entries import LineUp
from scorekeeper.services.commands import (
    Adjust,
    ChangeEntry,
    DeleteEntry,
    DeleteMatch,
    End,
    Note,
    SetDealer,
    Undo,
)
from scorekeeper.services.protocol import Role, View
from scorekeeper.sync.watch import board_message
from scorekeeper.sync.watch.board_message import LARGEST, board_message_of
from scorekeeper.sync.watch.client import WatchClient
from scorekeeper.ui.sheet.screen import _line_of
from tests.support.table import HEARTS, MOUNTAINS, NAMES, R, cards_of, deals, sheet, tiebreak


def board_of(snapshot):
    match, standings = snapshot.match, snapshot.match.standings
    words = [say(match) for say in (goal, headline, how_it_went, why)]
    figures = snapshot.totals, standings.ranks, standings.winners, standings.dealer, match.played
    return match.names, match.colours, match.note, snapshot.entering, words, figures


def sheet_of(match):
    places = tuple(range(len(match.everyone)))
    lines = [isinstance(e, LineUp) or _line_of(match, index, places) for index, e in enumerate(match.entries)]
    return lines, [(version.points, version.number) for version in match.earlier[-5:]]


def assert_same(evening):
    there, here = evening.shown, evening.phone.now
    assert board_of(there) == board_of(here)
    assert sheet_of(there.match) == sheet_of(here.match)


def tally(evening):
    tallies = evening.shown.tonight.tallies if evening.shown.tonight else ()
    return {each.player.name: each.won for each in tallies if each.won}


def test_corrections_deletions_line_ups_ties_and_other_games_all_arrive(evening):
    phone = evening.phone.play(R)
    evening.share()
    assert_same(evening)
    steps = [
        lambda: phone.play(R, (1, 2, 3, 10)),
        lambda: phone.send(Adjust((5, 0, 0, 0), "Misdeal {x} <b>")),
        lambda: phone.send(ChangeEntry(2, {"points": (10, 3, 2, 1)})),
        lambda: phone.send(DeleteEntry(0)),
        lambda: phone.send(Undo()),
        lambda: phone.send(DeleteEntry(1)),
        lambda: phone.send(SetDealer(3)),
        lambda: phone.send(Note("At Zoë’s 田中")),
        lambda: phone.reseat(NAMES[1:], (9, -5, 1, 0, 0)),
        lambda: phone.play(
            (0, 0, 100, 0, 0),
        ),
        lambda: phone.start(game=HEARTS, here=True).play((100, 1, 1, 9)),
        phone.call_tiebreak,
        lambda: phone.send(Adjust((0, 2, 0, 0), "")),
        lambda: phone.play((0, 13, 13, 0)),
        lambda: phone.start(here=True).play(R).send(End("stopped")),
    ]
    for step in steps:
        step()
        assert_same(evening)
    assert tally(evening) == {"Cy": 3}
    evening.sleep(13 * 3600)
    assert tally(evening) == {}


def test_a_deleted_match_leaves_the_tablet_until_it_is_restored(evening):
    evening.phone.play(R)
    evening.share()
    evening.phone.send(DeleteMatch())
    evening.wait()
    assert (evening.watch_client.state, evening.watch_client.board) == ("deleted", None)
    evening.phone.send(Undo())
    assert_same(evening)


def test_mountains_penalties_and_the_decks_pass_arrive_during_the_game(evening):
    evening.phone.start(game=MOUNTAINS, here=True)
    evening.share()
    evening.phone.tap(Claim(0, "R5"), Penalise(1, 2), TurnDeck(2))
    evening.wait(5)
    entered = evening.shown.draft.entered
    assert (entered.mountains[0], entered.penalties[1], entered.deck_pass) == (("R5",), 2, 2)


def mirrored(match):
    snapshot, watch_client = View(match, empty_draft(match), Role.OWNER), WatchClient()
    body = board_message_of(snapshot, False, False)
    assert len(body) <= LARGEST
    watch_client.hear("open", body, watch_client.now())
    return snapshot, watch_client


def long_matches():
    rng, cards = Random(1), [*map(cards_of, deals())]

    def piles():
        return {"mountains": [rng.choices([*HEIGHTS], k=40) for _ in range(5)], "penalties": rng.sample(range(99), 5)}

    yield sheet(*cards[:999], target=9999)
    yield sheet(*cards, target=3000)  # Hundreds of rounds after the finish do not count.
    yield sheet(*cards[:700], ending="stopped", target=9999)
    yield sheet(*[(1, 1, 7, 7)] * 900, tiebreak(0, 0, 8, 8), tiebreak(0, 1, 7, 8), target=6300)
    yield sheet(*(piles() for _ in range(60)), game=MOUNTAINS, seats=5, games=99)


@pytest.mark.parametrize("match", [*long_matches()], ids=["playing", "uncounted", "stopped", "tie-break", "mountains"])
def test_a_long_match_sends_its_latest_lines_under_their_own_numbers(match):
    snapshot, watch_client = mirrored(match)
    shown = watch_client.view(1)
    assert shown.match.played_before and board_of(shown) == board_of(snapshot)
    lines = sheet_of(shown.match)[0]
    assert len(lines) >= 6
    assert lines == sheet_of(match)[0][shown.match.played_before :][: len(lines)]


def test_a_match_that_cannot_be_cut_to_fit_says_so(monkeypatch):
    monkeypatch.setattr(board_message, "LARGEST", 100)
    assert mirrored(sheet(R))[1].state == "too-large"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: b"junk",
        lambda text: zlib.compress(b" " * 50_000_000 + text),
        lambda text: zlib.compress(json.dumps(json.loads(text) | {"version": 2}).encode()),
        lambda text: zlib.compress(text.replace(b'"goat"', b'"bridge"')),
    ],
)
def test_what_another_version_sends_is_said_to_be_unreadable(evening, spoil):
    evening.share()
    evening.watch_client.hear("open", spoil(zlib.decompress(evening.post.taken[-1][2])), evening.now())
    assert (evening.watch_client.state, evening.watch_client.board) == ("unreadable", None)


def test_house_rules_and_a_named_game_arrive(evening):
    phone = evening.phone.start(here=True, target=27, exactly="zero", extras={"KS": 10})
    evening.share()
    phone.tap(Give("KS", 0))
    phone.play(R)
    assert evening.shown.match.standings.drops == {0: (-27, 0, 0, 0)}
    assert_same(evening)
    phone.start(NAMES[:2], GAMES["other"], here=True, name="Rummy", wins="lowest", rounds=1).play((5000, 7))
    assert (goal(evening.shown.match), headline(evening.shown.match)) == ("Rummy, 1 round", "Ben wins")
