"""The static site, served from a subfolder. Journeys are long, because each start of Python in a browser is slow."""

import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorekeeper.hosts.site.build import ENTRY, build_site
from scorekeeper.store.migrations import VERSION
from tests.browser.games_journey import all_three_games
from tests.browser.group_journey import choose_file, download, scores_in_and_out
from tests.formats.support import SAMPLES
from tests.support import phone as platform
from tests.support.chromium import SHORT_LIVED, launch_options
from tests.support.screen import Screen, context_options
from tests.support.seed import goat, image_of, stored
from tests.support.static import StaticHost, build_released_site, store_scores
from tests.support.table import R

ROUND = ("Queen of spades to Ann", "4 hearts", "6 hearts", "3 hearts", "Jack of diamonds to Cy")
WASM_BUILD = {"main.dart.wasm", "skwasm.wasm"}
# Prints what the screens are told of the device, each time that they are told anything.
TELLTALE = f"""
import json
import scorekeeper.hosts.pages

def attach(page, end, host, attach=scorekeeper.hosts.pages.attach_end):
    def tell(news):
        facts = [host.install.is_ios, host.install.is_installed, *map(host.install.lacks, ["Ann 田中", "Zoë محمد"])]
        print("told", json.dumps(facts))

    end.listen(tell)
    attach(page, end, host)

scorekeeper.hosts.pages.attach_end = attach
{ENTRY}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_site(folder, "/goat/", print, TELLTALE)
    return folder


@pytest.fixture
def host(site):
    running = StaticHost(site)
    yield running
    running.stop()


@pytest.fixture
def launch(playwright, tmp_path):
    """Starts the one phone's browser. Closing it ends the page with no warning, as eviction does."""

    @contextmanager
    def browser(script="", **options):
        with playwright.chromium.launch_persistent_context(
            tmp_path / "profile",
            **launch_options(playwright, SHORT_LIVED, *platform.WEBGL),
            **context_options(reduced_motion="reduce", **options),
        ) as context:
            context.add_init_script(platform.BACKGROUND + script)
            screen = Screen(context.new_page())
            yield screen
            assert screen.crashes + screen.outside_requests() == []

    return browser


def offered(screen, label):
    return screen.page.locator("#loading").get_by_role("button", name=label)


def take(screen, offer):
    with screen.page.expect_navigation():
        offered(screen, offer).click()


def flutter_kept(screen):
    """The large files of Flutter's builds that the offline copy has."""
    names = screen.page.evaluate("""async () => {
        const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
        return (await Promise.all(opened.map((cache) => cache.keys()))).flat().map(({ url }) => url.split("/").pop());
    }""")
    return {name for name in names if re.fullmatch(r"main\.dart\.\w+|(canvaskit|skwasm)\w*\.wasm", name)}


def damage(screen, ending):
    """Overwrite the middle of what the browser has cached under an address with this ending."""
    damaged = screen.page.evaluate(
        """async (ending) => {
        for (const cache of await Promise.all((await caches.keys()).map((name) => caches.open(name)))) {
            for (const request of (await cache.keys()).filter(({ url }) => url.endsWith(ending))) {
                const answer = await cache.match(request), bytes = new Uint8Array(await answer.arrayBuffer());
                await cache.put(request, new Response(bytes.fill(40, bytes.length / 4, bytes.length / 2), answer));
                return true;
            }
        } }""",
        ending,
    )
    assert damaged, ending


def test_a_match_survives_all_that_a_phone_does_to_a_page_and_is_finished_offline(launch, host):
    host.unknown_types = (".mjs", ".wasm")
    with launch() as phone:
        phone.open(host.address).sees("Ready offline")
        assert 5e6 < host.first_screen_size() <= 14.7e6
        assert flutter_kept(phone) == WASM_BUILD
        phone.start(["Ann", "محمد", "Cy", "Di"])
        platform.holds_wake_lock(phone)
        phone.tap(*ROUND[:2])
        phone.sees("Ann, total 0, this round 17")

        platform.hide(phone)
        platform.holds_wake_lock(phone, False)
        platform.freeze(phone)
        platform.lose_webgl(phone)
        platform.hide(phone, False)
        platform.holds_wake_lock(phone)
        before = platform.picture(phone)
        phone.tap(*ROUND[2:])
        phone.sees("Cy, total 0, this round -7")
        assert platform.is_drawn(phone, unlike=before)

        platform.fail_storage(phone, "QuotaExceededError", until="mended")
        phone.tap("Save round")
        phone.sees("Not saved: this browser’s storage is full", "Ann, total 0, this round 17")
        phone.page.evaluate("mendStorage()")
        platform.fail_storage(phone, "UnknownError", until="reopened")
        phone.tap("Save round")
        phone.sees("Ann, total 17")

        phone.tap(*ROUND)
        phone.sees("Cy, total -7, this round -7")
        platform.fail_storage(phone, "UnknownError", until="reloaded")
        phone.tap("Save round")
        take(phone, "Carry on")
        phone.wake().sees("Ann, total 17, this round 17")
        phone.tap("Save round")
        phone.sees("Ann, total 34")
        phone.tap(ROUND[0])
        phone.sees("Ann, total 34, this round 13")
    host.stop()

    with launch(platform.SLOW_TO_DRAW, offline=True) as phone:
        fonts = []
        phone.page.on("response", lambda answer: "Arabic" in answer.url and fonts.append(answer.status))
        phone.page.goto(host.address)
        expect(phone.page.locator("#standings li").first).to_have_text("Ann 34")
        phone.wake().sees("Ann, total 34, this round 13")
        phone.tap(*ROUND[1:], "Save round")
        phone.sees_totals(Ann=51, محمد=18, Cy=-21, Di=0)
        assert phone.page.url.endswith("#/table/1") and fonts[0] == 200
        phone.page.go_back()
        phone.sees("Resume Goat")


@pytest.mark.long
def test_the_first_release_upgrades_in_mid_round_and_never_by_halves(launch, host, site, tmp_path):
    def check_for_update():
        return phone.page.evaluate("""async () => {
            const registration = await navigator.serviceWorker.getRegistration();
            await registration.update();
            const arriving = registration.installing;
            while (arriving?.state === "installing") await new Promise(done => setTimeout(done, 100));
            return Boolean(registration.waiting); }""")

    host.folder = tmp_path / "released"
    build_released_site(host.folder)
    with launch() as phone:
        phone.open(host.address).sees("Ready offline")
        old = phone.page.evaluate("goat.client")
        phone.tap("New game")
        for seat, name in enumerate(["Ann", "Ben", "Cy", "Di"], 1):
            phone.type(f"Player {seat}", name)
        phone.tap("Start", *ROUND, "Save round")
        phone.sees("Ann, total 17")
        phone.tap(ROUND[0])
        phone.sees("Ann, total 17, this round 13")

        host.folder = shutil.copytree(site, tmp_path / "site")
        (pack,) = host.folder.glob("client/*/app.pack")
        whole = pack.read_bytes()
        pack.write_bytes(whole[:1000])
        assert not check_for_update()
        pack.write_bytes(whole)
        assert check_for_update()
        phone.lacks("Update now")

    with launch() as phone:
        phone.open(host.address).sees("Ann, total 17, this round 13")
        assert not any(old in url for url in phone.requests)
        phone.tap(*ROUND[1:], "Save round")
        phone.sees_totals(Ann=34, Ben=12, Cy=-14, Di=0)
        # It starts on the build that it had, which needs no connection, and then swaps that for the better one.
        assert phone.page.evaluate("goat.build") == "js"
        phone.page.wait_for_function("offline.ready")
        assert flutter_kept(phone) == WASM_BUILD

        current = phone.page.evaluate("goat.client")
        build_site(host.folder, "/goat/", print, f"{ENTRY}# A new version\n")
        assert check_for_update()
        phone.lacks("Update now")
        phone.go("/")
        with phone.page.expect_navigation():
            phone.tap("Update now")
        phone.wake().go("/table/1")
        phone.sees("Ann, total 34")
        assert phone.page.evaluate("goat.client") != current and phone.page.evaluate("goat.build") == "wasm"


@pytest.mark.long
def test_damaged_caches_cost_only_time_a_missing_font_is_known_and_a_second_tab_takes_over(launch, host):
    installed = 'Object.defineProperty(navigator, "standalone", { value: true }); delete AbortSignal.timeout;'
    with launch(installed, user_agent=platform.iphone_agent(16.4)) as first:
        told = []
        first.page.on("console", lambda line: line.text.startswith("told ") and told.append(json.loads(line.text[5:])))
        first.open(host.address).sees("Ready offline")
        assert told[-1] == [True, True, False, False]
        assert host.first_screen_size() <= 14.7e6
        assert flutter_kept(first) == {"main.dart.js", "canvaskit.wasm"}
        host.broken = {font.name for font in host.folder.glob("fonts/*CJK*")}
        first.tap("New game")
        for seat, name in ((1, "Ann"), (3, "Cy"), (4, "Di")):
            first.type(f"Player {seat}", name)
        with first.page.expect_console_message(lambda line: line.text == "told [true, true, true, false]"):
            first.type("Player 2", "田")
        first.page.wait_for_timeout(1000)  # Time for the screen to be drawn with stand-ins.
        first.page.keyboard.insert_text("中")
        expect(first.page.get_by_role("textbox", name="Player 2")).to_have_value("田中")
        first.tap("Start", *ROUND, "Save round")
        first.sees("Ann, total 17")

        # The bytecode's pack lists its files first.
        first.page.wait_for_function(
            """() => { caches.match(goat.url(goat.client + "bytecode")).then((kept) => kept?.text())
            .then((pack) => (window.hasKept = /asyncio.__pycache__/.test(pack) && /dataclass-/.test(pack)));
            return window.hasKept; }""",
            polling=1000,
        )
        for ending in ("/bytecode", "/index.html", "/app.pack"):
            damage(first, ending)
        first.page.evaluate(
            "Object.keys(localStorage).forEach(key => key.startsWith('goat') && (localStorage[key] = '{'))"
        )
        second = Screen(first.page.context.new_page())
        second.page.goto(host.address)
        take(second, "Use this tab")
        expect(first.page.get_by_text("Open in another tab")).to_be_visible()
        second.page.wait_for_function("!document.getElementById('loading')", timeout=60_000)
        second.wake().sees("Ann, total 17")
        second.tap("Enter for 田中")  # A screen reader needs no font, but the prompt is drawn.
        second.sees(re.compile(r"Player \d+’s hearts"))
        # Even if the lock failed and two tabs ran, the one that loaded earlier could not write.
        first.page.evaluate("new BlockStore(NAME).claim()")
        second.tap(ROUND[0])
        second.sees("now open in another tab")


@pytest.mark.long
def test_all_three_games_go_from_set_up_to_their_result(device, host):
    all_three_games(device(host.address))


@pytest.mark.parametrize("name", ["python.js", "pyodide.asm.wasm", "app.pack"])
def test_a_failed_download_of_python_offers_another_try(device, host, name):
    host.broken = {name}
    phone = device()
    phone.page.goto(host.address)
    expect(phone.page.get_by_text("The app did not load")).to_be_visible()
    expect(offered(phone, "Try again")).to_be_visible()


def test_a_browser_too_old_for_python_is_told_the_version_needed(device, host):
    for phone in (device(user_agent=platform.iphone_agent(16.3)), lacking := device()):
        if phone is lacking:
            phone.page.add_init_script("delete window.DecompressionStream")
        phone.page.goto(host.address)
        expect(phone.page.get_by_text("The app needs Safari 16.4")).to_be_visible()
    assert not any("client/" in path for path in host.served)


@pytest.mark.long
def test_a_japanese_phone_fetches_only_its_own_language_and_has_it_offline(launch, host):
    with launch(locale="ja-JP") as phone:
        host.broken = {font.name for font in host.folder.glob("fonts/*CJK*")}
        phone.open(host.address)
        for _ in range(200):
            if any("NotoSansCJK" in path for path in host.served):
                break
            phone.lacks("オフライン利用可")
            phone.page.wait_for_timeout(500)
        phone.page.wait_for_timeout(1000)
        phone.lacks("オフライン利用可")
        assert {path.split("/")[-2] for path in host.served if "/languages/" in path} == {"ja"}
        host.served = [path for path in host.served if "NotoSansCJK" not in path]  # The first screen does not wait.
        assert host.first_screen_size() <= 14.7e6

        host.broken = set()
        phone.page.evaluate("dispatchEvent(new Event('online'))")
        phone.sees("オフライン利用可")
    host.stop()

    with launch(locale="ja-JP", offline=True) as phone:
        fonts = {}
        phone.page.on("response", lambda answer: fonts.update({answer.url.partition("/languages/")[2]: answer.status}))
        phone.page.goto(host.address)
        expect(phone.page.get_by_role("status")).to_have_text("読み込み中…")
        phone.wake().tap("メニュー", "言語")
        expect(phone.page.locator("html")).to_have_attribute("lang", "ja")
        assert fonts["ja/cjk.otf"] == 200 and not any("NotoSansCJK" in url for url in phone.requests)
        phone.page.keyboard.press("Escape")
        phone.go("/new")
        with phone.page.expect_response(lambda answer: "NotoSansCJK" in answer.url and answer.ok):
            phone.type("プレイヤー1", "佐藤 鈴木 髙橋")
        assert phone.page.evaluate("goat.fontsMissing.size") == 0
        phone.go("/")
        phone.tap("メニュー", "言語")
        with phone.page.expect_navigation():
            phone.tap("English")
        expect(phone.page.get_by_role("status")).to_have_text("Loading…")


def test_a_browser_too_old_is_told_so_in_its_language_or_else_in_english(device, host):
    phone = device(locale="fr-CA", user_agent=platform.iphone_agent(16.3))
    phone.page.goto(host.address)
    expect(phone.page.get_by_text("L’appli demande au moins Safari 16.4")).to_be_visible()
    expect(phone.page.locator("html")).to_have_attribute("lang", "fr")
    host.broken = {"page.js"}
    phone.page.reload()
    expect(phone.page.get_by_text("The app needs Safari 16.4")).to_be_visible()


@pytest.mark.long
def test_scores_go_in_and_out_on_the_static_site(device, host, tmp_path):
    scores_in_and_out(device(host.address), lambda: device(host.address), tmp_path)


@pytest.mark.long
def test_the_readers_are_loaded_only_for_a_file_and_work_offline(launch, host, tmp_path):
    with launch() as phone:
        fetched = []
        phone.page.on("request", lambda request: fetched.append(request.url))
        phone.open(host.address).sees("Ready offline")
        assert any(url.endswith("app.pack") for url in fetched)
        assert not any(url.endswith("readers.pack") for url in fetched)
    address = host.address
    host.stop()
    with launch(locale="en-US") as phone:
        phone.open(address).go("/data")
        for name in ("excel_97.xls", "libreoffice.ods"):
            choose_file(phone, SAMPLES / name)
            phone.sees("Totals: Ivy 17, Joe 19, Kit 6, Lou -10")
            phone.tap("Back")
        (tmp_path / "dated.csv").write_text("Date,Ann,Ben,Cy,Di\n01/02/2024,17,6,-7,0\n")
        choose_file(phone, tmp_path / "dated.csv")
        phone.sees("In play · 2 Jan 2024")
        phone.tap("Import 1 match", "Undo this import")
        phone.sees("back as it was")
        (tmp_path / "long.csv").write_text("Round,Ann,Ben,Cy,Di\n" + "1,17,6,-7,0\n" * 19_000)
        choose_file(phone, tmp_path / "long.csv")
        phone.sees("Reading the file")
        phone.tap("Cancel")
        phone.sees("Choose a file")


def won(day):
    return goat((100, 9, 1, 20)) | {"started_at": f"{day}T19:00:00+00:00", "played_at": f"{day}T20:00:00+00:00"}


@pytest.mark.long
def test_full_storage_opens_to_read_says_why_and_offers_the_backup(launch, host, tmp_path):
    with launch() as phone:
        store_scores(phone.page, host, image_of(won("2025-01-15"), goat(R)))
    with launch(timezone_id="Europe/Berlin") as phone:
        phone.page.goto(f"{host.address}manifest.json")
        quota = platform.limit_storage(phone, 1)
        phone.open(host.address).sees("Nothing can be saved: this browser’s storage is full")
        assert len(json.loads(download(phone, "Back up", tmp_path / "home.json").read_bytes())["matches"]) == 2
        phone.tap("Resume Goat")
        phone.sees("Ann, total 17")
        phone.tap(ROUND[0])
        phone.sees("Not saved")
        assert len(json.loads(download(phone, "Back up", tmp_path / "table.json").read_bytes())["matches"]) == 2

        quota.detach()
        phone.tap("Dismiss", *ROUND, "Save round")
        phone.sees("Ann, total 34")
        phone.go("/")
        phone.sees("Resume Goat")
        phone.lacks("Nothing can be saved")


@pytest.mark.long
@pytest.mark.parametrize(("release", "version"), [("1.0", 1), ("1.1", 2)], ids=["v1", "v2"])
def test_what_a_release_stored_opens_whole_when_full_and_is_stored_migrated_when_not(
    launch, host, tmp_path, release, version
):
    def stored_version():
        return phone.page.evaluate("new BlockStore('goat /goat/').load().then(({ image }) => image[63])")

    folder = shutil.copytree(Path(__file__).parents[1] / f"data/v{version}", tmp_path / "data")
    image = bytearray((folder / "scores.sqlite3").read_bytes())
    image[18:20] = 1, 1  # A browser's has no write-ahead log.
    with launch() as phone:
        store_scores(phone.page, host, image, "/goat/", release)
    with launch() as phone:
        phone.page.goto(f"{host.address}manifest.json")
        quota = platform.limit_storage(phone, 1)
        phone.open(host.address).sees("Nothing can be saved: this browser’s storage is full")
        assert json.loads(download(phone, "Back up", tmp_path / "full.json").read_bytes())["matches"] == stored(folder)
        phone.reach(phone.button(re.compile("^Resume")).first).click()
        phone.sees(", total ")
        assert stored_version() == version

        quota.detach()
        phone.open(f"{host.address}?again#/").sees("Resume")
        phone.lacks("Nothing can be saved")
        assert stored_version() == VERSION


@pytest.mark.long
def test_an_iphone_finds_scores_from_another_path_shows_their_times_and_shares_a_backup(launch, host):
    def shares(count):
        phone.page.wait_for_function("count => sheet.calls.length === count", arg=count)
        return phone.page.evaluate("sheet.calls.at(-1)")

    with launch(platform.SHARE_SHEET, user_agent=platform.iphone_agent(17.0), timezone_id="Europe/Berlin") as phone:
        store_scores(phone.page, host, image_of(won("2025-01-15"), won("2025-07-15")), "/old/")
        phone.page.evaluate("new BlockStore('goat /goat/').claim()")  # All that a release leaves on finding nothing.
        phone.page.goto(host.address)
        phone.tap("Open the scores of /old/")
        phone.wake().sees("Cy wins", "not backed up")
        assert phone.page.evaluate("navigator.locks.query().then(({ held }) => held[0].name)") == "goat /old/"

        phone.page.evaluate("sheet.outcomes = ['AbortError']")
        phone.tap("Back up", "Save or send it")
        shares(1)
        phone.tap("Back up", "Cancel")
        phone.tap("Back up")
        expect(phone.button("Save or send it")).to_be_visible()
        phone.sees("not backed up")
        phone.tap("Save or send it")
        shared = shares(2)
        assert (
            shared["isInTap"] and shared["name"].endswith(".json") and len(json.loads(shared["text"])["matches"]) == 2
        )
        phone.lacks("not backed up")

        phone.tap("History")
        phone.sees("22:00")
        phone.tap("Earlier month")
        phone.sees("21:00")
        phone.go("/table/1")
        phone.tap("Share", "Share text")
        assert "1. Cy" in shares(3)["text"]
        phone.page.evaluate("navigator.canShare = () => false")
        phone.tap("Share text")
        assert shares(4)["way"] == "copy"
        phone.sees("Copied.")

        phone.page.evaluate("navigator.canShare = () => true; sheet.outcomes = ['left open']")
        phone.go("/data")
        phone.tap("Download as CSV", "Save or send it")
        assert shares(5)["name"].endswith(".csv")
        assert phone.page.evaluate("sheet.calls.every((call) => call.isInTap)")
        phone.tap("Back", "Play again", ROUND[0])
        phone.sees("this round 13")

        store_scores(phone.page, host, image_of(goat(R, players=["Eli", "Fay", "Gus", "Hal"])), "/goat/")
        phone.open(host.address).sees("Ann, total 0, this round 13")
        phone.go("/data")
        with phone.page.expect_navigation():
            phone.tap("Open the scores of /goat/")
        phone.wake().go("/history")
        phone.sees("Eli")


@pytest.mark.long
def test_another_clubs_scores_under_the_same_host_stay_apart(launch, host):
    with launch() as phone:
        store_scores(phone.page, host, image_of(won("2025-01-15")), "/other-club/")
        phone.page.evaluate("""localStorage["goat /goat/ store"] = '"goat /other-club/"'""")  # As 2.0 left it, unasked.
        phone.page.goto(host.address)
        expect(phone.page.get_by_role("dialog", name="Are these your scores?")).to_be_visible()
        expect(phone.page.locator("#standings li")).to_have_count(0)
        phone.tap("No, keep them apart")
        phone.wake().sees("New game")
        phone.lacks("Cy wins")
        phone.reload().go("/data")
        phone.sees("Open the scores of /other-club/")


# Pyodide makes its helpers that use wasm-gc from bytes in its scripts, and all else from downloads.
COUNT_HELPERS = """
self.helpers = 0;
const { compile, Module } = WebAssembly;
WebAssembly.compile = (bytes) => { helpers += 1; return compile(bytes); };
WebAssembly.Module = new Proxy(Module, { construct(target, [bytes]) {
    if (bytes.includes(0xfb) && bytes.length < 1000) helpers += 1;
    return new target(bytes);
} });
"""


@pytest.mark.parametrize(("touch_points", "uses_wasm_gc"), [(5, False), (0, True)], ids=["iPad", "Mac"])
def test_python_avoids_wasm_gc_on_an_ipad_which_calls_itself_a_mac(device, host, touch_points, uses_wasm_gc):
    tablet = device(user_agent=platform.IPAD_AGENT, service_workers="block")
    tablet.page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }})")
    (script,) = host.folder.glob("client/*/python.js")
    body = COUNT_HELPERS + script.read_text("utf-8")
    tablet.page.route("**/python.js", lambda route: route.fulfill(body=body, content_type="text/javascript"))
    tablet.open(host.address).sees("New game")
    assert (tablet.page.workers[0].evaluate("helpers") > 0) == uses_wasm_gc


def test_an_iphones_icon_opens_a_groups_link_only_if_it_is_made_on_the_join_page(device, host):
    def start_url():
        return phone.page.evaluate("""fetch(document.querySelector("link[rel=manifest]").href)
            .then((response) => response.json()).then((manifest) => manifest.start_url)""")

    host.broken = {"flutter.js", "python.js"}  # The page does this by itself, before the app has started.
    phone = device(user_agent=platform.iphone_agent(18.0))
    phone.page.goto(f"{host.address}#/group/abc")
    assert start_url() is None
    phone.page.evaluate("history.pushState(null, '', '#/history')")
    assert start_url() == "./"
