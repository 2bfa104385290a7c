"""Knowing a column, or a row, by what people call it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

Meaning = Literal["date", "summary", "other", "total", "points", "player", "round", "match", "seat"]

# Earlier kinds win: "game date" is a date, "total score" a total, and "round score" points.
_WORDS: dict[Meaning, str] = {
    "date": "date day time when played timestamp datum fecha",
    "summary": "winner rank place position average avg mean won wins",
    "other": "dealer dealt lead note notes comment comments remark remarks location venue check checksum queen jack"
    " hearts moon target",
    "total": "total totals tot sum subtotal running cumulative final overall summe gesamt totaal σ",
    "points": "score scores points point pts result punkte puntos",
    "seat": "seat",
    "player": "player players name names who person nickname username spieler joueur jugador",
    "round": "round rounds hand hands deal deals rnd rd tiebreak tie runde manche ronda",
    "match": "game games match matches session rematch spiel partie",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_NUMBERING = {"no", "nr", "num", "number", "#", "id", "index", "idx"}
_FILLERS = _NUMBERING | {"of", "the", "this", "per", "in", "for", "by", "so", "far", "grand", "s", "first", "full"}
_ALSO_NAMES = {"jack", "queen", "moon", "tot", "ronda", "won", "final", "day"}


@dataclass(frozen=True)
class Heading:
    kind: Meaning | None
    rest: str
    """What is left without the words that we know: "Ann" from "Ann's score"."""
    words: int
    is_id: bool = False
    is_numbering: bool = False
    """Whether it is a bare "#" or "No.", which may count anything."""
    is_name: bool = False
    """Whether it is as likely to be what a person or a round is called: Jack, or "final hand"."""

    is_game: bool = False
    """Whether it could announce a game, as "Game 2 scores" does and "Game 1 total" does not."""

    def means(self, *kinds: Meaning) -> bool:
        """Whether it says this and nothing else."""
        return self.kind in kinds and not self.rest


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", cell[:200]))
    words = re.findall(r"[^\W\d_]+|#", spaced.casefold())
    words = [part for word in words for part in _split(word)]
    kinds = {_KINDS.get(word) for word in words}
    kind = next((kind for kind in _WORDS if kind in kinds), None)
    if kind is None and words and set(words) <= _NUMBERING:
        return Heading("round", "", len(words), "id" in words, is_numbering=True)
    if "name" in words and kinds - {None} == {"player", "match"} and "player" not in words:
        kind = "match"
    if kind is None:
        return Heading(None, cell, len(words))
    unknown = [word for word in words if word not in _KINDS and word not in _FILLERS]
    if kind == "points" and "player" in words and re.search(r"\d", cell):
        unknown, words = ["player"], [word for word in words if word != "player"]
    known = "|".join(re.escape(word) for word in words if word in _KINDS)
    rest = re.sub(rf"(?i)(?:['’]s)?[\s_(:-]*(?<![^\W_])(?:{known})(?![^\W_])[\s_):-]*", " ", cell[:200]).strip()
    is_name = words[0] in _ALSO_NAMES and all(_KINDS.get(word) == "round" for word in words[1:])
    is_id, is_game = not _NUMBERING.isdisjoint(words), "match" in kinds and not kinds & {"total", "summary"}
    return Heading(kind, rest if unknown else "", len(words), is_id, is_name=is_name, is_game=is_game)


def player_in(cell: str) -> str:
    """The Ann of "Ann's score"."""
    title = heading(cell)
    return title.rest if title.kind in ("points", "total") and title.rest else cell


def _split(word: str) -> tuple[str, ...]:
    """Part two known words written as one, like `roundnumber`. A name such as Chandler stays whole."""
    for cut in range(2, len(word) - 1) if word not in _KINDS else ():
        if word[:cut] in _KINDS and (word[cut:] in _KINDS or word[cut:] in _NUMBERING):
            return word[:cut], word[cut:]
    return (word,)
