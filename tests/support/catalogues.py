"""`make messages`: bring each language's catalogue up to date with the source, compile it, and list what it lacks."""

import io
import sys
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import scorekeeper
from scorekeeper.hosts.web.words import MESSAGE
from scorekeeper.i18n.languages import FALLBACK, FOLDER, LANGUAGES

PACKAGE = Path(scorekeeper.__file__).parent
KEYWORDS = parse_keywords(
    ["_", "n_:1,2", "p_:1c,2", "np_:1c,2,3", "sentence", "plural:1,2", "game_sentence:1c,2", "game_plural:1c,2,3"]
)
TRANSLATED = [code for code in LANGUAGES if code != FALLBACK]


def _in_a_page(file, *_, **__):
    for message in MESSAGE.findall(file.read().decode()):
        yield 1, "_", message, []


@cache
def template():
    catalogue = Catalog()
    ways = [("**.py", "python"), ("**.js", _in_a_page), ("**.html", _in_a_page)]
    for path, _, message, _, context in extract_from_dir(PACKAGE, ways, keywords=KEYWORDS):
        catalogue.add(message, locations=[(path, None)], context=context)
    return catalogue


def read(code):
    path = FOLDER / f"{code}.po"
    return read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog(code, fuzzy=False)


def compiled(catalogue):
    out = io.BytesIO()
    write_mo(out, catalogue)
    return out.getvalue()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    """Each one's name and format, or None if its braces are wrong."""
    try:
        return {(name, spec, how) for _, name, spec, how in Formatter().parse(text) if name is not None}
    except ValueError:
        return None


def faults(catalogue, wanted):
    """A form for one thing may leave out what English's does. The last form names every fact."""
    held, asked = ({(m.context, m.id): m for m in messages if m.id} for messages in (catalogue, wanted))
    yield from (f"missing: {key}" for key in asked.keys() - held.keys())
    yield from (f"stale: {key}" for key in [*(held.keys() - asked.keys()), *catalogue.obsolete])
    for key in held.keys() & asked.keys():
        message = held[key]
        said, english = (list(map(placeholders, forms(text))) for text in (message.string, message.id))
        if message.fuzzy:
            yield f"fuzzy: {key}"
        elif not all(forms(message.string)) or len(said) != (catalogue.num_plurals if message.pluralizable else 1):
            yield f"missing: {key}"
        elif said[-1] != english[-1] or any(form is None or not english[0] <= form <= english[-1] for form in said):
            yield f"placeholders: {key}"


def update(code):
    """A reworded message keeps its old translation, marked fuzzy. Dates stay, so a run with no news changes nothing."""
    catalogue = read(code)
    catalogue.update(template(), update_creation_date=False)
    catalogue.obsolete.clear()
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}  # Guesses of Babel's, which `faults` checks better.
    with (FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=120, include_lineno=False, include_previous=True)
    (FOLDER / f"{code}.mo").write_bytes(compiled(read(code)))


if __name__ == "__main__":
    for code in TRANSLATED:
        update(code)
    found = [f"{code}.po: {fault}" for code in TRANSLATED for fault in sorted(faults(read(code), template()))]
    sys.exit("\n".join(found) or 0)
