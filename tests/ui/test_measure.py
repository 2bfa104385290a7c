"""Text that fits."""

import io
import string
from types import SimpleNamespace

import pytest
from fontTools.ttLib import TTFont

from scorekeeper.hosts.web.fonts import app_font
from scorekeeper.ui import theme
from scorekeeper.ui.widgets import basics, measure
from scorekeeper.ui.widgets.measure import names_within, text_width


@pytest.fixture(autouse=True)
def plain_display(monkeypatch):
    for module in (basics, measure):
        monkeypatch.setattr(module, "display", lambda: SimpleNamespace(readable=str, text_scale=1))


@pytest.mark.parametrize("weight", [400, 700])
def test_the_widths_are_the_fonts(weight):
    font = TTFont(io.BytesIO(app_font()))
    glyphs, names = font.getGlyphSet(location={"wght": weight}), font.getBestCmap()
    for letter in string.ascii_letters + string.digits + string.punctuation + " äéñÖß…→−♥":
        spare = text_width(letter, weight == 700) - glyphs[names[ord(letter)]].width / font["head"].unitsPerEm
        assert -0.02 < spare < 0.14, letter


def test_a_name_is_cut_only_where_it_has_no_room_and_namesakes_still_differ():
    names = ("Margaret", "Christopher Featherstonehaugh", "Christopher Fitzwilliam")
    assert names_within(names, 16, 80) == ("Margaret", "Chr…Fea", "Chr…Fitz")
    assert names_within(names, 16, 300) == names


def test_text_takes_a_second_line_rather_than_shrink_past_reading():
    roomy, tight = (basics.squeezed("ハートは何枚取りましたか", 16, room) for room in (200, 90))
    assert (roomy.size, roomy.max_lines) == (16, 1)
    assert (tight.size, tight.max_lines) == (theme.SMALLEST, 2)
