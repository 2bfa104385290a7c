"""A link that offers a finished match to the BG Stats app."""

import json
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

from scorekeeper.match.match import Match

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
LONGEST_SITTING = timedelta(hours=12)


def bg_stats_link(match: Match, now: datetime) -> str:
    """The link for a match. Optional fields are sent empty: the Android app is reported to fail on a missing one."""
    standings = match.standings
    ended = match.played_at or now
    lasted = ended - (match.started_at or ended)
    play = {
        "sourceName": "Goat Scorekeeper",
        "sourcePlayId": match.id,
        "playDate": ended.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S"),
        "durationMin": int(lasted.total_seconds() // 60) if timedelta() <= lasted <= LONGEST_SITTING else 0,
        "location": "",
        "board": "",
        "comments": "",
        "game": {
            "name": match.game.title,
            "sourceGameId": match.game.league,
            "bggId": 0,
            "highestWins": match.game.highest_wins,
            "noPoints": False,
        },
        "players": [
            {
                "name": player.name,
                "sourcePlayerId": player.id,
                "score": standings.totals[seat],
                "rank": standings.ranks[seat],
                "role": "",
                "winner": seat in standings.winners,
                "startPlayer": player == match.at_table(0)[match.rules.first_dealer],
            }
            for seat, player in enumerate(match.players)
        ],
    }
    return ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
