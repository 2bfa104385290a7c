"""Making Chromium do to a page what phones are documented to do."""

import io

from PIL import Image

WEBGL = ("--enable-unsafe-swiftshader", "--use-angle=swiftshader")

# A hidden page loses its wake lock, and is refused another. With `needsTap`, so is one that has not just been tapped.
BACKGROUND = """{
    window.phone = { hidden: false, needsTap: false, tapped: false, locks: new Set(), contexts: new Set() };
    Object.defineProperty(document, "hidden", { get: () => phone.hidden });
    Object.defineProperty(document, "visibilityState", { get: () => (phone.hidden ? "hidden" : "visible") });
    addEventListener("pointerup", () => (phone.tapped = true), true);
    const request = async () => {
        if (phone.hidden || (phone.needsTap && !phone.tapped)) throw new DOMException("", "NotAllowedError");
        const lock = new EventTarget();
        lock.release = async () => { phone.locks.delete(lock); lock.dispatchEvent(new Event("release")); };
        phone.locks.add(lock);
        return lock;
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
    phone.hide = (hidden) => {
        Object.assign(phone, { hidden, tapped: false });
        if (hidden) phone.locks.forEach((lock) => lock.release());
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    };
    for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
        const get = prototype.getContext;
        prototype.getContext = function (kind, ...rest) {
            const context = get.call(this, kind, ...rest);
            if (context && kind.startsWith("webgl")) phone.contexts.add(context);
            return context;
        };
    }
}"""

# While the app loads, frames are so far apart that all of Python's first messages fall between two.
SLOW_TO_DRAW = """{
    const request = requestAnimationFrame.bind(window);
    window.requestAnimationFrame = (draw) =>
        document.getElementById("loading") ? setTimeout(() => request(draw), 700) : request(draw);
}"""

# The page then runs Flutter's JavaScript build, as in Safari and in older Chromium.
WITHOUT_WASM_GC = "WebAssembly.validate = () => false;"

# Flutter then draws straight onto a canvas in the page, as it does in Safari.
AS_AN_IPHONE = """
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    delete AbortSignal.timeout;
"""

# A share sheet, a clipboard and downloads that do as `sheet.outcomes` say in turn. Each call is noted, with whether it
# came while a tap was being handled.
SHARE_SHEET = """{
    window.sheet = { outcomes: [], calls: [] };
    const note = async (way, name, text) => {
        const isInTap = ["click", "pointerup"].includes(window.event?.type) && window.event.isTrusted;
        const outcome = sheet.outcomes.shift();
        sheet.calls.push({ way, isInTap, name, text: await text });
        if (outcome === "left open") await new Promise(() => {});
        if (outcome) throw new DOMException("", outcome);
    };
    navigator.canShare = () => true;
    navigator.share = ({ files, text }) => note("share", files?.[0].name, text ?? files[0].text());
    Clipboard.prototype.writeText = (text) => note("copy", undefined, text);
    HTMLAnchorElement.prototype.click = function () { note("download", this.download); };
}"""

IPAD_AGENT = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.0 Safari/605.1.15"


def iphone_agent(version):
    return f"Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/{version} Mobile/15E148 Safari/604.1"


def hide(screen, hidden=True):
    screen.page.evaluate("hidden => phone.hide(hidden)", hidden)


def holds_wake_lock(screen, held=True):
    screen.page.wait_for_function("count => phone.locks.size === count", arg=int(held))


def freeze(screen):
    session = screen.page.context.new_cdp_session(screen.page)
    session.send("Page.setWebLifecycleState", {"state": "frozen"})
    screen.page.wait_for_timeout(1000)
    session.send("Page.setWebLifecycleState", {"state": "active"})
    session.detach()


def lose_webgl(screen):
    lost = screen.page.evaluate(
        """() => [...phone.contexts].filter((context) => !context.isContextLost() && context.canvas.width > 1)
        .map((context) => context.getExtension("WEBGL_lose_context").loseContext()).length"""
    )
    assert lost, "The page was not drawing with WebGL"
    screen.page.wait_for_timeout(300)


def picture(screen):
    return Image.open(io.BytesIO(screen.page.screenshot())).convert("RGB")


def is_drawn(screen, unlike=None):
    """The accessibility tree carries on over a blank or a stuck canvas, so only a picture can tell."""
    for _ in range(40):
        now = picture(screen)
        if len(now.getcolors(2**24)) > 300 and now != unlike:
            return True
        screen.page.wait_for_timeout(250)
    return False


def limit_storage(screen, size):
    """Give the page's origin this many bytes, for as long as the returned session is attached."""
    session = screen.page.context.new_cdp_session(screen.page)
    origin = screen.page.evaluate("location.origin")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": size})
    return session


def fail_storage(screen, name, *, until):
    """Make writes to IndexedDB fail, until it is `"reopened"`, `"mended"` by the test, or the page is `"reloaded"`."""
    screen.page.evaluate(
        """([name, until]) => {
        const [put, open] = [IDBObjectStore.prototype.put, IDBFactory.prototype.open];
        window.mendStorage = () => { [IDBObjectStore.prototype.put, IDBFactory.prototype.open] = [put, open]; };
        let puts = 0;  // The token and one block go through, so that a save is left half made.
        IDBObjectStore.prototype.put = function (...given) {
            if (puts++ > 1) throw new DOMException("", name);
            return put.apply(this, given);
        };
        if (until === "reopened") IDBFactory.prototype.open = function (...given) {
            mendStorage();
            return open.apply(this, given);
        };
        }""",
        [name, until],
    )
