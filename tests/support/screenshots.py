"""`make screenshots` redraws docs/screens. With ARGS=--all it walks every screen at every size, into screens/.

Arguments narrow that down, or name a language, as in `--all 360 dark entry de`.
"""

import io
import sys
import tempfile
from itertools import product
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.games.goat.rules import GoatRound
from scorekeeper.games.goat_n_goat import Claim, Penalise
from scorekeeper.match.entries import CardRound
from scorekeeper.store.database import Database
from scorekeeper.table.commands import ChangeEntry
from scorekeeper.words.languages import FALLBACK, LANGUAGES, translator
from tests.support.chromium import launch_options
from tests.support.screen import FOUR, PHONE, SIX, TABLET, Screen, context_options
from tests.support.seasons import season
from tests.support.seed import goat, seed
from tests.support.server import Server
from tests.support.table import R, Scorer

ROOT = Path(__file__).parents[2]
LANGUAGE = next((word for word in sys.argv if word in LANGUAGES), FALLBACK)
SIZES = [(360, 560), (390, 844), (810, 1080), (1024, 768)]
LONG = ["Christopher Featherstonehaugh", "山田", "محمد", "Zoë 🐐", "Christopher Fitzwilliam", "Ann"]
SIX_ROUNDS = [{"hearts": [2, 0, 5, 1, 0, 4], "queen": queen, "jack": (queen + 2) % 6} for queen in (0, 2, 4, 2, 2)]
PILES = {"mountains": [["R5", "B3", "B3", "G9"], ["G8"], [], ["R9", "R8"], ["B7"]], "penalties": [4, 0, 8, 1, 2]}
MATCHES = [
    goat(*season(1, seed=5)[0]["rounds"][:6], players=FOUR),
    goat(*SIX_ROUNDS, players=LONG),
    {"game": "hearts", "players": FOUR[:3]},
    {"game": "goat-n-goat", "players": LONG[:5], "rules": {"target": 100}, "rounds": [PILES]},
    {"game": "goat-n-goat", "players": FOUR[:2]},
    goat(*SIX_ROUNDS, players=LONG, target=40),
    goat(R, (-7, 4, 17, 2), {"adjust": [0, 0, 0, 5], "note": "revoke"}, (16, 0, 0, 0), target=25),
    {"game": "goat-n-goat", "players": FOUR},
    *(match | {"players": SIX[turn % 2 :][:4]} for turn, match in enumerate(season(5))),
]
CLAIMS = {
    4: ["R5 B3 B3 G9 R8 G4 B6", "G8", "", "R9 R8", "B7"],
    5: ["R5 G3", "B9"],
    8: ["R5 B4", "G8 B6 R3", "B9 R7 G6", "R4"],
}
WALK = {
    "entry": [f"/table/{number}" for number in (1, 2, 3, 4, 5)]
    + [("goat-n-goat", "Finish game"), "/table/6", "/table/7"],
    "board": [f"/table/{number}/board" for number in (1, 2, 3, 4, 8, 6)] + ["/table/2/sheet", "/table/7/sheet"],
    "match": [f"/table/2/{page}" for page in ("rules", "adjust", "line-up", "entry/1", "sheet")]
    + ["Menu", "/table/4/help", "/table/6/share"],
    "owner": ["/", "/new", "/history", "/league", "{name}’s record", "/players", "/evening", "/table/3/invite"],
    "more": ["/", "Menu", "Language", "/data", "/table/1", "Menu", "End the match early", "/table/4/rules"],
}


def half_enter(folder):
    """Rounds in the middle of being entered, and a correction."""
    owner = Scorer.over(Database.in_folder(folder))
    for table, piles in CLAIMS.items():
        owner.table = table
        owner.tap(
            *(Claim(seat, mountain) for seat, pile in enumerate(piles) for mountain in pile.split()), Penalise(1, 5)
        )
    owner.table = 2
    owner.send(ChangeEntry(4, CardRound(cards=GoatRound(**SIX_ROUNDS[4] | {"hearts": [2, 0, 6, 0, 0, 4]}))))
    owner.enter({"hearts": [1, 0, 11, 0, 0, 0], "queen": 2, "jack": 0})
    owner.table = 1
    owner.tap(Give("queen", 3), Count(3, 4))
    owner.close()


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
    phone.go("/table/1")
    side_by_side([picture(phone), picture(tablet)], ROOT / "docs/screens/table.png")
    phone, pictures = device(PHONE, False), []
    for route in ("/table/8", "/table/1/sheet", "/table/9", "/league"):
        phone.go(route)
        pictures.append(picture(phone))
    side_by_side(pictures, ROOT / "docs/screens/phones.png")


def button_name(message):
    """A game's own message comes with its context."""
    words = translator(LANGUAGE)
    return (words.pgettext(*message) if isinstance(message, tuple) else words.gettext(message)).format(name="Cy")


def walk(device):
    def chosen(names):
        return [name for name in names if str(name) in sys.argv] or names

    for width, light in product(chosen([width for width, _ in SIZES]), chosen(["light", "dark"])):
        size = (width, dict(SIZES)[width])
        screen = device(size, light == "dark")
        for name in chosen(list(WALK)):
            pictures = []
            for stop in WALK[name]:
                screen.go(stop) if stop[0] == "/" else screen.tap(button_name(stop))
                pictures.append(picture(screen, 1400 if name == "board" else 900))
            side_by_side(
                pictures,
                ROOT / "screens" / f"{LANGUAGE}-{size[0]}x{size[1]}-{light}-{name}.png",
                4 if size[0] < size[1] else 3,
            )
        screen.page.context.close()


if __name__ == "__main__":
    folder = tempfile.TemporaryDirectory()
    data = Path(folder.name) / "data"
    seed(data, MATCHES, tables=9)
    half_enter(data)
    with folder, sync_playwright() as playwright:
        server = Server(data)
        browser = playwright.chromium.launch(**launch_options(playwright))

        def device(size, dark):
            context = browser.new_context(**context_options(size, dark, locale=LANGUAGE))
            return Screen(context.new_page()).open(server.link)

        try:
            (walk if "--all" in sys.argv else for_the_docs)(device)
        finally:
            print(server.errors, end="")
            server.kill()
