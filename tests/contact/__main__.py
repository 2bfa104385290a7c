"""`make contact-sheet` draws every screen and state into screens/: at three sizes, light and dark, and in German and
Japanese. Arguments narrow that down to scenes that begin with a word, and to a width, a theme or a language:

    make contact-sheet ARGS="entry home-menu 360 dark de"

An argument such as `/table/1,Menu` is a scene of its own: an address, and buttons to tap. `site` draws only what
the static site adds: a group, and a tablet that follows a phone. Any text that is cut off is named as it is met.
"""

import sys
from itertools import product

from scorekeeper.i18n.languages import FALLBACK, LANGUAGES
from tests.contact.camera import ROOT, cut_off, devices, lay_out, picture, shoot
from tests.contact.scenes import SCENES
from tests.contact.site import tour

SIZES = {"360": (360, 560), "810": (810, 1080), "1024": (1024, 768)}
OTHER_SIZES = {"320": (320, 560), "390": (390, 844), "640": (640, 320)}
THEMES = {FALLBACK: ["dark", "light"], "de": ["dark"], "ja": ["light"]}
"""Each language that is drawn unasked, and in which themes."""


def main(words):
    sizes = [size for name, size in (SIZES | OTHER_SIZES).items() if name in words] or SIZES.values()
    themes = [word for word in words if word in ("dark", "light")]
    languages = [word for word in words if word in LANGUAGES] or ([FALLBACK] if words else THEMES)
    scenes = {}
    for word in (word for word in words if word not in (*SIZES, *OTHER_SIZES, *themes, *LANGUAGES, "site")):
        found = {name: steps for name, steps in SCENES.items() if name.startswith(word)}
        if not found and word[0] != "/":
            sys.exit(f"No scene begins with {word}. They are: {' '.join(SCENES)}")
        scenes |= found or {word: word.split(",")}
    looks = [(size, language, themes or THEMES.get(language, ["dark"])) for size, language in product(sizes, languages)]
    if scenes or "site" not in words:
        on_a_server(scenes or SCENES, looks)
    if not scenes and ("site" in words or not words):
        on_the_site(looks)


def on_a_server(scenes, looks):
    with devices() as device:
        for size, language, themes in looks:
            screen, sheet = device(size, language), Sheet("", size, language)
            for name, steps in scenes.items():
                sheet.add(name, themes, shoot(screen, steps, themes, language), cut_off(screen))
            screen.page.context.close()
            sheet.write()


def on_the_site(looks):
    """A phone is slow to start, so each language has one tour, whose screens are resized."""
    for language in dict.fromkeys(language for _, language, _ in looks):
        sheets = [(Sheet("site-", size, language), themes) for size, its, themes in looks if its == language]
        for name, screen in tour(language):
            for sheet, themes in sheets:
                screen.resize(sheet.size)
                screen.page.wait_for_timeout(900)
                sheet.add(name, themes, [picture(screen, theme) for theme in themes], cut_off(screen))
        for sheet, _ in sheets:
            sheet.write()


class Sheet:
    """The pictures of one size and language. Each page is written as soon as it is full."""

    def __init__(self, kind, size, language):
        self.size, self.stem, self.page, self.pictures = size, f"{kind}{language}-{size[0]}x{size[1]}", 1, {}
        self.columns, self.rows = (5, 2) if size[0] < 500 else (4, 2) if size[0] < size[1] else (3, 2)
        for old in (ROOT / "screens").glob(f"{self.stem}-*.png"):
            old.unlink()

    def add(self, name, themes, pictures, cut):
        for words in cut:
            print(f"Cut off in {name}, {self.stem}: {words}", flush=True)
        for theme, one in zip(themes, pictures, strict=True):
            self.pictures[f"{name} ({theme})"] = one
            if len(self.pictures) == self.columns * self.rows:
                self.write()

    def write(self):
        if self.pictures:
            path = ROOT / "screens" / f"{self.stem}-{self.page:02}.png"
            lay_out(list(self.pictures.values()), path, self.columns, list(self.pictures))
            self.page, self.pictures = self.page + 1, {}
            print(path, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
