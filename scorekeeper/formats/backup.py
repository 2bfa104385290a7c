"""Writing the backup, which holds everything but keys and Undo."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from scorekeeper.formats.places import by_place
from scorekeeper.games.named import NamedRules
from scorekeeper.match.draft import Draft, is_blank
from scorekeeper.match.entries import figures, write_entry
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, inert

VERSION = 2
Written = dict[str, Any]


def write_backup(
    players: Iterable[Player],
    matches: Iterable[Match],
    deleted: Iterable[Match] = (),
    drafts: Mapping[str, Draft] = {},
    named: Iterable[NamedRules] = (),
    group: Sequence[Written] = (),
) -> str:
    """One player or match to a line, which stays readable at any size."""
    lists: dict[str, Iterable[Written]] = {
        "players": map(_player, sorted(players, key=lambda p: p.number)),
        "matches": (match_record(match, drafts.get(match.id)) for match in matches),
        "deleted": (match_record(match, drafts.get(match.id)) for match in deleted),
        "named_rules": (each.written() for each in named),
        **({"group": group} if group else {}),
    }
    written = (
        f'"{key}": [' + ",".join(f"\n{inert(json.dumps(record, ensure_ascii=False))}" for record in records) + "]"
        for key, records in lists.items()
    )
    return ",\n".join([f'{{"version": {VERSION}', *written]) + "}\n"


def _player(player: Player) -> Written:
    return {"id": player.id, "name": player.name, "colour": player.colour} | ({"guest": True} if player.guest else {})


def _named(players: Iterable[Player]) -> Written:
    names, ids = zip(*((player.name, player.id) for player in players), strict=True)
    return {"players": names, "player_ids": ids}


def match_record(match: Match, draft: Draft | None) -> Written:
    game, times = match.game, {"started_at": match.started_at, "played_at": match.played_at}
    optional = {
        **{key: time and time.isoformat() for key, time in times.items()},
        "order": (match.is_undated and match.order) or None,
        "note": match.note or None,
        "dealer": None if match.dealer is None else match.seatings[-1][match.dealer],
        "entering": draft.entered.model_dump(mode="json") if draft and not is_blank(draft, match) else None,
        "tiebreak": (draft and draft.tiebreak) or None,
        "earlier": [vars(v) | _named(v.players) | {"entry": write_entry(game, v.entry)} for v in match.earlier] or None,
    }
    rounds = [_entry(match, index) for index in range(len(match.entries))]
    return {
        "id": match.id,
        **_named(match.everyone),
        "started_at": None,
        **{key: value for key, value in optional.items() if value is not None},
        "game": game.id,
        "rules": match.rules.model_dump(mode="json", exclude_none=True),
        "status": match.standings.status,
        "rounds": [{"lineup": match.opening}, *rounds] if match.opening else rounds,
    }


def _entry(match: Match, index: int) -> Written:
    game, entry = match.game, match.entries[index]
    written = write_entry(game, entry, index + 1)
    # Its line tells a reader that what the rules do not ask for is kept on purpose.
    if figures(game, entry) != figures(game, entry, match.rules):
        written["line"] = entry.line
    return by_place(game, written, match.seatings[index], len(match.everyone)) if match.opening else written
