"""Bringing a phone's own matches into a group. They stay where they were, too."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.games.names import known_name
from scorekeeper.match.events import start_of
from scorekeeper.match.players import Player
from scorekeeper.services.container import Services
from scorekeeper.services.offload import rest
from scorekeeper.store.drafts import read_draft, write_draft
from scorekeeper.store.listing import match_ids
from scorekeeper.store.logs import Rows, stored_logs
from scorekeeper.store.named_rules import all_named, write_named
from scorekeeper.store.players import add_players, player_with_id, players_named
from scorekeeper.sync.group.bodies import seated

SLICE = 20


def to_bring(own: Services, group: Services) -> list[str]:
    there = {*match_ids(group.live.db), *match_ids(group.live.db, deleted=True)}
    return [match_id for match_id in match_ids(own.live.db) if match_id not in there]


async def bring(own: Services, group: Services, progress: Callable[[float], None] = lambda _: None) -> int:
    """A player is the group's player of that name, unless the phone has two of that name. Returns how many came."""
    source, db, wanted = own.live.db, group.live.db, to_bring(own, group)

    def apart(player: Player) -> Player:
        if not player_with_id(db, player.id):
            add_players(db, [replace(player, name=known_name(player.name), given_colour=player.colour)])
        return player_with_id(db, player.id) or player

    def find(player: Player) -> Player:
        named = players_named(db, player.name) if len(players_named(source, player.name)) <= 1 else []
        return player_with_id(db, player.id) or (named[0] if named else apart(player))

    for start in range(0, len(wanted), SLICE):
        async with db.change():
            rows, ids = Rows(), wanted[start : start + SLICE]
            there = {log.id for log in stored_logs(db, ids)}
            for match in (log.fold().match for log in stored_logs(source, ids) if log.id not in there):
                draft, match = read_draft(source, match), seated(match, find, apart)
                rows.append(match.id, 1, match.id, start_of(match))
                rows.summarise(match, tiebreak=draft.tiebreak)
                if draft.tiebreak or not match.standings.over:
                    write_draft(db, match.id, draft)
            rows.write(db)
        progress((start + len(ids)) / len(wanted))
        await rest()
    async with db.change():
        known = {named.key for named in all_named(db)}
        write_named(db, [named for named in all_named(source) if named.key not in known and not named.deleted])
    group.live.reload()
    return len(wanted)
