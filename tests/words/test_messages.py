"""Every message can be found by Babel, is given the facts that it names, and is used."""

import ast
import re
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords

import scorekeeper
from scorekeeper.games import GAMES
from scorekeeper.refusal import Illegal
from scorekeeper.ui import app, routes
from scorekeeper.words.figures import shortened
from scorekeeper.words.locale import Locale
from scorekeeper.words.sentences import CATALOGUE, say
from tests.support.screen import SIX, TABLET
from tests.support.seed import goat
from tests.support.table import R

PACKAGE = Path(scorekeeper.__file__).parent
NODES = [(path, node) for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))]
CALLS = [(path, node) for path, node in NODES if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)]
KEYWORDS = re.search(r"^KEYWORDS := (.*)", (PACKAGE.parent / "Makefile").read_text(), re.MULTILINE)[1].split()
# For each function, where its messages are among its arguments.
SAYING = {"_": slice(0, 1), "n_": slice(0, 2), "p_": slice(1, 2), "np_": slice(1, 3)}
MARKING = ("sentence", "plural", "game_sentence", "game_plural")


def named_in(*messages):
    return {name for message in messages for _, name, _, _ in Formatter().parse(message) if name is not None}


def test_every_message_is_a_literal_that_babel_finds_and_is_given_just_the_facts_that_it_names():
    found = extract_from_dir(PACKAGE, keywords=parse_keywords(KEYWORDS))
    extracted = {form for _, _, forms, _, _ in found for form in ([forms] if isinstance(forms, str) else forms)}
    said = [(path, call) for path, call in CALLS if call.func.id in SAYING]
    assert len(said) > 400
    for path, call in said:
        messages, where = call.args[SAYING[call.func.id]], f"{path}:{call.lineno}"
        assert all(isinstance(message, ast.Constant) and message.value in extracted for message in messages), where
        named = named_in(*(message.value for message in messages))
        assert named - ({"count"} if len(messages) == 2 else set()) == {given.arg for given in call.keywords}, where
    assert {form for sentence in CATALOGUE.values() for form in (sentence.one, sentence.many) if form} <= extracted


def test_every_code_has_a_sentence_and_every_sentence_a_use():
    marked = {
        id(key)
        for _, node in NODES
        if isinstance(node, ast.Dict)
        for key, value in zip(node.keys, node.values, strict=True)
        if isinstance(value, ast.Call) and getattr(value.func, "id", "") in MARKING
    }
    used = {node.value for _, node in NODES if isinstance(node, ast.Constant) and id(node) not in marked}
    assert CATALOGUE.keys() - used == set()
    kinds = {"Refusal", "Caution"}
    for _ in range(3):  # Subclasses, and theirs.
        classes = (node for _, node in NODES if isinstance(node, ast.ClassDef))
        kinds |= {node.name for node in classes if any(getattr(base, "id", "") in kinds for base in node.bases)}
    raised = [
        call for _, call in CALLS if call.func.id in kinds and call.args and isinstance(call.args[0], ast.Constant)
    ]
    assert len(raised) > 100
    for call in raised:
        sentence, given = CATALOGUE[call.args[0].value], {fact.arg for fact in call.keywords}
        if call.func.id != "Caution" and None not in given:
            assert named_in(sentence.one, sentence.many) - {"player"} <= given, call.args[0].value


def test_a_games_sentences_are_its_own():
    for game in GAMES.values():
        assert all(code.startswith(f"{sentence.game}.") for code, sentence in game.sentences.items())


def test_a_name_is_never_taken_for_a_template():
    assert say(Illegal("name-taken", name="{x}").at(player="{y}")).startswith(
        "{y}: there is already a player called {x}."
    )


@pytest.mark.parametrize("room_for", range(5, 20))
def test_shortened_names_fit_and_still_differ(room_for):
    names = ("Christopher Lee", "Christopher Long", "Christopher", "Christophe Lambert", "Alexandra", "Alexandru")
    short = shortened(names, room_for)
    assert len(set(short)) == len(names) and max(map(len, short)) <= room_for


class Masked(NullTranslations):
    """A language in which every letter is a dot."""

    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "•", message)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)

    def npgettext(self, context, one, many, count):
        return self.gettext(many)


def test_no_screen_says_anything_but_names_outside_its_translator(room):
    piles = {"mountains": [["R5"], ["G9"]], "penalties": [4, 0]}
    room.seed(
        goat(R | {"hearts": [4, 6, 3, 0, 0]}, {"adjust": [5, 0, 0, 0, 0]}, (1, 1, 1, 1, 1), players=SIX[:5]),
        {"game": "goat-n-goat", "players": SIX[:2], "rules": {"games": 3}, "rounds": [piles]},
        {"game": "hearts", "players": SIX[:4], "rounds": [{"points": [100, 1, 1, 9]}]},
    )
    room.show = lambda *given: app.start(*given, Locale(Masked()))
    phone, names = room.owner(size=TABLET), "|".join([*SIX, "Goat", "Scorekeeper", "Hearts", "’n’", r"http\S+"])
    pages = [f"/{page}" for page in routes.PAGES if page != "player"]
    pages += [f"/player/{room.stored()[2]['player_ids'][0]}"]
    pages += [f"/table/{n}/{page}{'/1' * (page == 'entry')}" for n in (1, 2, 3) for page in routes.MATCH_PAGES]
    codes = [table.code for table in room.club.live.tables.values()]
    for page in pages:
        said = re.sub("|".join([names, *codes]), "", " ".join(phone.go(page).wire.labels()))
        assert "•" in said and re.findall("[A-Za-z]+", said) == [], page
