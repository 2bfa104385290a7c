import ast
import re
from pathlib import Path

import scorekeeper
from scorekeeper.refusal import Illegal
from scorekeeper.words.sentences import CATALOGUE, say

SOURCES = list(Path(scorekeeper.__file__).parent.rglob("*.py"))


def raised():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            is_problem = isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                "Refusal",
                "Illegal",
                "Malformed",
            )
            if is_problem and node.args and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_every_refusal_has_a_sentence_and_gives_it_its_facts():
    found = list(raised())
    assert len(found) > 100
    for code, facts in found:
        assert set(re.findall(r"(?<!\{)\{(\w+)", CATALOGUE[code])) <= facts, code


def test_no_sentence_is_left_over():
    code = "".join(path.read_text("utf-8") for path in SOURCES)
    assert [
        name for name in CATALOGUE if not re.search(rf'"{name}"(?!: ["(])', code) and f': "{name}"' not in code
    ] == []


def test_a_name_is_never_taken_for_a_template():
    assert say(Illegal("name-taken", name="{x}").at(player="{y}")).startswith(
        "{y}: there is already a player called {x}."
    )
