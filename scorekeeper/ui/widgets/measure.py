"""How wide text will be. Flet cannot measure it before it is drawn, so these are the widths of Inter's letters."""

from unicodedata import east_asian_width, normalize

from scorekeeper.i18n.figures import shortened
from scorekeeper.ui.display import display

# In hundredths of an em, rounded up to four.
_REGULAR = {
    28: " Iijl\u00a0\u202f’",
    32: "!',.:;`·¡",
    36: "()/[\\]t|",
    44: "fr1{}“”„",
    52: '"-^_*?–¿',
    56: "7Laksvxyz",
    60: "5EFJcehnou«»",
    64: "#$&0234689PRSTZbdgpqß",
    68: "+<=>BKXY~−",
    76: "ADVCGHNOQU",
    88: "wm…",
    104: "Mæ@→%WœÆŒ▲▼♥",
}
_BOLD = {
    24: " \u00a0\u202f",
    28: "Iijl",
    36: "’!',.:;`·¡",
    40: "()/[\\]ft|",
    44: "1r",
    52: "-_{}^„–",
    56: '"*?Ls“”¿',
    60: "7FJacekvxyz",
    64: "235Ebdghnopqu",
    68: "#$&+04689<=>BPRSTZ~«»−ß",
    76: "DKACGHNUVXY",
    80: "OQ",
    96: "wmæM→",
    108: "…œ%@W▲♥ÆŒ▼",
}
_REGULAR_WIDTHS = {letter: width for width, letters in _REGULAR.items() for letter in letters}
_BOLD_WIDTHS = {letter: width for width, letters in _BOLD.items() for letter in letters}


def text_width(value: str, bold: bool = False) -> float:
    """The width of some text as it is drawn, stand-ins included, in ems."""
    known = _BOLD_WIDTHS if bold else _REGULAR_WIDTHS
    value = display().readable(value)
    return sum(known.get(normalize("NFD", letter)[0]) or _guess(letter) for letter in value if letter != "\u200e") / 100


def _guess(letter: str) -> int:
    if east_asian_width(letter) in "WF":
        return 104
    return 68 if letter.islower() else 80


def names_within(names: tuple[str, ...], size: float, room: float, bold: bool = True) -> tuple[str, ...]:
    """Each name whole if it fits the room in letters of this size, or else as much of it as tells it from the rest."""

    def longest(at: int) -> str:
        cuts = (shortened(names, letters)[at] for letters in range(len(names[at]), 3, -1))
        return next((cut for cut in cuts if text_width(cut, bold) * size <= room), shortened(names, 3)[at])

    return tuple(map(longest, range(len(names))))
