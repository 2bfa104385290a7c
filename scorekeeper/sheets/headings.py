"""Knowing a column, or a row, by what people call it."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

Kind = Literal["date", "other", "total", "points", "player", "round", "match", "seat"]

# Earlier kinds win: "game date" is a date, "total score" a total, and "round score" points.
_WORDS: dict[Kind, str] = {
    "date": "date day time when played timestamp datum fecha",
    "other": "dealer dealt lead note notes comment comments remark remarks winner rank place average avg mean"
    " location venue check checksum queen jack hearts moon target",
    "total": "total totals tot sum subtotal running cumulative final overall summe gesamt totaal σ",
    "points": "score scores points point pts result punkte puntos",
    "seat": "seat",
    "player": "player players name names who spieler joueur jugador",
    "round": "round rounds hand hands deal deals rnd rd runde manche ronda",
    "match": "game games match matches session spiel partie",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_NUMBERING = {"no", "nr", "num", "number", "#", "id", "index", "idx"}
_FILLERS = _NUMBERING | {"of", "the", "this", "per", "in", "for", "by", "so", "far", "grand", "s"}


@dataclass(frozen=True)
class Heading:
    kind: Kind | None
    rest: str
    """What is left without the words that we know: "Ann" from "Ann's score"."""
    words: int
    is_id: bool = False

    def means(self, *kinds: Kind) -> bool:
        """Whether it says this and nothing else."""
        return self.kind in kinds and not self.rest


def heading(cell: str) -> Heading:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", cell[:200]))
    words = re.findall(r"[^\W\d_]+|#", spaced.casefold())
    words = [part for word in words for part in _split(word)]
    kinds = {_KINDS.get(word) for word in words}
    kind = next((kind for kind in _WORDS if kind in kinds), None)
    if kind is None and words and set(words) <= _NUMBERING:
        kind = "round"
    if kind is None:
        return Heading(None, cell, len(words))
    unknown = [word for word in words if word not in _KINDS and word not in _FILLERS]
    known = "|".join(re.escape(word) for word in words if word in _KINDS)
    rest = re.sub(rf"(?i)(?:['’]s)?[\s_(:-]*(?<![^\W_])(?:{known})(?![^\W_])[\s_):-]*", " ", cell).strip()
    return Heading(kind, rest if unknown else "", len(words), "id" in words)


def _split(word: str) -> tuple[str, ...]:
    """Part two known words written as one, like `roundnumber`. A name such as Chandler stays whole."""
    for cut in range(2, len(word) - 1) if word not in _KINDS else ():
        if word[:cut] in _KINDS and (word[cut:] in _KINDS or word[cut:] in _NUMBERING):
            return word[:cut], word[cut:]
    return (word,)
