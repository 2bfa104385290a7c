"""The static site's time zone, with a stand-in for the browser's Date."""

import runpy
import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest


@pytest.mark.parametrize("name", ["Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe", "Pacific/Auckland"])
def test_it_agrees_with_the_real_zone_all_year_and_as_the_clocks_change(monkeypatch, name):
    real = ZoneInfo(name)

    def date(ms):
        minutes = datetime.fromtimestamp(ms / 1000, real).utcoffset() / timedelta(minutes=1)
        return SimpleNamespace(getTimezoneOffset=lambda: -minutes)

    monkeypatch.setitem(sys.modules, "js", SimpleNamespace(Date=SimpleNamespace(new=date)))
    zone = runpy.run_module("scorekeeper.hosts.site.zone")["BrowserZone"]()
    year = (datetime(2025, 1, 1, tzinfo=UTC) + timedelta(hours=hours) for hours in range(365 * 24))
    for moment in (moment for moment in year if moment.weekday() >= 5):  # Clocks change at weekends.
        assert moment.astimezone(zone).isoformat() == moment.astimezone(real).isoformat()
        assert moment.replace(tzinfo=zone).utcoffset() == moment.replace(tzinfo=real).utcoffset()
