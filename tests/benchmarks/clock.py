"""Timing inside the page: from a click, or from the navigation, to the frame after some words appear."""

from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support.chromium import launch_options
from tests.support.screen import Screen, context_options
from tests.support.server import Server

CLOCK = """
window.now = () => performance.timeOrigin + performance.now();
window.nodeSaying = (words, kind = "") => [...document.querySelectorAll("flt-semantics" + kind)].find(
    (node) => (node.ariaLabel ?? "").includes(words)
        || (!node.querySelector("flt-semantics") && node.textContent.includes(words)));
window.appears = (holds) => new Promise((done) => {
    const watcher = new MutationObserver(() => {
        if (holds()) { watcher.disconnect(); requestAnimationFrame(() => done(now())); } });
    watcher.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-label"] });
});
window.timed = async (act, words) => {
    if (nodeSaying(words)) throw new Error(`"${words}" is there already`);
    window.stages = {};
    const seen = appears(() => nodeSaying(words)), start = now();
    act();
    return [start, await seen];
};
"""
FROM_NAVIGATION = """
window.standingsPainted = appears(() => document.querySelector("#standings li"))
    .then((at) => at - performance.timeOrigin);
window.usable = appears(() => {
    document.querySelector("flt-semantics-placeholder")?.click();
    return !document.getElementById("loading") && nodeSaying("", "[role=button]");
}).then((at) => at - performance.timeOrigin);
"""
STAGES = """
window.stages = {};
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => data instanceof Uint8Array && (stages.patch ??= now()));
    }
};
const request = requestAnimationFrame;
window.requestAnimationFrame = (draw) => request((at) => { draw(at); if (stages.patch) stages.frame ??= now(); });
"""
"""On the static site: when Python's answer next arrives, and when Flutter has made its frame of that."""
SETTLE = 700
"""Milliseconds between taps, so that the last one's ripple has faded."""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options(playwright))


def clocked(browser, script=CLOCK, **options):
    context = browser.new_context(**context_options(**options))
    context.add_init_script(script)
    return Screen(context.new_page())


def tap(screen, button, words, rest=SETTLE):
    """When the button was clicked, and when the words were drawn."""
    screen.page.bring_to_front()
    screen.page.wait_for_timeout(rest)
    return screen.button(button).evaluate("(button, words) => timed(() => button.click(), words)", words)


def took(moments):
    return moments[1] - moments[0]


def serving(stack, folder, **options):
    server = Server(folder, **options)
    stack.callback(server.kill)
    return server


def against(measure, ours, floor, most, typical=median):
    ours, floor = typical(ours), typical(floor)
    return measure, f"{ours:,.0f} ms against {floor:,.0f} ms: {ours / floor:.2f} ×", f"{most} ×", ours / floor <= most
