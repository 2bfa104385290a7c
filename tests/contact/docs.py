"""`make screenshots` redraws the pictures of the README and the docs, from scenes of the contact sheet."""

from tests.contact.camera import ROOT, devices, lay_out, shoot
from tests.contact.scenes import SCENES
from tests.support.screen import PHONE, TABLET

PICTURES = {
    "table": [("entry-goat", PHONE, "dark"), ("board-goat", TABLET, "dark")],
    "flat": [("flat-hearts", TABLET, "dark")],
    "phones": [(scene, PHONE, "light") for scene in ("entry-mountains", "sheet-goat", "result", "league")],
}

if __name__ == "__main__":
    with devices() as device:
        screens = {size: device(size) for size in (PHONE, TABLET)}
        for name, shots in PICTURES.items():
            pictures = [shoot(screens[size], SCENES[scene], [theme])[0] for scene, size, theme in shots]
            lay_out(pictures, ROOT / "docs" / "screens" / f"{name}.png", len(pictures))
