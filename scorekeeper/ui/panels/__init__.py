"""One panel for each game. They are plain: they take values and callbacks, and know no device."""

from importlib import import_module

from scorekeeper.games.game import AnyGame
from scorekeeper.ui.panels.panel import Panel


def panel_for(game: AnyGame) -> Panel:
    """The `PANEL` of the module named after the game, imported on first use."""
    panel: Panel = import_module(f"{__name__}.{game.id.replace('-', '_')}").PANEL
    return panel
