import pytest

from scorekeeper.match.players import COLOURS
from scorekeeper.ui import theme as t

INKS = (t.INK, t.MUTED, t.ACCENT, t.RED, t.GREEN, *t.SEATS)
TEXT = [
    *((ink, ground) for ink in INKS for ground in (t.FELT, t.GLOW, t.CARD, t.WELL, t.LIT)),
    *((ink, t.HURT) for ink in (t.INK, t.MUTED)),
    (t.INK, t.KEY),
    (t.ON_GOLD, t.GOLD),
    (t.ON_CHOSEN, t.CHOSEN),
    (t.GREEN_ON_CHOSEN, t.CHOSEN),
    *((t.ON_PAPER, ground) for ground in (t.PAPER, *t.DISCS)),
    (t.RED_ON_PAPER, t.PAPER),
    (t.PAPER, t.ALARM),
]
EDGES = [(edge, ground) for edge in (t.EDGE, t.RING) for ground in (t.CARD, t.FELT, t.GLOW)]


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", [t.LIGHT, t.DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(scheme):
    named = {slot.replace("_", ""): colour for slot, colour in scheme.items()}

    def contrast(*pair):
        darker, lighter = sorted(luminance(named.get(colour, colour)) + 0.05 for colour in pair)
        return lighter / darker

    def spent_on(ground):
        alpha, *over = bytes.fromhex(t.SPENT[1:])
        under = bytes.fromhex(named[ground][1:])
        return "#" + bytes(round(b + (a - b) * alpha / 255) for a, b in zip(over, under, strict=True)).hex()

    dim = [(t.MUTED, spent_on(ground)) for ground in (t.FELT, t.GLOW, t.CARD)]
    assert [pair for pair in TEXT + dim if contrast(*pair) < 4.5] == []
    assert [pair for pair in EDGES if contrast(*pair) < 3] == []


def test_every_players_colour_has_an_ink_and_a_disc():
    assert len(set(t.SEATS)) == len(set(t.DISCS)) == COLOURS
