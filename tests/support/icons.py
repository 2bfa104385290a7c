"""Draws the PNG icons in assets/ from goat.svg: `make icons`."""

from playwright.sync_api import sync_playwright

from scorekeeper.ui import theme
from tests.support.chromium import launch_options

# The goat keeps inside the circle that Android may crop an icon to.
PAGE = f"""<body style="margin:0;height:100vh;display:grid;place-items:center">
<div style="width:100vw;height:100vh;border-radius:%s;background:{theme.BADGE};display:grid;place-items:center">
<div style="width:62vw;height:62vw">{theme.svg("goat")}</div></div>"""
ICONS = {"icon.png": (1024, "0"), "splash.png": (768, "50%"), "icon-512.png": (512, "0"), "icon-192.png": (192, "0")}

if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options(playwright))
        for name, (size, corners) in ICONS.items():
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE % corners)
            page.screenshot(path=theme.assets_folder() / name, omit_background=True)
