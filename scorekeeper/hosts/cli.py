"""The `scorekeeper` command."""

import argparse
import asyncio
import csv
import gc
import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import fields, replace
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn, get_args

from scorekeeper.formats.files import read_file, size_limit
from scorekeeper.formats.reading import LARGEST_EXPORT, Options, SheetQuestion, Totals, check_size, read_rule, wins_of
from scorekeeper.formats.sheets.dates import ORDERS, typed_day
from scorekeeper.games import GAMES
from scorekeeper.hosts import printout
from scorekeeper.hosts.folders import APP, data_folder, write_whole
from scorekeeper.i18n.sentences import say
from scorekeeper.match.players import inert
from scorekeeper.refusal import Refusal
from scorekeeper.services.container import Services
from scorekeeper.services.transfer import Format
from scorekeeper.store.database import FILE_NAME, SIGNATURE, Database, NoDatabase
from scorekeeper.store.listing import match_ids

DEFAULT_PORT = 8613
Arguments = argparse.Namespace


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal("usage", detail=f"{self.prog}: {message}")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _date(text: str) -> date:
    day = typed_day(text)
    if day:
        return day
    raise argparse.ArgumentTypeError(f"{text!r} is not a date like 2026-03-14, from 1971 on")


def _names(text: str) -> tuple[str, ...]:
    names = tuple(name.strip() for row in csv.reader(text.splitlines(), skipinitialspace=True) for name in row)
    if not (names and all(names)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of headings like Ann,Ben,Cy")
    return names


def _wins(text: str) -> tuple[str, str]:
    game, _, wins = (part.strip() for part in text.rpartition("="))
    if not game or wins not in ("highest", "lowest"):
        raise argparse.ArgumentTypeError(f"{text!r} is not like Rummy=highest or Golf=lowest")
    return game, wins


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="scorekeeper",
        description="Keep score for Goat, Hearts, Goat 'n' Goat and other games. With no command: serve.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, run: Callable[[Arguments], None], summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(run=run)
        return added

    serve = command("serve", _serve, "serve the app to this machine and the local network")
    serve.add_argument("--host", default="0.0.0.0", help="127.0.0.1 keeps it to this machine")
    serve.add_argument("--port", type=_port, default=DEFAULT_PORT, help=f"default {DEFAULT_PORT}; 0 takes a free one")
    serve.add_argument("--public-url", metavar="URL", help="the address that a reverse proxy gives the app")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    score = command("score", _score, "score a match file, backup or score sheet, and store nothing")
    score.add_argument("--json", action="store_true", help="print an array, one object per match")
    take_in = command("import", _import, "store the matches in a match file, backup or score sheet")
    take_in.add_argument(
        "--on-conflict",
        choices=["skip", "replace", "both"],
        default="skip",
        help="for a match that is here already with other contents (default: skip)",
    )
    export = command("export", _export, "write a backup of everything, or the matches as CSV")
    export.add_argument("--format", choices=["json", "csv"], help="default: json, or csv for a FILE named so")
    export.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    export.add_argument("--force", action="store_true", help="write over a file that holds other matches")
    site = command("build-site", _build_site, "write a static site that runs wholly on a phone")
    site.add_argument("folder", type=Path, metavar="DIR")
    site.add_argument("--base", metavar="/path/", help="the path that it will be served from (default: any)")
    site.add_argument(
        "--relay",
        metavar="URL",
        default="https://ntfy.sh",
        help="the ntfy for groups and tablets, or none (default: %(default)s)",
    )
    for stores in (serve, take_in, export):
        stores.add_argument("--data-dir", type=Path, metavar="D", help="default: your user data folder")
    for reads in (score, take_in):
        reads.add_argument("file", type=Path, metavar="FILE")
        _add_sheet_options(reads)
    return parser


def _add_sheet_options(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument_group("sheet options").add_argument
    repeatable: dict[str, Any] = {"action": "append", "default": []}
    option("--game", choices=list(GAMES), help="default: goat or hearts, whichever the rounds fit")
    option("--rule", **repeatable, metavar="KEY=VALUE", help="a house rule; repeatable")
    option("--totals", choices=get_args(Totals), help="what the numbers are; final: a match a row")
    option("--players", type=_names, default=(), metavar="A,B,C", help="the players' columns")
    option("--skip", **repeatable, metavar="ROW|HEADING", help="leave out a row or a column; repeatable")
    option("--keep", **repeatable, metavar="ROW|HEADING|CELL", help="count one that is unlike the rest; repeatable")
    option("--date", type=_date, metavar="YYYY-MM-DD", help="the date of a sheet that has none")
    option("--date-order", choices=ORDERS, help="for dates such as 01/02/2024")
    option("--future-undated", action="store_true", help="read a match that is dated in the future as undated")
    option("--ended", action="store_true", help="a match that stops short was ended there")
    option("--as-typed", action="store_true", help="take numbers that no deal could score")
    option("--blanks", choices=["zero", "absent"], help="what an empty cell means")
    option("--zeros", choices=["score", "absent"], help="what nothing but 0 in a match means")
    option("--past-end", choices=["count", "new-match", "ignore"], help="for rounds after the end")
    option("--names", choices=["across", "down"], help="which way the players' names run")
    option("--wins", type=_wins, **repeatable, metavar="GAME=highest|lowest", help="who wins a named game; repeatable")
    option("--tab", **repeatable, metavar="NAME", help="a tab of the workbook; repeatable")
    option("--encoding", metavar="NAME", help="the text's encoding, such as cp1251")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A name that the terminal cannot show is no fault.

    def run() -> None:
        arguments = _parser().parse_args(words)
        if arguments.version:
            print(version(APP))
        else:
            arguments.run(arguments)

    return politely(run)


def politely(work: Callable[[], object]) -> int:
    """Do some work, and return its exit status. A refusal is one message and status 2, never a traceback."""
    try:
        work()
        sys.stdout.flush()
    except Refusal as refusal:
        print(inert(say(refusal)), file=sys.stderr)
        return 2
    except MemoryError:
        print(say(Refusal("out-of-memory")), file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _folder(arguments: Arguments) -> Path:
    folder: Path = arguments.data_dir or data_folder()
    return folder.expanduser()


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            opening = file.read(100)
            limit = size_limit(opening)
            check_size(path.stat().st_size, limit)
            return opening + file.read(limit)  # A pipe has no size to check.
    except OSError as error:
        raise Refusal("file-unreadable", path=path, detail=error.strerror) from None


def _options(arguments: Arguments) -> Options:
    told: dict[str, Any] = {
        each.name: getattr(arguments, each.name) for each in fields(Options) if each.name in arguments
    }
    told |= {
        "rules": dict(map(read_rule, arguments.rule)),
        "day": arguments.date,
        "wins": dict(arguments.wins),
        "tabs": tuple(arguments.tab),
        "skip": tuple(arguments.skip),
        "keep": tuple(arguments.keep),
    }
    return Options(**told)


def _stored_wins(folder: Path) -> dict[str, str]:
    """Who wins each game that is stored in a data folder, if there is one."""
    if not os.path.isfile(folder / FILE_NAME):
        return {}
    with closing(Database.in_folder(folder)) as db:
        services = Services(db)
        return wins_of(services.history.games(services.live.owner_key))


@contextmanager
def _uncollected() -> Iterator[None]:
    """Pause the garbage collector. A file makes millions of objects and no cycles, and searching them is slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_uncollected()
def _score(arguments: Arguments) -> None:
    options = _options(arguments)
    reading = read_file(_contents(arguments.file), options)
    print(printout.scores_as_json(reading) if arguments.json else printout.scores_as_text(reading))


@_uncollected()
def _import(arguments: Arguments) -> None:
    folder = _folder(arguments)
    options = _options(arguments)
    data = _contents(arguments.file)
    try:
        reading = read_file(data, options)
    except SheetQuestion as question:
        if question.code != "who-wins":
            raise
        # The database is opened only now, so that a file which is refused never touches it.
        reading = read_file(data, replace(options, known_wins=_stored_wins(folder)))
    del data  # It can be 150 MB.
    if reading.question:
        raise reading.question
    is_new = not os.path.exists(folder / FILE_NAME)
    with closing(Database.in_folder(folder)) as db:
        services = Services(db)
        key = services.live.owner_key
        name = os.path.basename(arguments.file)
        report = asyncio.run(services.transfer.take_in(key, reading, arguments.on_conflict, file_name=name))
        alike = len(services.questions.about_matches(key))
    made = [f"There were no scores in {folder}, so a new database was made there."] if is_new else []
    asked = [f"Pairs of matches that look alike: {alike:,}. The app asks about them, under Changes."] if alike else []
    print(printout.as_lines([*printout.import_report(reading, report, arguments.on_conflict), *asked, *made]))


def _check_output(output: Path, folder: Path, written: set[str], force: bool) -> None:
    """Refuse to write over a database, or over matches that are not among those `written`."""
    old = b""
    with suppress(OSError):
        if output.is_file():
            with output.open("rb") as file:
                old = file.read(LARGEST_EXPORT)
    ours = {FILE_NAME + suffix for suffix in ("", "-wal", "-shm", "-journal")}
    if old.startswith(SIGNATURE) or os.path.basename(os.path.realpath(output)).lower() in ours:
        raise Refusal("output-is-database", path=output)
    if not old or force:
        return
    if not written:
        raise Refusal("output-would-empty", path=output, folder=folder)
    try:
        reading = read_file(old)
        held = {match.id for match in (*reading.matches, *reading.deleted)}
    except Refusal:  # It may be damaged, or from a later release, and still be someone's only backup.
        held = {found.decode() for found in re.findall(rb'"id": "([^"]+)", "players"', old)}
    lacking = held - written
    if lacking:
        raise Refusal("output-has-more", path=output, count=len(lacking))


@_uncollected()
def _export(arguments: Arguments) -> None:
    folder = _folder(arguments)
    output = arguments.output
    is_named_csv = output and output.suffix.lower() == ".csv"
    form: Format = arguments.format or ("csv" if is_named_csv else "json")
    try:
        db = Database.copy_of(folder)
    except NoDatabase as refusal:
        if output:
            raise
        print(inert(say(refusal)), file=sys.stderr)
        db = Database.in_memory()
    with closing(db):
        services = Services(db)
        data = asyncio.run(services.transfer.export(services.live.owner_key, form)).encode()
        for match in services.transfer.left_out:
            print(inert(f"Left out a damaged match: {', '.join(match.names)} (id {match.id})."), file=sys.stderr)
        if output:
            written = {*match_ids(db), *match_ids(db, deleted=True)}
            written -= {match.id for match in services.transfer.left_out}
            if form == "csv":  # It leaves out deleted matches, and any with no rounds.
                written &= {row.partition(b",")[0].decode() for row in io.BytesIO(data)}
            _check_output(output, folder, written, arguments.force)
    try:
        if output:
            write_whole(output, data)
        else:
            sys.stdout.buffer.write(data)
            sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal("file-unwritable", path=output or "the output", detail=error.strerror) from None


def _serve(arguments: Arguments) -> None:
    from scorekeeper.hosts.server.run import open_in_browser, serve  # Flet is slow to import, and only this needs it.

    open_link = None if arguments.no_browser else open_in_browser
    serve(arguments.host, arguments.port, _folder(arguments), arguments.public_url, open_link)


def _build_site(arguments: Arguments) -> None:
    from scorekeeper.hosts.site.build import build_site

    build_site(arguments.folder, arguments.base, lambda step: print(step, flush=True), relay=arguments.relay)
