"""Each language's catalogue is whole, up to date, and drawable. `make messages` says what is amiss."""

import io
from datetime import UTC, datetime

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import read_mo
from babel.numbers import get_decimal_symbol, get_group_symbol
from fontTools.ttLib import TTFont

from scorekeeper.hosts.web.fonts import app_font, cjk_font
from scorekeeper.i18n import languages
from scorekeeper.i18n.figures import day, percent, plain
from scorekeeper.i18n.languages import LANGUAGES, best
from scorekeeper.i18n.locale import n_, speaking
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Illegal
from tests.support.catalogues import TRANSLATED, compiled, faults, forms, read, template

each_language = pytest.mark.parametrize("code", TRANSLATED)


@each_language
def test_no_message_is_missing_fuzzy_stale_or_given_other_facts(code):
    assert sorted(faults(read(code), template())) == []


@each_language
def test_the_compiled_catalogue_is_up_to_date(code):
    def contents(data):
        catalogue = read_mo(io.BytesIO(data))
        return catalogue.plural_forms, {(m.context, *forms(m.id)): m.string for m in catalogue if m.id}

    assert contents(languages.compiled(code)) == contents(compiled(read(code)))


def test_every_catalogue_is_a_language_on_offer():
    assert {path.name for path in languages.FOLDER.iterdir()} == {
        f"{code}.{kind}" for code in TRANSLATED for kind in ("po", "mo")
    }


@pytest.mark.parametrize(
    ("english", "german", "flags", "fault"),
    [
        ("{n:,} won", "{n:,} gewonnen", [], None),
        ("{n:,} won", "", [], "missing"),
        ("{n:,} won", "{n:,} gewonnen", ["fuzzy"], "fuzzy"),
        ("{n:,} won", "{n} gewonnen", [], "placeholders"),
        ("{n:,} won", "{n:,} {was}", [], "placeholders"),
        ("{n:,} won", "{n:, gewonnen", [], "placeholders"),
        (("Once", "{count} times"), ("Einmal", "{count}-mal"), [], None),
        (("Once", "{count} times"), ("Einmal", ""), [], "missing"),
        (("Once", "{count} times"), ("Einmal", "Oft"), [], "placeholders"),
        (("Once", "{count} times"), ("{zahl}-mal", "{count}-mal"), [], "placeholders"),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, german, flags, fault):
    wanted, held = Catalog(), Catalog("de")
    wanted.add(english)
    held.add(english, german, flags=flags)
    assert [found.partition(":")[0] for found in faults(held, wanted)] == ([fault] if fault else [])
    assert [found.partition(":")[0] for found in (*faults(held, Catalog()), *faults(Catalog(), wanted))] == [
        "stale",
        "missing",
    ]


@each_language
def test_every_letter_is_in_the_fonts_that_come_with_the_language(code):
    said = {letter for message in read(code) if message.id for form in forms(message.string) for letter in form}
    said |= {letter for language in LANGUAGES.values() for letter in language.name + language.thousands}
    drawn = {chr(point) for font in (app_font(), cjk_font(code)) for point in TTFont(io.BytesIO(font)).getBestCmap()}
    assert said - drawn <= {"\n"}
    assert len(cjk_font(code)) < (300_000 if code == "ja" else 10_000)


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_separators_are_unicodes(code):
    assert (LANGUAGES[code].thousands, LANGUAGES[code].point) == (get_group_symbol(code), get_decimal_symbol(code))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", "0 matches|1 match|1,234 matches|12,345 matches|−2.5|50%|14 Mar 2026"),
        ("de", "0 Partien|1 Partie|1.234 Partien|12.345 Partien|−2,5|50 %|14. März 2026"),
        ("es", "0 partidas|1 partida|1234 partidas|12.345 partidas|−2,5|50 %|14 mar 2026"),
        ("fr", "0 partie|1 partie|1 234 parties|12 345 parties|−2,5|50 %|14 mars 2026"),
        ("ja", "0試合|1試合|1,234試合|12,345試合|−2.5|50%|2026年3月14日"),
    ],
)
def test_a_language_has_its_own_plurals_numbers_and_dates(code, expected):
    with speaking(code):
        counts = [n_("{count:,} match", "{count:,} matches", count) for count in (0, 1, 1234, 12345)]
        said = "|".join([*counts, plain(-2.5), percent(0.5), day(datetime(2026, 3, 14, 11, tzinfo=UTC))])
    assert " ".join(said.split()) == expected


def test_a_refusals_facts_are_in_its_language_too():
    with speaking("es"):
        assert "20.000" in say(Illegal("too-many-lines", limit=20_000))
        assert say(Illegal("player-count", game="Hearts", fewest=3, most=6, given=2)).startswith("Corazones ")


def test_a_device_gets_the_first_of_its_languages_that_the_app_speaks():
    assert [best(tags) for tags in (["pt-BR", "ES-mx", "en"], ["en-GB", "de"], ["ja_JP"], ["nl", "*"], [])] == [
        *("es", "en", "ja", "en", "en")
    ]
