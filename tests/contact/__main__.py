"""`make contact-sheet` draws every screen and state into screens/: at three sizes, light and dark, and in German and
Japanese. Arguments narrow that down to scenes that begin with a word, and to a width, a theme or a language:

    make contact-sheet ARGS="entry home-menu 360 dark de"

An argument such as `/table/1,Menu` is a scene of its own: an address, and buttons to tap.
"""

import sys
from itertools import product

from scorekeeper.words.languages import FALLBACK, LANGUAGES
from tests.contact.camera import ROOT, cut_off, devices, lay_out, shoot
from tests.contact.scenes import SCENES

SIZES = {"360": (360, 560), "810": (810, 1080), "1024": (1024, 768)}
OTHER_SIZES = {"320": (320, 560), "390": (390, 844), "640": (640, 320)}
THEMES = {FALLBACK: ["dark", "light"], "de": ["dark"], "ja": ["light"]}
"""Each language that is drawn unasked, and in which themes."""


def main(words):
    sizes = [size for name, size in (SIZES | OTHER_SIZES).items() if name in words] or SIZES.values()
    themes = [word for word in words if word in ("dark", "light")]
    languages = [word for word in words if word in LANGUAGES] or ([FALLBACK] if words else THEMES)
    scenes = {}
    for word in (word for word in words if word not in (*SIZES, *OTHER_SIZES, *themes, *LANGUAGES)):
        found = {name: steps for name, steps in SCENES.items() if name.startswith(word)}
        if not found and word[0] != "/":
            sys.exit(f"No scene begins with {word}. They are: {' '.join(SCENES)}")
        scenes |= found or {word: word.split(",")}
    with devices() as device:
        for size, language in product(sizes, languages):
            screen, pictures, shown = device(size, language), {}, themes or THEMES.get(language, ["dark"])
            for name, steps in (scenes or SCENES).items():
                titles = (f"{name} ({theme})" for theme in shown)
                pictures |= zip(titles, shoot(screen, steps, shown, language), strict=True)
                for words in cut_off(screen):
                    print(f"Cut off in {name}, {size[0]}, {language}: {words}", flush=True)
            screen.page.context.close()
            write(pictures, size, language)


def write(pictures, size, language):
    columns, rows = (5, 2) if size[0] < 500 else (3, 1) if size[0] < size[1] else (2, 2)
    stem, titles = f"{language}-{size[0]}x{size[1]}", list(pictures)
    for old in (ROOT / "screens").glob(f"{stem}-*.png"):
        old.unlink()
    for page, at in enumerate(range(0, len(titles), columns * rows), 1):
        these, path = titles[at : at + columns * rows], ROOT / "screens" / f"{stem}-{page:02}.png"
        lay_out([pictures[title] for title in these], path, columns, these)
        print(path, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
