"""A plain static host on loopback, which serves a site from the subfolder /goat/."""

import gzip
import io
import tempfile
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from scorekeeper.hosts.site import build
from tests.support.release import check_out_release, released_file
from tests.support.seed import scorekeeper


def build_released_site(folder):
    """The site as the first release built it."""
    with tempfile.TemporaryDirectory() as checkout:
        scorekeeper("build-site", folder, cwd=check_out_release(checkout))
    assert list(folder.glob("client/*/python-worker.js")), "This is not the release's site"


def store_scores(page, host, image, path="/goat/", release=None):
    """Give a browser this database, as the site at `path` would have left it: today's, or an earlier release's."""
    page.goto(f"{host.address}manifest.json")
    if release:
        script = released_file(release, "scorekeeper/hosts/site/vault.js").replace("export class", "class")
        page.add_script_tag(content=script.replace("Vault", "BlockStore"))
    else:
        page.add_script_tag(path=build.HERE / "block_store.js")
    host.given["/image"] = bytes(image)
    page.evaluate(
        """async (path) => {
        const store = new BlockStore(`goat ${path}`);
        const image = new Uint8Array(await (await fetch("/image")).arrayBuffer());
        const numbers = [...Array(Math.ceil(image.length / BLOCK)).keys()];
        await store.load();
        await (store.save.length === 1 ? store.save(image) : store.save(numbers.length, numbers, image)); }""",
        path,
    )


class StaticHost:
    def __init__(self, folder):
        self.folder = folder
        self.unknown_types = ()
        """Endings that are served as plain bytes, as nginx serves some."""
        self.broken = set()
        """Names of files whose download fails."""
        self.given = {}
        """Bytes that a test hands to its page, by path."""
        self.served = []
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def guess_type(self, path):
                return "application/octet-stream" if path.endswith(host.unknown_types) else super().guess_type(path)

            def translate_path(self, path):
                self.directory = str(host.folder)
                host.served.append(path)
                return super().translate_path(path.removeprefix("/goat") if path.startswith("/goat/") else "/nowhere")

            def end_headers(self):
                self.send_header("Cache-Control", "no-store")  # What works offline must not lean on the HTTP cache.
                super().end_headers()

            def send_head(self):
                if self.path in host.given:
                    self.send_response(200)
                    self.end_headers()
                    return io.BytesIO(host.given[self.path])
                if self.path.rpartition("/")[2] in host.broken:
                    return self.send_error(503)
                del self.headers["If-Modified-Since"]
                return super().send_head()

            def handle(self):
                with suppress(ConnectionError):  # A page was closed in mid-download.
                    super().handle()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/goat/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def first_screen_size(self):
        """The gzipped size of what has been asked for."""
        names = {path.removeprefix("/goat/").split("?")[0] or "index.html" for path in self.served}
        return sum(len(gzip.compress((self.folder / name).read_bytes(), 6)) for name in names)

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
