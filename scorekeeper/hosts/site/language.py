"""The device's language, inside the browser's Python worker. The page has found it, and fetched its catalogue."""

import json

import js

from scorekeeper.i18n.languages import FALLBACK, compiled
from scorekeeper.ui.host import DeviceLanguage


def page_language() -> DeviceLanguage:
    async def change(code: str | None) -> None:
        js.goat.tell(json.dumps({"language": code}))

    language, chosen = json.loads(js.goat.deviceLanguage)
    return DeviceLanguage(language if compiled(language) else FALLBACK, chosen, change)


page_speech = page_language
