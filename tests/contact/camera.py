"""Taking pictures of the app on a server of its own, and laying them out."""

import io
import re
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageStat
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import sync_playwright

from scorekeeper.i18n.languages import FALLBACK, translator
from scorekeeper.ui.shell.awake import TOLD
from tests.contact import seeded
from tests.contact.scenes import MOVING, THEN
from tests.support import phone
from tests.support.chromium import SHORT_LIVED, launch_options
from tests.support.screen import Screen, context_options
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
GAP = 14
# The accessibility tree does not say that a text was cut off, but the library that lays it out does.
NOTE_CUT_OFF = """() => {
    const { ParagraphBuilder: { prototype: builder }, Paragraph: { prototype: paragraph } } = flutterCanvasKit;
    const [{ addText, build }, { layout }] = [builder, paragraph];
    if (window.cutOff) return;
    window.cutOff = new Set();
    builder.addText = function (text) { this.said = (this.said ?? "") + text; return addText.call(this, text); };
    builder.build = function () { return Object.assign(build.call(this), { said: this.said }); };
    paragraph.layout = function (width) {
        layout.call(this, width);
        if (this.said) cutOff[this.didExceedMaxLines() ? "add" : "delete"](this.said);
    };
}"""


def new_screen(browser, size, language, **more):
    context = browser.new_context(**context_options(size, locale=language, **more))
    context.add_init_script(f"localStorage['flutter.{TOLD}'] = true")  # Or that advice covers a scoreboard.
    context.add_init_script(phone.WITHOUT_WASM_GC)  # Only the JavaScript build can be asked what it cut off.
    return Screen(context.new_page())


@contextmanager
def devices():
    """Gives a function that opens the app on a new device."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        seeded.fill(Path(folder) / "data")
        playwright = stack.enter_context(sync_playwright())  # From here on it holds this thread's event loop.
        server = Server(Path(folder) / "data")
        browser = playwright.chromium.launch(**launch_options(playwright, SHORT_LIVED))

        screens = []

        def device(size, language=FALLBACK, **more):
            screens.append(new_screen(browser, size, language, **more).open(server.link))
            screens[-1].page.evaluate(NOTE_CUT_OFF)
            return screens[-1]

        try:
            yield device
        finally:
            print(server.errors, end="")
            server.kill()
        if faults := [fault for screen in screens for fault in screen.crashes]:
            raise SystemExit("\n".join(faults))


def shoot(screen, steps, themes, language=FALLBACK):
    """A scene's picture in each theme."""
    cut = steps.index(THEN) if THEN in steps else len(steps)
    if steps[cut - 1] is MOVING:
        return [caught(screen, steps, cut, theme, language) for theme in themes]
    screen.page.keyboard.press("Escape")
    try:
        walk(screen, steps[:cut], language)
    except PlaywrightTimeout:  # The picture shows how far it got, and the other scenes are still drawn.
        screen.crashes.append(f"No way through {steps}")
    screen.page.mouse.move(0, 0)
    screen.page.wait_for_timeout(700)
    pictures = [picture(screen, theme) for theme in themes]
    if not screen.is_whole():
        screen.crashes.append(f"A widget failed to draw at {steps}")
    with suppress(PlaywrightTimeout):
        walk(screen, steps[cut + 1 :], language)
    return pictures


def cut_off(screen):
    """The texts that have ended in an ellipsis for want of room, since this was last asked."""
    screen.page.evaluate(NOTE_CUT_OFF)
    return screen.page.evaluate("() => { const found = [...cutOff]; cutOff.clear(); return found; }")


def caught(screen, steps, cut, theme, language):
    """Of the pictures taken in a few seconds, the one that is furthest from both the first and the last."""
    screen.page.emulate_media(color_scheme=theme)
    walk(screen, steps[: cut - 1], language)
    film, end = [], time.monotonic() + 5
    while time.monotonic() < end:
        film.append(phone.picture(screen))
    walk(screen, steps[cut + 1 :], language)
    ends = film[0], film[-1]
    return max(film, key=lambda one: min(sum(ImageStat.Stat(ImageChops.difference(one, it)).mean) for it in ends))


def walk(screen, steps, language=FALLBACK):
    words = translator(language)
    for step in steps:
        if callable(step):
            step(screen)
        elif step[0] == "/":
            screen.go(step)
            screen.page.wait_for_timeout(300)
            if not screen.page.url.endswith(f"#{step}"):  # It only closed a dialog, as Back does.
                screen.go(step)
        else:
            name = (words.pgettext(*step) if isinstance(step, tuple) else words.gettext(step)).format(name="Cy")
            screen.reach(screen.button(re.compile(f"^{re.escape(name)}($|\\s?[:：.])")).first).click()


def picture(screen, theme):
    """Once the screen has stopped changing."""
    screen.page.emulate_media(color_scheme=theme)
    before = None
    for _ in range(12):
        screen.page.wait_for_timeout(350)
        if (now := screen.page.screenshot()) == before:
            break
        before = now
    return Image.open(io.BytesIO(now)).convert("RGB")


def lay_out(pictures, path, columns, titles=()):
    """In rows of `columns`, under their titles if they have any."""
    rows = [pictures[at : at + columns] for at in range(0, len(pictures), columns)]
    head = 2 * GAP if titles else GAP
    height, names = max(one.height for one in pictures) + head, iter(titles)
    sheet = Image.new("RGB", (sum(one.width + GAP for one in rows[0]) + GAP, height * len(rows) + GAP), "#E8E6DF")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(15)
    for number, row in enumerate(rows):
        left = GAP
        for one in row:
            mask = Image.new("L", (one.width * 4, one.height * 4))
            ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 48, fill=255)
            sheet.paste(one, (left, number * height + head + (height - head - one.height) // 2), mask.reduce(4))
            pen.text((left, number * height + 8), next(names, ""), "black", font)
            left += one.width + GAP
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path)
