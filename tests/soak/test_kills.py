import asyncio
from contextlib import closing, suppress
from itertools import count
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from scorekeeper.match.entries import figures
from scorekeeper.store.database import Database
from scorekeeper.store.documents import stored_matches
from tests.support.seed import goat, seed
from tests.support.wire import Wire

NAMES = ("Ann", "Ben", "Cy", "Di")


def round_number(number):
    """Each round differs from its neighbours, so that one lost or doubled cannot hide."""
    return {"hearts": [13 * (seat == number % 3) for seat in range(4)], "queen": number % 4, "jack": number // 4 % 4}


async def save_rounds(wire, saved, acknowledged):
    for number in count(saved):
        cards = round_number(number)
        await wire.sees(f"Round {number + 1} ·")
        # The kill may have left part of this round entered, so every value is given.
        for name, hearts in zip(NAMES, cards["hearts"], strict=True):
            await wire.tap(f"Enter for {name}", f"{hearts} hearts")
        await wire.tap(f"Queen of spades to {NAMES[cards['queen']]}", f"Jack of diamonds to {NAMES[cards['jack']]}")
        await wire.tap("Save round")
        await wire.sees(f"Round {number + 2} ·")
        acknowledged[0] = number + 1


@pytest.mark.slow
def test_no_acknowledged_round_is_lost_or_doubled_by_a_kill(server, size):
    rng, tables = Random(6), size(1, 4)
    seed(server.folder, [goat(target=9999)] * tables)
    saved = dict.fromkeys(range(1, tables + 1), 0)

    async def play_until_killed(table, acknowledged):
        wire = await Wire().open(server, server.key, f"/table/{table}")
        await wire.sees("Round ")
        playing = asyncio.create_task(save_rounds(wire, saved[table], acknowledged))
        await asyncio.sleep(rng.uniform(0.05, 0.9))
        server.kill()
        with suppress(ConnectionError, ConnectionClosed):
            await playing

    for kill in range(size(6, 200)):
        table = kill % tables + 1
        acknowledged = [saved[table]]
        asyncio.run(play_until_killed(table, acknowledged))
        server.start()
        with closing(Database.in_folder(server.folder)) as db:
            match = stored_matches(db, [server.table(table).match_id])[0].read()
        saved[table] = len(match.entries)
        assert saved[table] - acknowledged[0] in (0, 1)
        assert [figures(match.game, entry) for entry in match.entries] == list(map(round_number, range(saved[table])))
    print(f"{sum(saved.values())} rounds saved")
    assert sum(saved.values()) > 0
