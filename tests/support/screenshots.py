"""`make screenshots` redraws docs/screens. With ARGS=--all it walks every screen at every size, into screens/."""

import io
import sys
import tempfile
from itertools import product
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.chromium import launch_options
from tests.support.screen import FOUR, PHONE, TABLET, Screen, context_options, starting
from tests.support.seasons import season
from tests.support.seed import goat, seed
from tests.support.server import Server
from tests.support.table import R

ROOT = Path(__file__).parents[2]
SIZES = [(320, 568), (360, 640), (640, 360), (768, 1024), (1280, 800)]
LONG = ["Margarethe-Luise von und zu Liechtenberg", "山田", "محمد", "Zoë 🐐", "Bartholomew Fitzwilliam", "Ann"]
SIX_ROUNDS = [{"hearts": [2, 0, 5, 1, 0, 4], "queen": queen, "jack": (queen + 2) % 6} for queen in (0, 2, 4, 2, 1)]
PILES = {"mountains": [["R5", "B3", "B3", "G9"], ["G8"], [], ["R9", "R8"], ["B7"]], "penalties": [4, 0, 8, 1, 2]}
MATCHES = [
    goat(*season(1, seed=5)[0]["rounds"][:6], players=FOUR),
    goat(*SIX_ROUNDS, players=LONG),
    goat((13, 3, 0), players=FOUR[:3]),
    {"game": "goat-n-goat", "players": LONG[:5], "rules": {"target": 100}, "rounds": [PILES]},
    {"game": "goat-n-goat", "players": FOUR[:2]},
    goat(*SIX_ROUNDS, players=LONG, target=40),
    goat(R, (-7, 4, 17, 2), {"adjust": [0, 0, 0, 5], "note": "revoke"}, (16, 0, 0, 0), target=25),
    *season(6),
]
WALK = {
    "entry": ["/table/1", "/table/2", "/table/3", "/table/4", "/table/5", "/table/6", "/table/7", "/table/2/entry/1"],
    "board": [f"/table/{number}/board" for number in range(1, 7)] + ["/table/2/sheet", "/table/4/sheet"],
    "match": [f"/table/2/{page}" for page in ("rules", "help", "invite", "points", "adjust", "line-up", "new")]
    + ["/table/6/share"],
    "owner": ["/", "/new", "/history", "/players", "Ann", "/data", "/nowhere", "/table/7/sheet"],
}


def picture(screen, wait=1500):
    screen.page.mouse.move(0, 0)
    screen.page.wait_for_timeout(wait)
    assert screen.is_whole(), screen.page.url
    return Image.open(io.BytesIO(screen.page.screenshot())).convert("RGB")


def side_by_side(pictures, path, columns=None, gap=16):
    rows = [pictures[at : at + (columns or len(pictures))] for at in range(0, len(pictures), columns or len(pictures))]
    height = max(one.height for one in pictures) + gap
    sheet = Image.new("RGB", (sum(one.width + gap for one in rows[0]) + gap, height * len(rows) + gap), "#8A948E")
    for number, row in enumerate(rows):
        left = gap
        for one in row:
            sheet.paste(one, (left, number * height + gap + (height - gap - one.height) // 2))
            left += one.width + gap
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path, optimize=True)


def for_the_docs(device):
    phone, tablet = device(PHONE, True), device(TABLET, True)
    tablet.go("/table/1/board")
    tablet.sees("to win")
    board = picture(tablet)
    phone.go("/table/1")
    phone.enter("Ann", "Cy", 4, 6)
    side_by_side([picture(phone), board], ROOT / "docs/screens/table.png")
    phone = device(PHONE, False)
    phone.go("/table/5")
    phone.tap(
        "Red 5 mountain", "Blue 3 mountain", starting("Blue 3 mountain"), "Green 8 mountain", "One more penalty card"
    )
    pictures = [picture(phone)]
    for route in ("/table/1/sheet", "/table/8"):
        phone.go(route)
        pictures.append(picture(phone))
    phone.go("/players")
    phone.tap("Cy")
    side_by_side([*pictures, picture(phone)], ROOT / "docs/screens/phones.png")


def walk(device):
    for size, dark in product(SIZES, (False, True)):
        screen = device(size, dark)
        for name, stops in WALK.items():
            pictures = []
            for stop in stops:
                (screen.go if stop.startswith("/") else screen.tap)(stop)
                pictures.append(picture(screen, 1200 if name == "board" else 600))
            path = ROOT / "screens" / f"{size[0]}x{size[1]}-{'dark' if dark else 'light'}-{name}.png"
            side_by_side(pictures, path, 4 if size[0] < size[1] else 3)
        screen.page.context.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        seed(Path(folder) / "data", MATCHES, tables=8)
        server = Server(Path(folder) / "data")
        browser = playwright.chromium.launch(**launch_options(playwright))

        def device(size, dark):
            return Screen(browser.new_context(**context_options(size, dark)).new_page()).open(server.link)

        try:
            (walk if "--all" in sys.argv else for_the_docs)(device)
        finally:
            server.kill()
