"""A loopback proxy that can lose the Wi-Fi."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, target_port):
        self._target = ("127.0.0.1", target_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.received = 0
        self._is_cut = False
        self._pairs, self._dead = [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self._is_cut:
                    near.close()
                    continue
                far = socket.create_connection(self._target)
                self._pairs.append((near, far))
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, is_download):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    self.received += len(data) * is_download
                    sink.sendall(data)
        if source not in self._dead:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)

    def two_visits(self, screen, server):
        """The bytes downloaded by a first visit over plain http, and by the next."""
        screen.open(server.link_for(server.key, "table.test", self.port)).sees("New game")
        first, self.received = self.received, 0
        screen.reload().sees("New game")
        return first, self.received

    def cut(self, silently=False):
        """Drop every connection. Silently, neither end is told, as when a phone walks out of range."""
        self._is_cut = True
        for end in (end for pair in self._pairs for end in pair):
            self._dead.add(end)
            if not silently:
                with suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._is_cut = False

    def close(self):
        self.cut()
        for end in (self._listener, *(end for pair in self._pairs for end in pair)):
            end.close()
