"""One reading of a file, with everything that the preview shows of it. It needs no device."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.refusal import Caution, Refusal
from scorekeeper.sheets.files import Source, TabWanted, open_file, read_source
from scorekeeper.sheets.picture import ChosenCells, Picture, picture_of
from scorekeeper.sheets.reading import Options, Reading
from scorekeeper.sheets.text import EncodingWanted


@dataclass(frozen=True)
class Attempt:
    game: AnyGame
    reading: Reading | None = None
    refusal: Refusal | None = None
    cautions: Sequence[tuple[int, Caution]] = ()
    """Each with its match's number."""
    picture: Picture | None = None
    tab: str | None = None
    tabs: Sequence[str] = ()
    encoding: str | None = None
    """None where there is no doubt of it."""


def attempt(data: bytes, options: Options, players: ChosenCells | None) -> Attempt:
    game = GAMES.get(options.game or "", DEFAULT_GAME)
    try:
        source = open_file(data, options)
    except TabWanted as refusal:
        return Attempt(game, refusal=refusal, tabs=refusal.facts["tabs"])
    except EncodingWanted as refusal:
        return Attempt(game, refusal=refusal, encoding=options.encoding or "")
    except Refusal as refusal:
        return Attempt(game, refusal=refusal)
    is_sure = not options.encoding and (source.encoding or "utf").startswith("utf")
    opened = Attempt(game, tab=source.tab, tabs=source.tabs, encoding=None if is_sure else source.encoding)
    try:
        options = replace(options, players=players.names(source) if players else ())
        reading = _read(source, options)
    except Refusal as refusal:
        return replace(opened, refusal=refusal, picture=picture_of(source, options, refusal))
    return replace(
        opened,
        game=reading.matches[0].game if reading.is_sheet else game,
        reading=reading,
        cautions=[(at + 1, caution) for at in range(len(reading.matches)) for caution in reading.cautions(at)],
        picture=picture_of(source, options, reading),
    )


def _read(source: Source, options: Options) -> Reading:
    reading = read_source(source, options)
    if reading.better_game and not options.game:
        return read_source(source, replace(options, game=reading.better_game.id))
    return reading
