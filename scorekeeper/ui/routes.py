"""From a device's address to its screen.

Screens are imported when first shown: under Pyodide, every module compiled lengthens the start.
"""

from collections.abc import Callable, Mapping
from importlib import import_module

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.refusal import Illegal, NotFound
from scorekeeper.services.protocol import Role, View
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.components import keyed

Route = tuple[str, str, Role]
"""A page's module under `ui`, its component there, and the least role that may open it."""
PAGES = {
    "": ("home.screen", "Home", Role.OWNER),
    "new": ("setup.screen", "NewGame", Role.OWNER),
    "log": ("setup.log_result", "LogResult", Role.OWNER),
    "history": ("history.screen", "History", Role.OWNER),
    "unfinished": ("history.screen", "Unfinished", Role.OWNER),
    "changes": ("changes.screen", "Changes", Role.OWNER),
    "league": ("league.screen", "League", Role.OWNER),
    "evening": ("league.share", "ShareEvening", Role.OWNER),
    "share": ("league.share", "ShareLeague", Role.OWNER),
    "share-record": ("league.share", "ShareRecord", Role.OWNER),
    "players": ("league.player", "Players", Role.OWNER),
    "player": ("league.player", "PlayerPage", Role.OWNER),
    "start": ("group.joining", "StartGroup", Role.OWNER),
    "join": ("group.joining", "PasteLink", Role.OWNER),
    "group": ("group.joining", "Join", Role.OWNER),
    "who": ("group.joining", "Who", Role.OWNER),
    "bring": ("group.bring", "Bring", Role.OWNER),
    "members": ("group.screen", "GroupPage", Role.OWNER),
    "invite": ("group.invitation", "Invitation", Role.OWNER),
    "tablet": ("group.invitation", "TabletCode", Role.OWNER),
    "help": ("help.screen", "ChooseGame", Role.OWNER),
    "data": ("files.screen", "Files", Role.OWNER),
}
MATCH_PAGES = {
    "": ("entry.screen", "MatchScreen", Role.SCORER),
    "pile": ("entry.screen", "MatchScreen", Role.SCORER),
    "board": ("board.screen", "BoardScreen", Role.WATCHER),
    "sheet": ("sheet.screen", "Sheet", Role.WATCHER),
    "versions": ("changes.of_match", "MatchChanges", Role.WATCHER),
    "help": ("help.screen", "Guide", Role.WATCHER),
    "share": ("league.share", "ShareResult", Role.WATCHER),
    "evening": ("league.share", "ShareEvening", Role.WATCHER),
    "invite": ("watch.invite", "Invite", Role.WATCHER),
    "tablet": ("watch.tablet", "ShowOnTablet", Role.OWNER),
    "guest": ("watch.tablet", "ShowOnTablet", Role.OWNER),
    "entry": ("sheet.correction", "Correction", Role.SCORER),
    "points": ("entry.points", "PointsOnly", Role.SCORER),
    "adjust": ("entry.points", "NewAdjustment", Role.SCORER),
    "rules": ("setup.change_rules", "RulesScreen", Role.SCORER),
    "new": ("setup.screen", "NewGame", Role.SCORER),
    "line-up": ("setup.screen", "LineUp", Role.SCORER),
}
FOLLOWER_PAGES = {"": "Following", "board": "Following", "pile": "PileScreen"}
"""These stand in for their pages while another of a group's phones is scoring."""
_DELETED_MATCH = ("entry.screen", "DeletedMatch", Role.OWNER)
_MOVED_TO_CHANGES = ("deleted", "rivals")
"""Addresses of release 2.0, which may be bookmarked."""
_WITH_ARGUMENT = {"group", "player", "share-record", "entry"}


def screen_for(device: Device) -> ft.Control:
    """The screen, or a refusal. The services check the key again on everything that the screen asks of them."""
    if watch_client := device.host.watch_client:
        last = device.navigator.route.rpartition("/")[2]
        return _screen("watch.watching", "Watching")(
            device, watch_client, _screen(*MATCH_PAGES[last][:2]) if last in ("sheet", "versions", "help") else None
        )
    address = device.navigator.address
    if not address.base and address.page == "group" and address.arguments[1:] == ("scoreboard",):
        return keyed(address, _screen("group.scoreboard", "ScoreboardLink"))(device, address.arguments[0])
    screen = _page(device)
    if address.base and _is_in_a_group(device):
        return _screen("group.trouble", "under_strip")(device, screen)
    return screen


def _is_in_a_group(device: Device) -> bool:
    return bool(device.host.membership and device.host.membership.member)


def _page(device: Device) -> ft.Control:
    device.client.grant()  # An unknown key is refused before an unknown page.
    address = device.navigator.address
    if address.base:
        return _match_page(device, device.navigator.view())
    if address.page in _MOVED_TO_CHANGES:
        return _open(device, PAGES["changes"])
    return _open(device, _look_up(device, PAGES), *address.arguments)


def _match_page(device: Device, view: View) -> ft.Control:
    address = device.navigator.address
    if view.match.deleted:
        return _open(device, _DELETED_MATCH, view)
    route = _look_up(device, MATCH_PAGES)
    if address.page == "tablet" and _is_in_a_group(device):
        route = PAGES["tablet"]
    if view.remote_scorer:
        if address.page in FOLLOWER_PAGES:
            screen = _screen("group.following", FOLLOWER_PAGES[address.page])
            return keyed((address, "following"), screen)(device, view, view.remote_scorer)
        _, _, role = route
        if role > Role.WATCHER and address.page not in ("new", "tablet", "guest"):
            raise Illegal("scored-elsewhere")
    return _open(device, route, view, *address.arguments)


def _look_up(device: Device, pages: Mapping[str, Route]) -> Route:
    address = device.navigator.address
    arguments_wanted = 1 if address.page in _WITH_ARGUMENT else 0
    if address.page not in pages or len(address.arguments) != arguments_wanted:
        raise NotFound("no-such-page")
    return pages[address.page]


def _open(device: Device, route: Route, *arguments: object) -> ft.Control:
    module, name, role = route
    device.client.grant().require(role)
    address = device.navigator.address
    # A new game's form outlasts a change of match at its table. Any other screen starts afresh.
    match_id = "" if name == "NewGame" else device.navigator.match_id
    return keyed((address, match_id), _screen(module, name))(device, *arguments)


def _screen(module: str, name: str) -> Callable[..., ft.Control]:
    screen: Callable[..., ft.Control] = getattr(import_module(f"scorekeeper.ui.{module}"), name)
    return screen


def import_screens() -> None:
    """For a server, where an import in mid-tap stalls every table."""
    for module, _, _ in [*PAGES.values(), *MATCH_PAGES.values()]:
        import_module(f"scorekeeper.ui.{module}")
    for game in GAMES.values():
        panel_for(game)
