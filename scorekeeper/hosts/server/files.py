"""Serving the client: compressed once, and cached by browsers for good."""

import asyncio
import gzip
import mimetypes
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from scorekeeper.hosts.folders import cached
from scorekeeper.hosts.server.language import language_of
from scorekeeper.hosts.web import client
from scorekeeper.hosts.web.words import translated
from scorekeeper.i18n.languages import LANGUAGES
from scorekeeper.i18n.locale import _, speaking

_TYPES = {".js": "text/javascript", ".wasm": "application/wasm", ".json": "application/json"}
_PAGE = [Path(__file__).parent / name for name in ("join.js", "live.js")]
_FORM = Path(__file__).parent / "join_form.html"
_NEEDS = client.Needs(Safari=15, Chrome=96, Firefox=99, probe="WebAssembly.compileStreaming.name; class A { #a() {} }")


class ClientFiles:
    def __init__(self, keys_name: str) -> None:
        files = client.client_files()
        # The page's scripts count too, since a new folder is what makes an open page reload.
        self.folder = f"client/{client.fingerprint(files | {'': client.page_scripts(_PAGE).encode()})}/"
        forms = {language: translated(_FORM, language).replace("{{keys}}", keys_name) for language in LANGUAGES}
        self.pages = {code: client.app_page(self.folder, _PAGE, _NEEDS, code, more=forms[code]) for code in forms}
        versioned = {self.folder + name: content for name, content in files.items()}
        self._unversioned = client.root_files()
        self._files = versioned | client.font_files() | self._unversioned
        self._compressed: dict[str, asyncio.Task[bytes]] = {}

    def _compress(self, name: str) -> asyncio.Task[bytes]:
        """Compress a file, once. It is gzip rather than Brotli, which browsers do not accept over plain http."""

        def compress() -> bytes:
            data = client.read(self._files[name])
            if len(data) < 1_000_000:
                return gzip.compress(data)
            return cached(f"{client.fingerprint({'': data})}.gz", lambda: gzip.compress(data, 6))

        if name not in self._compressed:
            self._compressed[name] = asyncio.create_task(asyncio.to_thread(compress))
        return self._compressed[name]

    async def answer(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in self._files:
            with speaking(language_of(request)):
                return PlainTextResponse(_("There is no such page."), 404)
        lasting = "max-age=86400" if name in self._unversioned else "max-age=31536000, immutable"
        headers = {"Cache-Control": f"public, {lasting}", "Vary": "Accept-Encoding"}
        kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(await asyncio.to_thread(client.read, self._files[name]), 200, headers, kind)
        return Response(await asyncio.shield(self._compress(name)), 200, headers | {"Content-Encoding": "gzip"}, kind)
