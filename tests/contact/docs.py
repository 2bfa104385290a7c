"""`make screenshots` redraws the pictures of the README and the docs, from scenes of the contact sheet."""

from contextlib import closing

from scorekeeper.i18n.languages import FALLBACK
from tests.contact.camera import ROOT, devices, lay_out, picture, shoot
from tests.contact.scenes import SCENES
from tests.contact.site import tour
from tests.support.screen import PHONE, TABLET

PICTURES = {
    "table": [("entry-goat", PHONE, "dark"), ("board-goat", TABLET, "dark")],
    "flat": [("flat-hearts", TABLET, "dark")],
    "phones": [(scene, PHONE, "light") for scene in ("entry-mountains", "sheet-goat", "result", "league")],
    "how_to_play": [(f"help-mountains-{card}", PHONE, "light") for card in (3, 4, 5)],
    "changes": [("changes", PHONE, "light")],
}
GROUP = ("group-home", "group-watch", "group-pile")


def keep(name, pictures):
    lay_out(pictures, ROOT / "docs" / "screens" / f"{name}.png", len(pictures))


def on_a_server():
    with devices() as device:
        screens = {size: device(size) for size in (PHONE, TABLET)}
        for name, shots in PICTURES.items():
            keep(name, [shoot(screens[size], SCENES[scene], [theme])[0] for scene, size, theme in shots])


def in_a_group():
    with closing(tour(FALLBACK)) as scenes:
        wanted = (picture(screen, "dark") for name, screen in scenes if name in GROUP)
        keep("group", [next(wanted) for _ in GROUP])


if __name__ == "__main__":
    on_a_server()
    in_a_group()
