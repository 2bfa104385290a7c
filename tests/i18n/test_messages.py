"""Every message can be found by Babel, is given the facts that it names, and is used."""

import ast
import re
from collections import Counter
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

from scorekeeper.games import GAMES
from scorekeeper.hosts.web.words import MESSAGE
from scorekeeper.i18n.figures import shortened
from scorekeeper.i18n.sentences import CATALOGUE, say
from scorekeeper.refusal import Illegal
from tests.support.catalogues import KEYWORDS, PACKAGE, forms

NODES = [(path, node) for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))]
CALLS = [(path, node) for path, node in NODES if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)]
# For each function, where its messages are among its arguments.
SAYING = {"_": slice(0, 1), "n_": slice(0, 2), "p_": slice(1, 2), "np_": slice(1, 3)}
MARKING = ("sentence", "plural", "game_sentence", "game_plural")


def named_in(*messages):
    return {name for message in messages for _, name, _, _ in Formatter().parse(message) if name is not None}


def test_every_message_is_a_literal_that_babel_finds_and_is_given_just_the_facts_that_it_names():
    found = extract_from_dir(PACKAGE, keywords=KEYWORDS)
    extracted = {form for _, _, forms, _, _ in found for form in ([forms] if isinstance(forms, str) else forms)}
    said = [(path, call) for path, call in CALLS if call.func.id in SAYING]
    assert len(said) > 400
    for path, call in said:
        messages, where = call.args[SAYING[call.func.id]], f"{path}:{call.lineno}"
        assert all(isinstance(message, ast.Constant) and message.value in extracted for message in messages), where
        named = named_in(*(message.value for message in messages))
        assert named - ({"count"} if len(messages) == 2 else set()) == {given.arg for given in call.keywords}, where
    assert {form for sentence in CATALOGUE.values() for form in (sentence.one, sentence.many) if form} <= extracted


def test_no_two_messages_share_a_key():
    """Gettext knows a plural by its first form alone."""
    found = extract_from_dir(PACKAGE, keywords=KEYWORDS)
    messages = {(context, *forms(message)) for _, _, message, _, context in found}
    assert [key for key, count in Counter(message[:2] for message in messages).items() if count > 1] == []


def test_every_message_of_a_page_is_a_literal():
    for path in [*PACKAGE.rglob("*.js"), *PACKAGE.rglob("*.html")]:
        source = path.read_text("utf-8")
        assert len(re.findall(r"(?<!function )\b_\(", source)) == len(MESSAGE.findall(source)), path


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
