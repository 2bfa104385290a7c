"""The period that the league and a player's page are looking at."""

from typing import Literal

import flet as ft

from scorekeeper.games.models import Frozen
from scorekeeper.table.history import ALL_TIME, since
from scorekeeper.ui.device import Device
from scorekeeper.ui.widgets.basics import choices
from scorekeeper.words.locale import _, local

Period = Literal["tonight", "year", "all"]


class Season(Frozen):
    period: Period = "year"


def period_of(device: Device) -> Period:
    return (device.memory.recall(Season) or Season()).period


def period_start(device: Device) -> float:
    """The year is the device's own."""
    period = period_of(device)
    if period == "year":
        return local(device.club.now()).replace(month=1, day=1, hour=0, minute=0, second=0, microsecond=0).timestamp()
    return since(device.club.history.tonight(device.key)) if period == "tonight" else ALL_TIME


def period_chips(device: Device) -> ft.Control:
    offers: dict[Period, str] = {"tonight": _("Tonight"), "year": _("This year"), "all": _("All time")}
    return choices(offers, period_of(device), lambda period: device.memory.keep(Season(period=period)))
