"""The least helpful web host that the site must work on, for the tests and the benchmark."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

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


@contextmanager
def bare_host(
    folder: Path, types: Mapping[str, str] = OLDEST_TYPES, sent: list[tuple[str, int]] | None = None
) -> Iterator[str]:
    """Serve `folder` on loopback under a sub-path, and yield its address.

    Nothing is compressed, no special header is sent, and a file with an unknown ending is refused.
    The name and size of each file that is served are added to `sent`.
    """

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            address = urlsplit(self.path).path
            name = unquote(address.removeprefix(SUB_PATH)) or "index.html"
            path = folder / name
            if (
                not address.startswith(SUB_PATH)
                or ".." in name
                or path.suffix not in types
                or not path.is_file()
            ):
                self.send_error(404)
                return
            body = path.read_bytes()
            if sent is not None:
                sent.append((name, len(body)))
            self.send_response(200)
            self.send_header("Content-Type", types[path.suffix])
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def handle(self) -> None:
            with suppress(ConnectionError):  # A page may close in the middle of a download.
                super().handle()

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()
