import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.services import commands as do
from scorekeeper.store import database
from scorekeeper.store.database import FILE_NAME, Database
from scorekeeper.store.migrations import schema_4
from tests.support.seasons import season
from tests.support.table import DATA, R, Scorer, refused


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def overwrite_the_middle(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "database-damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10000]), "database-damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:1]), "database-damaged"),
        (lambda path: (path.write_bytes(b""), Path(f"{path}-wal").write_bytes(b"rounds")), "database-damaged"),
        (overwrite_the_middle, "database-damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "database-newer"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "database-foreign"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_as_it_was(tmp_path, spoil, code):
    Database.in_folder(tmp_path).close()
    spoil(tmp_path / FILE_NAME)
    before = contents(tmp_path)
    for opening in (Database.in_folder, Database.copy_of):
        with refused(code, FILE_NAME):
            opening(tmp_path)
    assert contents(tmp_path) == before


def run_hampered(hamper, *words):
    # Root can write anywhere, so the child gives that up once it has imported everything.
    program = f"""
import os, resource, signal, sys
from scorekeeper.hosts import cli
import charset_normalizer, locale, shutil, gettext
cli.main(["score", {str(DATA / "v1" / "backup.json")!r}])
print("<hampered>", flush=True)
if {hamper!r} == "full":
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
elif os.geteuid() == 0:
    os.setuid(65534)
sys.exit(cli.main(sys.argv[1:]))
"""
    done = subprocess.run([sys.executable, "-B", "-c", program, *words], capture_output=True, text=True)
    return done.returncode, done.stdout.partition("<hampered>")[2], done.stderr


@pytest.mark.parametrize("hamper", ["read-only", "full"])
def test_a_folder_that_takes_no_more_still_exports_every_round(owner, tmp_path, hamper):
    owner.start().play(R, R)
    with tempfile.TemporaryDirectory() as name:
        for file in (FILE_NAME, f"{FILE_NAME}-wal"):  # As a kill leaves them, with the rounds still in the log.
            (Path(name) / file).write_bytes((tmp_path / "data" / file).read_bytes())
        os.chmod(name, 0o555 if hamper == "read-only" else 0o755)
        status, out, err = run_hampered(hamper, "export", "--data-dir", name)
    assert (status, err) == (0, "")
    assert json.loads(out) == json.loads(owner.export())


def test_a_read_only_folder_gets_a_plain_message():
    with tempfile.TemporaryDirectory() as name:
        Database.in_folder(Path(name)).close()
        (Path(name) / "m.json").write_text("[]")
        before = contents(Path(name))
        os.chmod(name, 0o555)
        status, _, err = run_hampered("read-only", "import", f"{name}/m.json", "--data-dir", name)
        assert (status, contents(Path(name))) == (2, before)
        assert "read-only" in err


@pytest.mark.parametrize("name", [FILE_NAME, f"{FILE_NAME}-wal", ""])
def test_no_round_shows_as_saved_once_the_database_has_been_moved_and_none_before_is_lost(owner, tmp_path, name):
    owner.start().play(R)
    (tmp_path / "data" / name).rename(tmp_path / "moved")
    with refused("database-gone", FILE_NAME):
        owner.play((4, 4, 4, 4))
    assert owner.standings.played == 1
    kept = {FILE_NAME: "moved", "": f"moved/{FILE_NAME}"}.get(name, f"data/{FILE_NAME}")
    with closing(sqlite3.connect(f"{(tmp_path / kept).as_uri()}?immutable=1", uri=True)) as without_log:
        assert without_log.execute("SELECT rounds FROM matches").fetchall() == [(1,)]
    (tmp_path / "moved").rename(tmp_path / "data" / name)
    assert owner.play((4, 4, 4, 4)).standings.played == 2


def test_a_database_that_was_deleted_and_made_anew_is_not_the_one_in_use(owner, tmp_path):
    owner.start()
    shutil.rmtree(tmp_path / "data")
    Database.in_folder(tmp_path / "data").close()
    with refused("database-gone"):
        owner.play(R)


def test_a_file_in_the_folders_stead_is_named(tmp_path):
    (tmp_path / "data").touch()
    with refused("not-a-folder"):
        Database.in_folder(tmp_path / "data")


def test_a_full_disk_refuses_the_round_and_keeps_it_on_the_table(owner):
    db = owner.start(target=9999).services.live.db
    db.rows(f"PRAGMA max_page_count = {db.value('PRAGMA page_count')}")
    saved = 0
    with refused("disk-full"):
        for saved in range(200):  # noqa: B007
            owner.play(R)
    assert (owner.standings.played, owner.now.draft.entered.hearts) == (saved, (4, 6, 3, 0))
    db.rows("PRAGMA max_page_count = 100000")
    assert owner.send(do.SaveRound(owner.entered)).match.standings.played == saved + 1


def test_a_migration_is_applied_once_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    released = (DATA / "v3" / database.FILE_NAME).read_bytes()
    (tmp_path / database.FILE_NAME).write_bytes(released)
    with monkeypatch.context() as broken, refused("database-failed"):
        broken.setattr(schema_4, "_AFTER", (*schema_4._AFTER, "NOT SQL"))
        Database.in_folder(tmp_path)
    for _ in range(2):
        with closing(Database.in_folder(tmp_path)) as db:
            assert (db.value("PRAGMA user_version"), db.value("SELECT count(*) FROM documents")) == (4, 8)


def test_a_running_app_sees_what_the_command_line_imports(owner, tmp_path):
    backup = owner.start().play(R).export()
    owner.play(R).run(owner.services.keys.keep_owner_key())
    other = Scorer.over(Database.in_folder(tmp_path / "data"))
    other.take_in(backup, "replace")
    other.take_in(season(1))
    other.close()
    assert owner.standings.played == 1
