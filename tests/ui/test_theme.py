import pytest

from scorekeeper.ui import theme as t

INKS = (t.INK, t.MUTED, t.ACCENT, t.RED, t.GREEN, *t.SEATS)
TEXT = [
    *((ink, ground) for ink in INKS for ground in (t.FELT, t.CARD, t.WELL, t.LIT)),
    *((ink, t.HURT) for ink in (t.INK, t.MUTED)),
    (t.INK, t.KEY),
    (t.ON_GOLD, t.GOLD),
    (t.ON_CHOSEN, t.CHOSEN),
    (t.RED_ON_CHOSEN, t.CHOSEN),
]
EDGES = [(edge, ground) for edge in (t.EDGE, t.RING) for ground in (t.CARD, t.FELT)]


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", [t.LIGHT, t.DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(scheme):
    shades = {slot.replace("_", ""): luminance(colour) + 0.05 for slot, colour in scheme.items()}

    def failing(pairs, least):
        return [(a, b) for a, b in pairs if max(shades[a] / shades[b], shades[b] / shades[a]) < least]

    ink, felt = (bytes.fromhex(scheme[slot][1:]) for slot in ("on_surface", "surface"))
    dim = bytes(round(a + (b - a) * t.SHADE) for a, b in zip(ink, felt, strict=True))
    shades["dim"] = luminance(f"#{dim.hex()}") + 0.05
    assert failing([*TEXT, ("dim", t.FELT)], 4.5) + failing(EDGES, 3) == []
