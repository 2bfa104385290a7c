"""The static site, served from a subfolder."""

import shutil

import pytest
from playwright.sync_api import expect

from scorekeeper.hosts.site.build import ENTRY, build_site
from tests.browser.group_journey import scores_in_and_out
from tests.support.chromium import launch_options
from tests.support.screen import Screen, context_options, starting
from tests.support.seed import scorekeeper
from tests.support.static import StaticHost


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    scorekeeper("build-site", folder, "--base", "/goat/")
    return folder


@pytest.fixture
def host(site):
    running = StaticHost(site)
    yield running
    running.stop()


def test_a_match_begun_online_is_finished_offline_after_a_browser_restart(playwright, host, tmp_path):
    def browser(**more):
        return playwright.chromium.launch_persistent_context(
            tmp_path, **launch_options(playwright), **context_options(**more)
        )

    context = browser()
    phone = Screen(context.new_page()).open(host.address)
    phone.sees("Ready offline")
    assert 5e6 < host.first_screen_size() <= 15e6
    phone.start(["Ann", "محمد", "Cy", "Di"], rules=["Target: 50"])
    phone.play("Ann", "Cy", 13)
    phone.tap("Queen of spades to Ann", "Menu")
    phone.sees("House rules")
    phone.lacks("Invite")
    assert phone.outside_requests() == []
    context.close()
    host.stop()

    context = browser(offline=True)
    phone, fonts = Screen(context.new_page()), []
    phone.page.on("response", lambda answer: "Arabic" in answer.url and fonts.append(answer.status))
    phone.page.goto(host.address)
    expect(phone.page.locator("#standings li").first).to_have_text("Ann 26")
    phone.wake().tap(starting("Resume"))
    phone.sees("Ann, total 26, this round 13")
    phone.tap("Jack of diamonds to Cy", "13 hearts")
    phone.save()
    phone.reload().sees("Cy wins")
    assert (fonts[0], phone.crashes) == (200, [])
    context.close()


def test_a_failed_save_keeps_the_round_and_a_second_tab_takes_over_without_overwriting(device, host):
    """One journey for both, because each start of Python in a browser costs CI a quarter of a minute."""
    first = device(host.address)
    first.start()
    first.enter("Ann", "Cy", 4, 6, 3)
    first.sees("Di, total 0, this round 0")
    (worker,) = first.page.workers
    worker.evaluate(
        """() => { self.put = IDBObjectStore.prototype.put; let puts = 0;
        IDBObjectStore.prototype.put = function (...given) {
            if (puts++) throw new DOMException("", "QuotaExceededError");
            return put.apply(this, given); } }"""
    )
    first.tap("Save round")
    first.sees("Not saved: this browser would not store it (QuotaExceededError)", "Ann, total 0, this round 17")
    worker.evaluate("() => { IDBObjectStore.prototype.put = put }")
    first.save()

    second = Screen(first.page.context.new_page())
    second.page.goto(host.address)
    second.page.get_by_role("button", name="Use this tab").click()
    expect(first.page.get_by_text("Open in another tab")).to_be_visible()
    second.wake().tap(starting("Resume"))
    second.sees("Ann, total 17. 83 to go", "Round 2")
    # Even if the lock failed and two tabs ran, the one that loaded earlier could not write.
    first.page.evaluate("import(goat.url(goat.client + 'vault.js')).then(({Vault}) => new Vault(NAME).load())")
    second.tap("Queen of spades to Ann")
    second.sees("Not saved: the scores are now open in another tab")


def test_an_update_waits_for_the_match_to_end_is_never_half_taken_and_keeps_the_scores(device, host, site, tmp_path):
    def check_for_update():
        phone.page.evaluate("""async () => { await registration.update(); const arriving = registration.installing;
            while (arriving?.state === "installing") await new Promise(done => setTimeout(done, 100)); }""")

    phone = device(host.address)
    phone.sees("Ready offline")
    old = phone.page.evaluate("goat.client")
    phone.start()
    phone.play("Ann", "Cy", 4, 6, 3)
    host.folder = shutil.copytree(site, tmp_path / "site")
    build_site(host.folder, "/goat/", print, f"{ENTRY}# A new version\n")
    (app,) = host.folder.glob("client/*/app.zip")
    whole = app.read_bytes()
    app.write_bytes(whole[:1000])
    check_for_update()
    assert phone.page.evaluate("registration.waiting") is None
    app.write_bytes(whole)
    check_for_update()
    phone.tap("Menu", "End the match early")
    phone.lacks("Update now")
    phone.tap("End it as it stands")
    phone.requests.clear()
    with phone.page.expect_navigation():
        phone.tap("Update now")
    phone.wake().sees("Cy wins", "Ann, total 17")
    assert phone.page.evaluate("goat.client") != old
    assert not any(old in url for url in phone.requests)


def test_scores_go_in_and_out_on_the_static_site(device, host, tmp_path):
    scores_in_and_out(device(host.address), lambda: device(host.address), tmp_path)
