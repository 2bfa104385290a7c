"""Whatever arrives, nothing changes, nothing stalls, and a person is told only what they can act on."""

import json
import zlib
from copy import deepcopy
from random import Random

import pytest

from scorekeeper.games.goat_n_goat import Claim
from scorekeeper.sync.group import message as wire
from scorekeeper.sync.group.digest import MATCH, PLAYER
from scorekeeper.sync.group.link import ROUTE, Link, read_link
from scorekeeper.sync.group.piles import round_name
from tests.support.table import MOUNTAINS, R, refused

END = (99, 0, 0, 0)


@pytest.fixture
def pair(town):
    ann, ben = town.group(2)
    ann.start().play(R, END)
    town.wait()
    return ann, ben


def relay(town, phone, *pieces):
    for piece in pieces:
        town.soon(lambda piece=piece: town.relay.publish(phone.link.secret, piece))
    town.wait()


def news_of(phone):
    """A good message with a new match and new players, as JSON's values."""
    record_store = phone.member.record_store
    text = json.dumps(record_store.with_players(dict(record_store.records([MATCH + phone.match_id]))))
    for known in (phone.match_id, *(player.id for player in phone.now.match.everyone)):
        text = text.replace(known, known[:-4] + "0000")
    return {"phone": "stranger", "records": json.loads(text)}


def body_in(message, kind):
    return next(record[0][1] for key, record in message["records"].items() if key.startswith(kind))


def test_junk_a_replay_and_a_bomb_change_nothing_and_stall_nothing(town, pair):
    ann, ben = pair
    before, replay = ben.figures(), list(town.relay.sent)
    bomb = zlib.compress(json.dumps(news_of(ann)).encode() + b" " * wire.LARGEST_UNPACKED)
    bodies = (b"junk", zlib.compress(b"[" * 9999), zlib.compress(b"\xff"), wire.packed(phone=5), bomb)
    halves = (wire.pieces(Random(n).randbytes(9000))[0] for n in range(50))
    relay(town, ben, b"", b"\0", b"\1" * 14, *replay, *(p for body in bodies for p in wire.pieces(body)), *halves)
    assert (ben.figures(), ben.member.peers.needs_update, town.relay.sent) == (before, False, replay)
    ann.start()
    town.wait(1)
    assert len(ben.matches()) == 2


def test_one_bad_record_refuses_its_whole_message(town, pair):
    ann, ben = pair
    before, good = ben.figures(), news_of(ann)
    spoilers = [
        lambda message: body_in(message, MATCH)["rounds"][0].update(hearts=[13, 13, 0, 0]),
        lambda message: body_in(message, MATCH).update(game="poker"),
        lambda message: body_in(message, MATCH)["player_ids"].__setitem__(0, "nobody"),
        lambda message: body_in(message, PLAYER).update(name="line\nbreak"),
        lambda message: body_in(message, PLAYER).update(colour=99),
        lambda message: message["records"].update({"rules goat x": [[{"w": 1}, {"game": "goat"}, 0, ""]]}),
        lambda message: message["records"].update({"match a/b": next(reversed(message["records"].values()))}),
        *(lambda message, key=key: body_in(message, MATCH).pop(key) for key in ("status", "rounds", "started_at")),
    ]
    for spoil in spoilers:
        spoil(message := deepcopy(good))
        relay(town, ben, *wire.pieces(wire.packed(**message)))
        assert ben.figures() == before
    relay(town, ben, *wire.pieces(wire.packed(**good)))
    assert len(ben.matches()) == 2


@pytest.mark.slow
def test_any_value_in_any_place_is_taken_or_refused_without_a_failure(town, pair):
    ann, ben = pair
    random, good = Random(1), news_of(ann) | {"digest": {"rest": 1}}
    for number in range(120):
        box = message = json.loads(json.dumps(good).replace('0000"', f'{number:04}"'))
        while isinstance(box[key := random.choice([*box] if isinstance(box, dict) else range(len(box)))], list | dict):
            if not box[key] or random.random() < 0.15:
                break
            box = box[key]
        box[key] = random.choice([None, True, -1, 2**70, 1.5, "", "\ud800", "x" * 400, [], [[]], {}, {"a": 1}])
        relay(town, ben, *wire.pieces(wire.packed(**message)))
    assert 1 < len(ben.matches()) < 60
    assert ben.figures() == ann.figures()


def test_a_later_releases_message_asks_for_the_update_and_its_scores_come_after_it(town, pair, monkeypatch):
    ann, ben = pair
    ann.shut()
    ann.launch(has_signal=False).start().play(END)
    (piece,) = wire.pieces(wire.packed(**news_of(ann)))
    relay(town, ben, bytes([wire.VERSION + 1]) + piece[1:])
    town.relay.forget()
    ben.launch()
    town.wait()
    assert (ben.member.peers.needs_update, len(ben.matches())) == (True, 1)
    monkeypatch.setattr("scorekeeper.sync.group.peers.VERSION", wire.VERSION + 1)
    monkeypatch.setattr(wire, "VERSION", wire.VERSION + 1)
    ben.launch()
    ann.launch()
    town.wait()
    assert (ben.member.peers.needs_update, len(ben.matches())) == (False, 2)


def test_a_message_of_version_1_is_read_but_its_sender_is_not_relied_on(town, pair):
    ann, ben = pair
    pile = {"match": ann.match_id, "turn": "0 0 0", "player": None, "draft": {}, "launch": "x", "number": 1}
    (piece,) = wire.pieces(wire.packed(**news_of(ann), digest={"rest": 1}, entered=pile))
    relay(town, ben, b"\1" + piece[1:])
    assert len(ben.matches()) == 2
    assert [each.standing for each in ben.member.copies().devices if each.phone == "stranger"] == ["old release"]


@pytest.mark.parametrize(
    "shared",
    [
        {"claims": {"a": {"seat": 0, "card": "R2", "phone": "x"}}},
        {"claims": {f"a{n}": {"seat": 0, "card": "R5", "phone": "x"} for n in range(41)}},
        {"entries": {"0": {"pile": {"penalties": [1]}, "phone": "x"}}},
    ],
)
def test_a_round_that_no_taps_could_make_changes_nothing(town, pair, shared):
    ann, _ = pair
    before = ann.start(game=MOUNTAINS).entered
    entered = {"match": ann.match_id, "name": round_name(ann.now.match), "is_scorer": False, "shared": shared}
    relay(town, ann, *wire.pieces(wire.packed(phone="x", round=entered)))
    assert ann.entered == before
    ann.tap(Claim(0, "R5"))
    town.wait()
    assert ann.entered["mountains"][0] == ["R5"]


def test_a_link_is_read_from_a_chat_and_refused_if_it_is_cut_short_or_mistyped():
    link = Link.new("Zoë’s 🐐 <b>")
    address = f"https://example.org/goat/#{ROUTE}{link.code}"
    for pasted in (address, f" {link.code}\n", f"Join us: ({address}). See you at 8"):
        assert read_link(pasted) == link
    for cut in range(1, len(address)):
        with refused("group-link-broken"):
            read_link(address[:-cut])
    with refused("group-link-broken"):
        read_link(address[:-20] + ("A" if address[-20] != "A" else "B") + address[-19:])


def test_a_link_from_a_later_release_asks_for_the_update(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr("scorekeeper.sync.group.link.VERSION", 2)
        code = Link.new("Tuesdays").code
    with refused("group-link-newer", "Update"):
        read_link(code)
