"""Where a match came from, if it was not scored in the app."""

from typing import Annotated

from pydantic import Field

from scorekeeper.games.models import Frozen, Mark

Text = Annotated[str, Field(strict=True, max_length=200)]


class Source(Frozen):
    """An import knows a match again by this, even after a rename or a correction."""

    batch: Text = ""
    """What it was entered with. Every edition of one file shares this, and a logged result has its own."""
    row: Annotated[float, Field(allow_inf_nan=False)] = 0
    """Its order in that file. A row that a later edition inserted has a fraction."""
    day: Text = ""
    """Its date as the file had it."""
    players: Annotated[tuple[Text, ...], Field(max_length=100)] = ()
    """By place, the names as the file had them."""
    slot: Text = ""
    """Made from the file's bytes and the match's position."""
    names: Text = ""
    """A hash of `players`, which is all that was stored of them up to release 2.0."""
    is_sheet: Mark = False
    """The file did not state its rules, so they are no guide to the table's own."""
