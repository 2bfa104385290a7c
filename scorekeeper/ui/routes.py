"""From a device's address to its screen.

Screens are imported when first shown: under Pyodide, every module compiled lengthens the start.
"""

from collections.abc import Callable
from importlib import import_module

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.refusal import Illegal, NotFound
from scorekeeper.table.protocol import Role, View
from scorekeeper.ui.device import Device
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.components import keyed

# A page's module under `screens`, its component there, and the least role that may open it.
PAGES = {
    "": ("home", "Home", Role.OWNER),
    "new": ("setup", "NewGame", Role.OWNER),
    "log": ("log", "LogResult", Role.OWNER),
    "history": ("history", "History", Role.OWNER),
    "unfinished": ("history", "Unfinished", Role.OWNER),
    "deleted": ("history", "Deleted", Role.OWNER),
    "league": ("league", "League", Role.OWNER),
    "evening": ("share", "ShareEvening", Role.OWNER),
    "share": ("share", "ShareLeague", Role.OWNER),
    "share-record": ("share", "ShareRecord", Role.OWNER),
    "players": ("player", "Players", Role.OWNER),
    "player": ("player", "PlayerPage", Role.OWNER),
    "start": ("group.joining", "StartGroup", Role.OWNER),
    "join": ("group.joining", "PasteLink", Role.OWNER),
    "group": ("group.joining", "Join", Role.OWNER),
    "who": ("group.joining", "Who", Role.OWNER),
    "bring": ("group.joining", "Bring", Role.OWNER),
    "invite": ("group.invite", "GroupPage", Role.OWNER),
    "rivals": ("group.rivals", "Rivals", Role.OWNER),
    "data": ("files", "Files", Role.OWNER),
}
MATCH_PAGES = {
    "": ("match", "MatchScreen", Role.SCORER),
    "pile": ("match", "MatchScreen", Role.SCORER),
    "board": ("board", "BoardScreen", Role.WATCHER),
    "sheet": ("sheet", "Sheet", Role.WATCHER),
    "versions": ("versions", "Versions", Role.WATCHER),
    "help": ("guide", "Guide", Role.WATCHER),
    "share": ("share", "ShareResult", Role.WATCHER),
    "evening": ("share", "ShareEvening", Role.WATCHER),
    "invite": ("invite", "Invite", Role.WATCHER),
    "tablet": ("tablet", "ShowOnTablet", Role.OWNER),
    "entry": ("correction", "Correction", Role.SCORER),
    "points": ("points", "PointsOnly", Role.SCORER),
    "adjust": ("points", "NewAdjustment", Role.SCORER),
    "rules": ("rules", "RulesScreen", Role.SCORER),
    "new": ("setup", "NewGame", Role.SCORER),
    "line-up": ("setup", "LineUp", Role.SCORER),
}
FOLLOWER_PAGES = {"": "Following", "board": "Following", "pile": "PileScreen"}
"""These stand in for their pages while another of a group's phones is scoring."""
_WITH_ARGUMENT = {"group", "rivals", "player", "share-record", "entry"}


def screen_for(device: Device) -> ft.Control:
    """The screen, or a refusal. The services check the key again on everything that the screen asks of them."""
    if mirror := device.host.mirror:
        last = device.where.route.rpartition("/")[2]
        return _screen("watching", "Watching")(
            device, mirror, _screen(*MATCH_PAGES[last][:2]) if last in ("sheet", "versions", "help") else None
        )
    grant = device.end.grant()
    address, given = device.where.address, list[View]()
    pages, page, arguments = PAGES, address.page, address.arguments
    if address.base:
        pages, given = MATCH_PAGES, [device.where.view()]
        if given[0].match.deleted:
            pages, page, arguments = {"": ("match", "DeletedMatch", Role.OWNER)}, "", ()
    if page not in pages or len(arguments) != (page in _WITH_ARGUMENT):
        raise NotFound("no-such-page")
    module, name, role = pages[page]
    if given and (elsewhere := given[0].elsewhere):
        if page in FOLLOWER_PAGES:
            return keyed((address, "elsewhere"), _screen("group.following", FOLLOWER_PAGES[page]))(
                device, *given, elsewhere
            )
        if role > Role.WATCHER and page not in ("new", "tablet"):
            raise Illegal("scored-elsewhere")
    grant.require(role)
    screen = _screen(module, name)
    return keyed((address, "" if page == "new" else device.where.match_id), screen)(device, *given, *arguments)


def _screen(module: str, name: str) -> Callable[..., ft.Control]:
    screen: Callable[..., ft.Control] = getattr(import_module(f"scorekeeper.ui.screens.{module}"), name)
    return screen


def import_screens() -> None:
    """For a server, where an import in mid-tap stalls every table."""
    for module, _, _ in [*PAGES.values(), *MATCH_PAGES.values()]:
        import_module(f"scorekeeper.ui.screens.{module}")
    for game in GAMES.values():
        panel_for(game)
