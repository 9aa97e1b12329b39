"""Hosts for the site and its peers that count what they send, and can be as slow as a phone's connection."""

import gzip
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tools import ROOT, bytecode
from tools import cache as build_cache
from tools.bare_host import OLDEST_TYPES, BareHandler, bare_host
from tools.programs import pip

HERE = ROOT / "benchmarks"
CHUNK = 16_384


@dataclass
class Line:
    """A connection that all of a page's requests share."""

    bytes_a_second: float = float("inf")
    delay: float = 0  # seconds before each answer
    sent: list[tuple[float, int]] = field(
        default_factory=list
    )  # when each file began to be sent, and its size
    _free_at: float = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def carry(self, size: int) -> None:
        """Wait for as long as `size` bytes take, behind those that are already on their way."""
        with self._lock:
            # A short pause is the sender's own lateness, and is made up for.
            self._free_at = done = max(self._free_at, time.monotonic() - 0.005) + size / self.bytes_a_second
        time.sleep(max(0, done - time.monotonic()))


_gzipped = cache(gzip.compress)


@contextmanager
def host(folder: Path, line: Line, compress: bool = False) -> Iterator[str]:
    class Handler(BareHandler):
        types = {path.suffix: "application/octet-stream" for path in folder.rglob("*")}  # noqa: RUF012
        types |= OLDEST_TYPES | {".mjs": "text/javascript", ".wasm": "application/wasm"}

        def do_HEAD(self) -> None:  # webR asks for a file's size first.
            self.do_GET()

        def deliver(self, path: Path, body: bytes) -> None:
            body = _gzipped(body) if compress else body
            time.sleep(line.delay)
            self.announce(path, len(body), "gzip" if compress else None)
            if self.command == "HEAD":
                return
            line.sent.append((time.time(), len(body)))
            chunk = CHUNK if line.delay else len(body) + 1
            for start in range(0, len(body), chunk):
                line.carry(min(chunk, len(body) - start))
                self.wfile.write(body[start : start + chunk])

    with bare_host(folder, Handler) as address:
        yield address


def peers() -> Path:
    """Return a folder with the peers' own files, as their packages ship them, and benchmarks/peers/."""
    ours = sorted((HERE / "peers").iterdir())

    def fill(folder: Path) -> None:
        shutil.copytree(HERE / "peers", folder, dirs_exist_ok=True)
        shutil.copytree(bytecode.PYODIDE, folder / "pyodide")
        pip("download", *bytecode.WHEEL_OPTIONS, "--dest", folder / "pyodide")
        for package in ("webr", "@tensorflow/tfjs-core", "@tensorflow/tfjs-backend-wasm"):
            shutil.copytree(HERE / "node_modules" / package / "dist", folder / Path(package).name)

    locks = (HERE / "package-lock.json", bytecode.PYODIDE / "package.json", bytecode.WHEELS)
    return build_cache.cached("peers", build_cache.digest(*locks, *ours), fill)
