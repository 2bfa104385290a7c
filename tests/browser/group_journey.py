"""A group's scores in and out, which must go the same way on the server and on the static site."""

import json
import re

import openpyxl
from PIL import Image

from tests.support.table import DATA


def choose_file(screen, path):
    with screen.page.expect_file_chooser() as chooser:
        screen.tap("Choose a file")
    chooser.value.set_files(path)


def download(screen, button, path):
    with screen.page.expect_download() as downloading:
        screen.tap(button)
    downloading.value.save_as(path)
    return path


def scores_in_and_out(phone, open_empty_app, folder):
    phone.tap("Menu", "Import, export")
    choose_file(phone, DATA / "sheets" / "running.tsv")
    phone.sees("Totals: Ann 20, Ben 14, Cy 24, Di -10")
    phone.tap("Import 1 match")
    phone.sees("Imported 1 match.")

    book = openpyxl.Workbook()
    for row in [["Date", "Ann", "Ben", "Cy", "Di"], *[["14 March 2024", 17, 6, -7, 0]] * 6]:
        book.active.append(row)
    book.save(folder / "night.xlsx")
    choose_file(phone, folder / "night.xlsx")
    phone.tap("They scored 0")
    phone.sees("14 Mar 2024")
    phone.tap("Import 1 match", "See the history", re.compile("^Open Goat: .*Ann 102"))
    phone.sees("Round 6:")
    phone.tap("Result", "Share")
    phone.sees("Log in BG Stats")
    card = Image.open(download(phone, "Download picture", folder / "card.png"))
    assert card.format == "PNG" and card.width > 900
    assert (0xF2, 0xB8, 0x4B) in {colour for _, colour in card.convert("RGB").getcolors(2**24)}

    phone.go("/data")
    backup = download(phone, "Download a backup", folder / "backup.json")
    assert len(json.loads(backup.read_bytes())["matches"]) == 2
    assert ",Cy,-7,-7," in download(phone, "Download as CSV", folder / "all.csv").read_text("utf-8-sig")

    fresh = open_empty_app()
    fresh.tap("Menu", "Import, export")
    choose_file(fresh, backup)
    fresh.tap("Import 2 matches")
    fresh.sees("Imported 2 matches.")
    fresh.go("/players")
    fresh.tap("Cy", "All time")
    fresh.sees("Won: 1", "Rounds: 9", "Against Ann: 1 ahead")
