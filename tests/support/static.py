"""A plain static host on loopback, which serves a site from the subfolder /goat/."""

import gzip
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class StaticHost:
    def __init__(self, folder):
        self.folder = folder
        self.served = []
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(host.folder)
                host.served.append(path)
                return super().translate_path(path.removeprefix("/goat") if path.startswith("/goat/") else "/nowhere")

            def end_headers(self):
                self.send_header("Cache-Control", "no-store")  # What works offline must not lean on the HTTP cache.
                super().end_headers()

            def send_head(self):
                del self.headers["If-Modified-Since"]
                return super().send_head()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/goat/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def first_screen_size(self):
        """The gzipped size of what has been asked for, with the larger of the two CanvasKits: a browser needs one."""
        names = {path.removeprefix("/goat/").split("?")[0] or "index.html" for path in self.served}
        needed = (self.folder / name for name in names if "canvaskit/chromium/" not in name)
        return sum(len(gzip.compress(path.read_bytes(), 6)) for path in needed)

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
