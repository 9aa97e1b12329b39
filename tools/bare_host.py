"""The least helpful web host that the site must work on, for the tests and the benchmark."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import urlsplit

from logreg.hosting import Server

SUB_PATH = "/courses/stats%20101/"
OLDEST_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "application/x-javascript",
    ".txt": "text/plain",
    ".csv": "text/plain",
    ".png": "image/png",
    ".bin": "application/octet-stream",
}


class BareHandler(SimpleHTTPRequestHandler):
    """Compresses nothing, sends no special header, and refuses a file whose ending it does not know."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    types = OLDEST_TYPES

    def do_GET(self) -> None:
        address = urlsplit(self.path).path
        path = Path(self.translate_path(address.removeprefix(SUB_PATH) or "index.html"))
        if address.startswith(SUB_PATH) and path.suffix in self.types and path.is_file():
            self.deliver(path, path.read_bytes())
        else:
            self.send_error(404)

    def deliver(self, path: Path, body: bytes) -> None:
        """Send a file. Subclasses count, slow or break it."""
        self.announce(path, len(body))
        self.wfile.write(body)

    def announce(self, path: Path, size: int, encoding: str | None = None) -> None:
        self.send_response(200)
        self.send_header("Content-Type", self.types[path.suffix])
        self.send_header("Content-Length", str(size))
        if encoding:
            self.send_header("Content-Encoding", encoding)
        self.end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # A page may close in the middle of a download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def bare_host(folder: Path, handler: type[BareHandler] = BareHandler) -> Iterator[str]:
    """Serve `folder` on loopback under a sub-path, and yield its address."""
    with Server(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.port}{SUB_PATH}"
        finally:
            server.shutdown()
