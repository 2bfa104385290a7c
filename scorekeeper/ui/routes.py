"""From a device's route to its screen.

Screens are imported when first shown: under Pyodide, every module compiled lengthens the start.
"""

from importlib import import_module

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.refusal import Illegal
from scorekeeper.table.keys import Grant, Role
from scorekeeper.ui.device import Device
from scorekeeper.ui.hooks import keyed
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.place import Place

# A page's module under `screens`, its component there, and the least role that may open it.
PAGES = {
    "": ("home", "Home", Role.OWNER),
    "new": ("setup", "NewGame", Role.OWNER),
    "history": ("history", "History", Role.OWNER),
    "unfinished": ("history", "Unfinished", Role.OWNER),
    "players": ("players", "Players", Role.OWNER),
    "player": ("player", "PlayerPage", Role.OWNER),
    "data": ("data", "Data", Role.OWNER),
}
MATCH_PAGES = {
    "": ("match", "MatchScreen", Role.SCORER),
    "board": ("board", "BoardScreen", Role.WATCHER),
    "sheet": ("sheet", "Sheet", Role.WATCHER),
    "help": ("guide", "Guide", Role.WATCHER),
    "share": ("share", "Share", Role.WATCHER),
    "invite": ("invite", "Invite", Role.WATCHER),
    "entry": ("correction", "Correction", Role.SCORER),
    "points": ("points", "PointsOnly", Role.SCORER),
    "adjust": ("points", "NewAdjustment", Role.SCORER),
    "rules": ("rules", "RulesScreen", Role.SCORER),
    "new": ("setup", "NextGame", Role.SCORER),
    "line-up": ("setup", "LineUp", Role.SCORER),
}
_WITH_ARGUMENT = {"player", "entry"}


def screen_for(device: Device) -> ft.Control:
    """The screen, or a refusal. The services check the key again on everything that the screen asks of them."""
    grant = device.club.keys.require(device.key, Role.WATCHER)
    parts = [part for part in device.route.partition("?")[0].split("/") if part]
    if not parts and grant.table is not None:
        parts = ["table", str(grant.table)]
    subject: Device | Place = device
    pages, identity = PAGES, ""
    device.watching = None
    if len(parts) >= 2 and parts[0] in ("table", "match"):
        subject = _place(device, grant, parts[0], parts[1])
        device.watching = identity = subject.match.id
        pages, parts = MATCH_PAGES, parts[2:]
        if subject.match.deleted:
            pages, parts = {"": ("match", "DeletedMatch", Role.OWNER)}, []
        elif not parts and not subject.may_score:
            parts = ["board"]
    page, *arguments = parts or [""]
    if page not in pages or len(arguments) != (page in _WITH_ARGUMENT):
        raise Illegal("no-such-page")
    module, name, role = pages[page]
    device.is_scoreboard = page == "board"
    device.club.keys.require(device.key, role)
    screen = getattr(import_module(f"scorekeeper.ui.screens.{module}"), name)
    return keyed([identity, device.route, name], screen(subject, *arguments))


def import_screens() -> None:
    """For a server, where an import in mid-tap stalls every table, and flet-charts keeps its importer's frames."""
    for module, _, _ in [*PAGES.values(), *MATCH_PAGES.values()]:
        import_module(f"scorekeeper.ui.screens.{module}")
    for game in GAMES.values():
        panel_for(game)
    import_module("flet_charts")


def _place(device: Device, grant: Grant, kind: str, which: str) -> Place:
    club, key = device.club, device.key
    if kind == "match":
        table, match_id = club.seating.table_of(key, which), which
    elif which.isdecimal() and len(which) < 9:
        table = club.seating.table(key, int(which))
        match_id = table.match_id
    else:
        raise Illegal("no-such-page")
    return Place(device, f"/{kind}/{which}", club.scoring.view(key, match_id), table, grant.role)
