"""Each device follows its own language until one is chosen on it."""

import asyncio
from dataclasses import fields, replace

import flet as ft

from scorekeeper.hosts.native import language_of
from scorekeeper.hosts.pages import attach_end
from scorekeeper.ui.host import DeviceLanguage
from tests.hosts.test_join import Visitor
from tests.support.screen import PHONE
from tests.support.seed import goat
from tests.support.wire import fetch


def test_one_table_mixes_languages_and_stores_none(room):
    english = room.sit(goat())
    room.host["device_language"] = DeviceLanguage("de")
    german = room.scorer()
    room.host["device_language"] = DeviceLanguage("ja")
    tablet = room.tablet()
    english.play("Ann", "Cy", 4, 6, 3)
    german.sees("Goat bis 100", "Runde 2").tap("Rückgängig")
    english.sees("Goat to 100", "Round 1").lacks("Runde")
    tablet.sees("Goat 100点まで · ラウンド1").lacks("Round", "Runde")


def test_the_owner_a_scorer_and_a_watcher_can_each_choose(room):
    chosen = []

    async def change(code):
        chosen.append(code)

    room.host["device_language"] = DeviceLanguage(change=change)
    room.seed(goat())
    room.owner().tap("Menu", "Language", "Deutsch")
    room.scorer().tap("Menu", "Language", "Français")
    room.tablet().tap("Language", "日本語")
    room.tablet(size=PHONE).tap("How to play", "Language").sees("needs a connection").tap("Automatic")
    assert chosen == ["de", "fr", "ja", None]


def test_a_native_build_follows_the_system_and_remembers_a_choice(room):
    async def start(page, end, host):
        attach_end(page, end, replace(host, device_language=await language_of(page)))

    starts = []
    room.show = lambda *given: starts.append(asyncio.create_task(start(*given)))
    phone = room.owner().sees("New game")  # Its system says nothing that can be read.
    locales = [{"language_code": code} for code in ("nl", "fr", "en")]
    unknown = dict.fromkeys(field.name for field in fields(ft.WebDeviceInfo))
    phone.wire.answers["get_device_info"] = unknown | {"browser_name": "chrome", "locales": locales}
    phone.reconnect(is_forgotten=True)
    phone.tap("Menu", "Langue", "Deutsch").sees("Neues Spiel").lacks("Nouve")
    assert phone.wire.page["locale_configuration"]["current_locale"]["language_code"] == "de"
    phone.reconnect(is_forgotten=True)
    phone.tap("Menü", "Sprache", "Automatisch").sees("Historique")


def test_the_servers_pages_follow_the_browser_until_a_language_is_chosen(server):
    visitor, french = Visitor(server), {"Accept-Language": "nl-BE, fr-BE;q=0.9, en;q=0.5"}
    assert '<html lang="en">' in visitor.visit(headers={"Accept-Language": "nl,;;,\xff"})
    assert '<html lang="fr">' in (page := visitor.visit(headers=french)) and "Rejoindre une table" in page
    assert "Einem Tisch beitreten" in visitor.visit("language?to=de", french)
    page = visitor.visit(headers=french)
    assert "Wird geladen" in page and "Keine Verbindung." in page and "Connexion" not in page
    assert "Chargement…" in visitor.visit("language?to=../de", french)
    assert "Aucune table" in fetch(f"{server.address}join", {"code": "NONE"}, **french)[2].decode()
    assert "Ce lien" in fetch(f"{server.address}join", {"key": server.key[::-1]}, **french)[2].decode()
    assert "Cette page" in fetch(f"{server.address}nowhere", **french)[2].decode()
