"""Last year's champion, whom Home shows through January."""

from functools import partial

import flet as ft

from scorekeeper.i18n.locale import current, local
from scorekeeper.league.table import leaders
from scorekeeper.store.evenings import EVENING_GAP
from scorekeeper.ui.league.period import look_at
from scorekeeper.ui.league.table import champion_card
from scorekeeper.ui.shell.device import Device

JANUARY = 1


def last_years_champion(device: Device) -> ft.Control | None:
    history = device.services.history
    now = device.services.now()
    if local(now).month != JANUARY:
        return None
    year = local(now).year - 1
    period = history.year(year, current().zone)
    tonight = history.tonight(device.key)
    if tonight and tonight.first_played < period.until and now.timestamp() - tonight.last_played < EVENING_GAP:
        return None  # New Year's Eve counts whole in the old year, and may still be going on.
    champions = leaders([tally for tally in history.tallies(device.key, period) if not tally.player.guest])
    if not champions:
        return None
    share = partial(look_at, device, "/share", kind="year", year=year)
    return champion_card(champions, year, share)
