"""Recognising columns, rows and games by the words that people head them with."""

import re
import unicodedata
from functools import cache, lru_cache

from scorekeeper.formats.sheets.dates import days_in
from scorekeeper.formats.sheets.grid import figure_in, number_in
from scorekeeper.games import GAMES

# Earlier kinds win: "game date" is a date, "total score" a total, and "round score" points.
_WORDS = {
    "date": "date day time when played timestamp datum tag fecha jour 日付 日時",
    "other": "winner rank place position average avg mean won wins dealer dealt lead note notes comment comments"
    " remark remarks location venue hearts target stake stakes pot value bid einsatz wert spielwert geber"
    " sieger notizen bote apuesta valor notas ganador mise valeur gagnant donneur 順位 備考",
    "period": "week weeks wk year yr month season night evening minutes mins duration woche kw jahr monat saison abend"
    " dauer minuten semana año temporada duración minutos semaine année mois soirée durée 週 年 年度 月",
    "table": "table tisch mesa 卓 テーブル",
    "total": "total totals sum subtotal running cumulative overall check checksum summe gesamt kontrolle totaal"
    " somme suma σ 合計 計",
    "points": "score scores points point pts result punkte ergebnis puntos 得点 点数",
    "seat": "seat",
    "player": "player players name names who person nickname username spieler joueur nom jugador nombre"
    " 名前 プレイヤー",
    "round": "round rounds hand hands deal deals rnd rd r tiebreak runde manche donne ronda mano ラウンド 回 回戦 局",
    "match": "game games match matches session rematch spiel partie jeu partida juego ゲーム 試合",
    "number": "no nr num number # id index idx",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_FILLERS = {"of", "this", "per", "in", "for", "by", "so", "far", "grand", "s", "first", "full", "final", "第"}
# Some of these are people's names too, so they are known only as the label of a row.
_SUMMARY_WORDS = (
    "win rate played best worst max min maximum minimum highest lowest median count losses lost siege gewonnen"
    " gespielt schnitt durchschnitt platz victorias ganadas jugadas media promedio victoires gagnées jouées moyenne"
    " rang 勝 勝利 勝数 平均"
)
ALSO_NAMES = {"day", "date", "deal", "hand", "no", "ronda", "won", "mano", "tag", "r"}
_SCORE = re.compile(r"(?:['’]s)?[\s_(:-]*(?<![^\W_])(?:scores?|points|pts|total|punkte)(?![^\W_])[\s_):-]*", re.I)


def _words_in(cell: str) -> set[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", cell[:200]))
    return set(re.findall(r"[^\W\d_]+|#", spaced.casefold())) - _FILLERS


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> str:
    """The kind of heading that a cell is, if all its words are known. Ann Hand is a person, and so is Player 1."""
    if cell.isdecimal():
        return ""
    words = _words_in(cell)
    kinds = {_KINDS.get(word) for word in words}
    if None in kinds or ("player" in kinds and re.search(r"\d", cell)):
        return ""
    if words == {"name", "game"}:
        return "match"
    if "total" in kinds and not kinds & {"date", "other"}:
        return "total"  # "Season total".
    return next((kind for kind in _WORDS if kind in kinds), "")


@lru_cache(maxsize=4096)
def is_total_label(cell: str) -> bool:
    """Whether a cell marks its row as totals."""
    return kind_of(cell) == "total" or (kind_of(cell) == "points" and counter_in(cell) is None)


@lru_cache(maxsize=4096)
def is_summary_label(cell: str) -> bool:
    """Whether a cell marks its row as a statistic, such as "Wins" or "Best score"."""
    if cell.isdecimal() or game_in(cell):
        return False
    words = _words_in(cell)
    unknown = words - _KINDS.keys()
    summaries = words.intersection(_SUMMARY_WORDS.split())
    return kind_of(cell) == "other" or (bool(summaries) and unknown <= summaries)


@lru_cache(maxsize=4096)
def player_in(cell: str) -> str:
    """The player whom a heading could name: the Ann of "Ann's score". It is empty for any other heading."""
    if cell.casefold() in ALSO_NAMES or re.fullmatch(r"00\d", cell):
        return cell
    is_label = kind_of(cell) or figure_in(cell) is not None or days_in(cell) or not cell.strip("-=_:")
    return "" if is_label else _SCORE.sub(" ", cell[:200]).strip()


@lru_cache(maxsize=4096)
def counter_in(cell: str) -> int | None:
    """The number in a label such as `3`, `R3` or `Hand 3`."""
    found = re.fullmatch(r"\D{0,20}(\d{1,6})\D{0,8}", cell)
    return number_in(cell) if figure_in(cell) is not None or not found else int(found[1])


@cache
def _games_by_name() -> dict[str, str]:
    known = {re.sub(r"\W", "", game.title.casefold()): game.id for game in GAMES.values() if game.id != "other"}
    return known | {"goatandgoat": "goat-n-goat", **dict.fromkeys(("corazones", "damedepique", "ハーツ"), "hearts")}


@lru_cache(maxsize=256)
def game_in(cell: str) -> str | None:
    """The id of a game that is known by name."""
    return _games_by_name().get(re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold()))
