"""The app as people get it: from a wheel or a git URL, outside the checkout, and by its other entry points."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from scorekeeper.hosts.site.build import build_site
from scorekeeper.hosts.web.client import flet_file
from tests.support.server import Server, free_port
from tests.support.table import refused
from tests.support.wire import fetch

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the working tree, so that uncommitted changes are what is tested."""
    folder = tmp_path_factory.mktemp("clone")
    for name in ("scorekeeper", "assets"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "main.py", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for words in ("init -q", "add .", "-c user.name=Test -c user.email=test@example.org commit -qm Test"):
        subprocess.run(["git", *words.split()], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.long)])
def test_an_installed_copy_serves_its_assets_and_builds_the_site(clone, tmp_path, device, source):
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "-o", tmp_path, clone], check=True, capture_output=True
        )
        (package,) = tmp_path.glob("*.whl")
    target = tmp_path / "installed"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, package], check=True)
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    where = "from scorekeeper.ui import theme; print(theme.assets_folder())"
    assert str(target) in subprocess.check_output([sys.executable, "-c", where], text=True, **outside)
    server = Server(tmp_path / "data", command=[target / "bin" / "scorekeeper"], **outside)
    try:
        device(server.link, locale="de").sees("Neues Spiel")
        assert "テーブルに参加" in fetch(server.address, **{"Accept-Language": "ja"})[2].decode()
        assert fetch(f"{server.address}icon-192.png")[2] == (ROOT / "assets" / "icon-192.png").read_bytes()
    finally:
        server.kill()
    subprocess.run([target / "bin" / "scorekeeper", "build-site", "site"], check=True, capture_output=True, **outside)
    assert len(list((tmp_path / "site").glob("client/*/app.pack"))) == 1


@pytest.mark.long
def test_python_main_py_starts_the_app(tmp_path, device):
    server = Server(tmp_path, command=[sys.executable, ROOT / "main.py"])
    try:
        device(server.link).sees("New game")
    finally:
        server.kill()


@pytest.mark.long
def test_flet_run_starts_the_app(clone, tmp_path, device):
    command = [Path(sys.executable).parent / "flet", "run", "--web", "--host", "127.0.0.1", "--port", str(free_port())]
    quiet = {"XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path), "BROWSER": "true", "PYTHONUNBUFFERED": "1"}
    with psutil.Popen(command, cwd=clone, env=os.environ | quiet, stdout=subprocess.PIPE, text=True) as flet:
        try:
            link = next(found[0] for line in flet.stdout if (found := re.search(r"http://\S+", line)))
            device(link).sees("New game")
        finally:
            for process in [*flet.children(recursive=True), flet]:
                process.kill()


def test_the_site_build_stops_if_flets_files_have_changed(tmp_path, monkeypatch):
    (tmp_path / "web").mkdir()
    (tmp_path / "web" / "main.dart.js").write_text("// another version")
    shutil.copytree(flet_file("pyodide/pyodide-lock.json").parent, tmp_path / "web" / "pyodide")
    monkeypatch.setenv("FLET_WEB_PATH", str(tmp_path / "web"))
    with refused("flet-changed", "main.dart.js", "1.0.5"):
        build_site(tmp_path / "site", None, print)
    assert not (tmp_path / "site").exists()
