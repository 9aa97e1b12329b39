"""Serving the built site on this computer, and copying it to a folder for a web host."""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer

from logreg.messages import InputError, listed

USUAL_PORT = 8000
_TYPES = {".js": "text/javascript", ".css": "text/css"}

# Holds the hash of each file that `copy_site` wrote, so that it can tell them from anyone else's.
RECORD = "logreg-files.json"


def packaged_site() -> Path:
    """Return the site that came with this installation, or the last build in a checkout."""
    package = Path(__file__).parent
    for folder in (package / "site", package.parent / "dist"):
        if (folder / RECORD).is_file():
            return folder
    raise InputError(
        "This copy of logreg has no built page, because building one needs Node.js 20 or later. "
        'Install Node.js and then logreg again (in a checkout, run "python build.py site"), '
        "or install a wheel that carries the page."
    )


def _hash(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def _written_before(folder: Path) -> dict[str, str]:
    """Return the files of an earlier copy that are still as it left them, with their hashes."""
    record = folder / RECORD
    if not record.exists():
        return {}
    try:
        files = dict(json.loads(record.read_bytes())["logreg"])
    except (ValueError, TypeError, KeyError):
        raise InputError(
            f'"{record}" was not written by logreg. Move it, or choose another folder.'
        ) from None
    return {
        name: digest
        for name, digest in files.items()
        if (folder / name).resolve().is_relative_to(folder.resolve()) and _hash(folder / name) == digest
    }


def copy_site(site: Path, folder: Path) -> None:
    """Copy `site` into `folder`, replacing an earlier copy. Other files are never changed or removed."""
    if folder.is_file():
        raise InputError(f'"{folder}" is a file. Name a folder, which need not exist yet.')
    paths = sorted(path for path in site.rglob("*") if path.is_file() and path.name != RECORD)
    files = {path.relative_to(site).as_posix(): _hash(path) for path in paths}
    earlier = _written_before(folder)
    wanted = [name for name, digest in files.items() if _hash(folder / name) != digest]
    foreign = [name for name in wanted if os.path.lexists(folder / name) and name not in earlier]
    foreign += {Path(name).parent.as_posix() for name in wanted if (folder / name).parent.is_file()}
    if foreign:
        raise InputError(
            f'"{folder}" already holds {listed(foreign)}, which logreg did not write or which changed since. '
            "Nothing was written. Choose another folder, or move what is in the way."
        )

    # The page goes last, so that a visitor never gets one whose assets are not there yet.
    for name in sorted(wanted, key=lambda name: name == "index.html"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    for name in earlier.keys() - files.keys():
        (folder / name).unlink()
    (folder / RECORD).write_text(json.dumps({"logreg": files}, indent=1) + "\n")


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def guess_type(self, path: str | os.PathLike[str]) -> str:
        # Windows takes media types from its registry, where .js is often plain text.
        return _TYPES.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # A page may close in the middle of a download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for the address."""


class Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # Windows would let it share a port that is in use.
    request_queue_size = 64  # The page asks for all its files at once.

    @property
    def port(self) -> int:
        return self.server_address[1]


def server(site: Path, port: int | None) -> Server:
    """Return a server for `site` on loopback. Given no port, it takes the usual one or else any free one."""
    handler = partial(_Handler, directory=str(site))
    try:
        return Server(("127.0.0.1", USUAL_PORT if port is None else port), handler)
    except (OSError, OverflowError) as error:
        if port is None:
            return server(site, 0)
        raise InputError(f"Port {port} cannot be used ({error}). Choose another with --port.") from None
