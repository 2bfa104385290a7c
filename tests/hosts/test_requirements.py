"""What pip is asked for on each platform."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement


@pytest.mark.parametrize(("system", "is_wanted"), [("Android", False), ("iOS", False), ("Linux", True)])
def test_the_workbook_reader_is_kept_off_phones_which_have_no_wheel_for_it(system, is_wanted):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    (reader,) = (each for each in map(Requirement, project["dependencies"]) if each.name == "python-calamine")
    assert reader.marker.evaluate({"platform_system": system}) == is_wanted
