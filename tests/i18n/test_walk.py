"""Every screen, menu and dialog, in a made-up language that is longer than English and shares no letter with it."""

import inspect
import json
import re
import sqlite3
import sys
from contextlib import closing
from gettext import NullTranslations
from pathlib import Path
from string import ascii_letters

import pytest

from scorekeeper.hosts.server import sockets
from scorekeeper.i18n.languages import LANGUAGES
from scorekeeper.i18n.locale import Locale
from scorekeeper.ui import app, routes, theme
from scorekeeper.ui.host import Host, Install
from scorekeeper.ui.widgets import frames
from tests.support.screen import TABLET
from tests.support.seed import goat
from tests.support.table import R
from tests.support.wire import walk as drawn
from tests.ui.test_files import pick
from tests.ui.test_groups import street  # noqa: F401
from tests.watch.test_screens import Pair

ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
PLAYERS = ["Аня", "Боб", "Вера", "Глеб", "Даша"]
# With a picked file's name, and the letters of its columns.
PROPER_NAMES = re.compile(
    "|".join(
        [
            r"Goat( ’n’ Goat| Scorekeeper)?",
            r"http\S+",
            "relay.test",
            "relay.example.org",
            "scores.csv",
            "^[A-D]$",
            *(each.name for each in LANGUAGES.values()),
        ]
    )
)


def pseudo(message):
    accented = re.sub(r"(\{\w.*?\})|[A-Za-z]+", lambda found: found[1] or found[0].translate(ACCENTED), message)
    return f"[{accented}{'~' * (len(message) * 2 // 5)}]"


class Pseudo(NullTranslations):
    def gettext(self, message):
        return pseudo(message)

    def ngettext(self, one, many, count):
        return pseudo(one if count == 1 else many)

    def pgettext(self, context, message):
        return pseudo(message)

    def npgettext(self, context, one, many, count):
        return self.ngettext(one, many, count)


class Walk:
    """Taps each kind of button once, wherever it first appears, and follows it into the dialogs that it opens."""

    def __init__(self, room):
        self.room, self.english = room, {}
        self.tapped = {pseudo("Menu"), pseudo("Replace it")}  # Each page's menu differs, and a new link ends the walk.
        self.codes = re.compile("|".join(table.code for table in room.services.live.tables.values()))

    def read(self, phone, where):
        labels = phone.wire.labels()
        assert any("~]" in label for label in labels), where
        sizes = (node["size"] for node in drawn(phone.wire.page) if "size" in node and node.get("_c") != "Icon")
        assert min(sizes) >= theme.SMALLEST, where
        for label in labels:
            if re.search("[A-Za-z]", PROPER_NAMES.sub("", self.codes.sub("", label))):
                self.english.setdefault(label, where)

    def visit(self, phone, route):
        self.explore(self.open(phone, route), route)
        if self.open(phone, route).can_tap(menu := pseudo("Menu")):
            self.explore(phone.tap(menu), route, (menu,))

    def explore(self, phone, route, trail=()):
        self.read(phone, (route, trail))
        for label, _ in phone.wire.buttons():
            kind = re.sub("|".join([*PLAYERS, r"[−-]?\d+"]), "", label or "")
            if kind in self.tapped or not self.is_shown(phone, label, route, trail):
                continue
            self.tapped.add(kind)
            phone.tap(label)
            if phone.wire.route.removesuffix("?open") == route:
                self.explore(phone, route, (*trail, label))
            else:
                self.read(phone, (route, trail, label))

    def is_shown(self, phone, label, route, trail):
        """Go back for a button that an earlier tap took away."""
        if not (phone.wire.route.removesuffix("?open") == route and phone.can_tap(label)):
            self.open(phone, route)
            for step in trail:
                if phone.can_tap(step) and not phone.can_tap(label):
                    phone.tap(step)
        return phone.can_tap(label)

    def open(self, phone, route):
        """With the matches as they were at first."""

        async def restore():
            self.seeded.backup(live.db.connection)
            self.changes = live.db.connection.total_changes
            live.reload()

        live = self.room.services.live
        if live.db.connection.total_changes != self.changes:
            self.room.run(restore())
        return phone.go(route)


@pytest.fixture
def walk(room, monkeypatch):
    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 10_000)
    piles = {"mountains": [["R5"], ["G9"]], "penalties": [4, 0]}
    room.seed(
        goat(R | {"hearts": [4, 6, 3, 0, 0]}, {"adjust": [5, 0, 0, 0, 0]}, (1, 1, 1, 1, 1), players=PLAYERS),
        {"game": "goat-n-goat", "players": PLAYERS[:2], "rules": {"games": 3}, "rounds": [piles]},
        {"game": "hearts", "players": PLAYERS[:4], "rounds": [{"points": [100, 1, 1, 9]}]},
    )
    room.show = lambda page, end, host: app.start(page, end, host, Locale(Pseudo()))
    room.host["install"] = Install(update=lambda: None, update_waiting=True, is_ios=True)
    walk = Walk(room)
    with closing(sqlite3.connect(":memory:")) as walk.seeded:
        room.services.live.db.connection.backup(walk.seeded)
        walk.changes = room.services.live.db.connection.total_changes
        yield walk


@pytest.fixture
def unopened(monkeypatch):
    """Each line that makes a dialog, until it has made one. The root's own is for a dialog that fails."""
    routes.import_screens()
    dialog, lines = frames.dialog, set()

    def noted(*parts):
        lines.discard((sys._getframe(1).f_code.co_filename, sys._getframe(1).f_lineno))
        return dialog(*parts)

    for module in list(sys.modules.values()):
        if vars(module).get("dialog") is dialog and module not in (frames, app):
            monkeypatch.setattr(module, "dialog", noted)
            source = enumerate(inspect.getsource(module).splitlines(), 1)
            lines |= {(module.__file__, number) for number, line in source if re.search(r"\bdialog\(", line)}
    assert lines
    return lines


@pytest.mark.slow
def test_no_screen_menu_or_dialog_says_anything_in_english(room, walk, unopened):
    owner = room.owner(size=TABLET)
    owner.wire.refuses = {"Share"}
    pages = [f"/table/{n}/{page}{'/1' * (page == 'entry')}" for n in (1, 2, 3) for page in routes.MATCH_PAGES]
    pages += [f"/{page}" for page in routes.PAGES if page not in ("player", "share-record")]
    pages += [f"/{page}/{room.stored()[2]['player_ids'][0]}" for page in ("player", "share-record")] + ["/nowhere"]
    for page in pages:
        walk.visit(owner, page)

    walk.read(walk.open(owner, "/table/3").tap(pseudo("Play on")), "how far to play on")
    line_up = walk.open(owner, "/table/1/line-up").type(pseudo("Player {number}").format(number=1), "Яна")
    walk.read(line_up.tap(pseudo("Carry on")), "a new name or a new player")

    theirs = goat((100, 1, 2), players=[*PLAYERS[:2], "Ева"]) | {"player_ids": ["a", "b", "c"]}
    changed = room.stored()[0] | {"rounds": []}
    files = {
        "{": "ĴŠÓÑ íš ƀŕóķéñ",
        "Аня,Боб,Вера,Глеб\n17,6,-7,0\n1,1,1,1\n": "íš ŕéáð áš",
        json.dumps([theirs, changed]): "Ева",
    }
    walk.open(owner, "/")
    for file, said in files.items():
        owner = room.owner("/data")
        walk.read(pick(owner, file, pseudo("Choose a file")).sees(said), file)
        if said == "íš ŕéáð áš":
            walk.read(owner.tap(next(label for label, _ in owner.wire.buttons() if said in label)), "a column's role")
    walk.read(owner.tap(next(label for label, _ in owner.wire.buttons() if "Ŵĥó íš Ева" in label)), "Who is who")

    for guest in (room.scorer(), room.tablet()):
        for page in ("/table/1", "/table/1/invite", "/table/2", "/"):
            walk.visit(guest, page)
    assert walk.english == {}
    assert {line for line in unopened if not is_in_a_group(line)} == set()


def is_in_a_group(line):
    return Path(line[0]).parent.name in ("group", "changes")


def tap(phone, english, **facts):
    """The first button with these words in its name, once there is one."""
    words = pseudo(english).format(**facts)
    named = [label for label, _ in phone.sees(words).wire.buttons() if words in label]
    assert named, phone.wire.labels()
    return phone.tap(named[0])


def test_nor_do_a_group_and_its_questions(room, walk, unopened, street, monkeypatch):  # noqa: F811
    monkeypatch.setattr(Locale, "of", lambda *_: Locale(Pseudo()))
    result = {"game": "other", "players": PLAYERS[:3], "rules": {"rounds": 3}}
    twice = [result | {"rounds": [{"points": [1, 2, 3]}] * 2 + [{"points": [last, 0, 0]}]} for last in (4, 5)]
    ann = street.phone(twice[0], {"game": "goat-n-goat", "players": PLAYERS[:3]}, route="/start")
    tap(ann.type(pseudo("Group name"), "Козы"), "Start")
    walk.read(ann.sees(pseudo("Keep them private")), "bringing in")
    walk.read(tap(ann, "Bring in {count} matches", count=2).sees("#/group/"), "the invitation")
    route = next(re.search(r"/group/[\w-]+", label)[0] for label in ann.wire.labels() if "#/group/" in label)
    walk.read(tap(ann, "How do the scores travel?"), "the relay")

    ben = street.phone(twice[1] | {"id": "again"}, route=route)
    walk.read(ben.sees(pseudo("Join")), "joining")
    tap(tap(ben, "Join"), "I am {name}", name=PLAYERS[1]).sees("Козы").go("/bring")
    walk.read(tap(ben, "Bring in {count} match", count=1).sees(pseudo("One thing to check")), "namesakes")
    walk.read(tap(tap(ben, "Same person"), "Same match").sees(pseudo("Which one is right?")), "a match entered twice")
    walk.read(tap(ben, "Keep this one").go("/changes").sees(pseudo("Undo")), "changes")

    tap(ben.go("/"), "Enter my pile")
    ann.go("/").sees(pseudo("Wins tonight · {count} match").format(count=1)).lacks(pseudo("Answer"))
    tap(ann, "Resume {game}", game="Goat ’n’ Goat")
    tap(ann, "Enter for {name}", name=PLAYERS[1])
    for phone in (ann, ben):
        phone.tap(next(label for label, _ in phone.wire.buttons() if "5" in label))
    walk.read(tap(ben, "Send"), "a pile")
    walk.read(ann.sees(pseudo("Was it entered twice?")), "a mountain entered twice")

    walk.read(street.phone(route=f"{route}/scoreboard", size=TABLET).sees(PLAYERS[0]), "the scoreboard")
    walk.read(ben.go("/members").sees(pseudo("Who has the scores")), "the group")
    walk.read(tap(tap(ben, "Menu"), "Leave the group"), "leaving")
    assert walk.english == {}
    assert set(filter(is_in_a_group, unopened)) == set()


def test_nor_do_a_sharing_phone_and_its_tablet(room, walk):
    show, pair = room.show, Pair(room)
    room.show = lambda page, *_: show(page, pair.watch_client, Host(watch_client=pair.watch_client))
    tablet = room.owner("/watch/FIRST", TABLET)
    walk.read(tablet, "waiting")
    room.show = show
    phone = room.owner("/table/1").tap(pseudo("Menu"), pseudo("Show on a tablet")).sees("FIRST")
    walk.read(phone, "sharing")
    for page in ("", "/sheet", "/help"):
        walk.read(tablet.go(f"/watch/FIRST{page}").sees("Goat" if page == "/help" else PLAYERS[0]), page)
    walk.read(phone.tap(pseudo("Replace the link")), "replacing")
    walk.read(phone.tap(pseudo("Cancel"), pseudo("Stop sharing")), "stopped")
    walk.read(tablet.lacks("Goat"), "stopped")
    assert walk.english == {}
