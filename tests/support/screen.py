"""Using the app in a browser as a player would, by the names of its controls."""

import io
import re
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import expect

PHONE, TABLET = (360, 640), (1024, 768)
FOUR = ("Ann", "Ben", "Cy", "Di")
SIX = (*FOUR, "Eli", "Fay")
FLET_RED = (244, 67, 54)
PATIENCE = 25_000
FRAMES = "async () => { for (let left = 4; left--; ) await new Promise(requestAnimationFrame); }"
expect.set_options(timeout=PATIENCE)


def context_options(size=PHONE, dark=True, **more):
    viewport = {"width": size[0], "height": size[1]}
    return {"viewport": viewport, "color_scheme": "dark" if dark else "light", "locale": "en-US", **more}


class Screen:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.requests = []
        self.crashes = []
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.crashes.append(str(error)))

    def open(self, link):
        self.page.goto(link)
        return self.wake()

    def reload(self):
        self.page.reload()
        return self.wake()

    def wake(self):
        """The page is a canvas until a screen reader asks for more."""
        self.page.wait_for_selector("flt-semantics-placeholder", state="attached", timeout=45_000)
        self.page.evaluate("document.querySelector('flt-semantics-placeholder').click()")
        self.page.wait_for_selector("#loading", state="detached", timeout=45_000)
        return self

    def go(self, route):
        """Type an address. A tap just before may still be on its way to changing it, so that is waited out."""
        self.page.wait_for_timeout(400)
        self.page.evaluate("route => location.hash = route", route)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def button(self, name):
        """A name may go on after the words that we know it by."""
        return self.page.get_by_role(
            "button",
            name=re.compile(f"^{re.escape(name)}($|: |\\. )".replace("/", "\\/")) if isinstance(name, str) else name,
        )

    def reach(self, control):
        """Scroll to a control with the wheel: Flutter draws its own scrolling."""
        control.wait_for(state="attached")
        for _ in range(40):
            box, size = control.bounding_box(), self.page.viewport_size
            if box is None:
                continue
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            if control.evaluate("(node, [x, y]) => node.contains(document.elementFromPoint(x, y))", [x, y]):
                break
            self.page.mouse.move(min(x, size["width"] - 20), size["height"] * 0.4)
            self.page.mouse.wheel(0, max(-300, min(300, y - size["height"] * 0.4)))
            self.page.wait_for_timeout(120)
        return control

    def tap(self, *names):
        for name in names:
            self.reach(self.button(name)).click()
            self.taps += 1

    def type(self, label, words):
        field = self.reach(self.page.get_by_role("textbox", name=label))
        field.click()
        expect(field).to_be_focused()
        self.page.wait_for_timeout(100)
        self.page.evaluate(FRAMES)  # Flutter attaches its editor a frame after the focus, however slow the machine.
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(words)

    def said(self, words):
        """Flutter gives a node its words as text or as a label, depending on its children."""
        tree = self.page.locator("flt-semantics-host")
        return tree.get_by_text(words).or_(tree.get_by_label(words))

    def sees(self, *phrases):
        for words in phrases:
            expect(self.said(words).first).to_be_attached()

    def lacks(self, words):
        expect(self.said(words)).to_have_count(0)

    def sees_totals(self, **totals):
        self.sees(*(re.compile(rf"{name}, total {total}(?!\d)") for name, total in totals.items()))

    def start(self, names=FOUR, game="Goat", rules=()):
        self.tap("New game", game)
        for seat, name in enumerate(names, 1):
            if seat > (3 if game == "Goat ’n’ Goat" else 4):
                self.tap("Add a player")
            self.type(f"Player {seat}", name)
        if rules:
            self.tap("House rules", *rules)
        self.tap("Start")
        self.sees(f"{names[0]}, total 0")

    def enter(self, queen, jack, *hearts):
        self.tap(*round_the_table(queen, jack, *hearts))

    def save(self):
        self.tap("Save round")
        expect(self.button("Save round").and_(self.page.locator(":not([aria-disabled=true])"))).to_have_count(0)

    def play(self, queen, jack, *hearts):
        self.enter(queen, jack, *hearts)
        self.save()

    def share(self):
        """Show this table on a tablet, and return the link."""
        self.tap("Menu", "Show on a tablet")
        return self.watch_link()

    def start_group(self, name="Thursday Goats", *offer):
        """Returns its link. `offer` answers the offer to bring matches in."""
        self.tap("Menu", "Start a group")
        self.type("Group name", name)
        self.tap("Start", *offer)
        return self.watch_link("The group’s link: ")

    def join(self, link, who=None):
        self.open(link).tap("Join", f"I am {who}" if who else "Just watching")
        self.button("Group").wait_for(state="attached")
        return self

    def watch_link(self, label="Watch link: "):
        said = self.said(starting(label)).first
        return re.search(r"http\S+", said.get_attribute("aria-label") or said.text_content())[0]

    def is_whole(self):
        """Where a widget fails, Flutter paints a grey slab and Flet a red one, and no label need say so."""
        picture = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        colours = picture.resize((90, 90), Image.Resampling.NEAREST).getcolors(8100)

        def is_slab(colour):
            return colour == FLET_RED or (all(178 < part < 200 for part in colour) and max(colour) - min(colour) < 6)

        return sum(count for count, colour in colours if is_slab(colour)) < 80

    def outside_requests(self):
        here = urlsplit(self.page.url).netloc
        return [url for url in self.requests if url.startswith("http") and urlsplit(url).netloc != here]


def hearts(count):
    return "1 heart" if count == 1 else f"{count} hearts"


def round_the_table(queen, jack, *counts):
    """The taps for everyone's hearts, from the highlighted player on, and then for the two cards."""
    cards = (("Queen of spades", queen), ("Jack of diamonds", jack))
    return [*map(hearts, counts), *(f"{card} {'to ' + who if who else 'set aside'}" for card, who in cards)]


def starting(words):
    return re.compile(f"^{re.escape(words)}")
