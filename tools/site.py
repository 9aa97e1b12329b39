"""Builds the site."""

import gzip
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import zstandard

from logreg import hosting
from logreg.messages import InputError
from tools import ROOT, cache, licences, packs, page
from tools.bytecode import PYODIDE
from tools.programs import node

WEB = ROOT / "web"
# An entry of its own, so that the tests and the benchmark can import the very runtime that ships.
RUNTIME = "web/worker/runtime.js"
Asset = dict[str, str | int]


def zstd(data: bytes) -> bytes:
    return zstandard.ZstdCompressor(level=19, write_checksum=True).compress(data)


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def _ship(label: str, data: bytes, assets: Path, compress: Callable[[bytes], bytes] = zstd) -> Asset:
    """Write `data` compressed, under a hashed name with an ending that every host serves untouched."""
    folder = cache.cached(
        compress.__name__, cache.digest(data), lambda draft: (draft / "data").write_bytes(compress(data))
    )
    packed = (folder / "data").read_bytes()
    name = f"{label}-{cache.digest(packed)}.bin"
    (assets / name).write_bytes(packed)
    return {"name": name, "size": len(packed), "unpackedSize": len(data)}


def _bundle(modules: dict[str, object], **options: object) -> Any:
    return node("bundle.js", {"options": {"format": "esm", "target": "es2022"} | options, "modules": modules})


def _runtime(assets: Path) -> tuple[dict[str, object], list[str]]:
    """Write the runtime's files. Return the module "logreg:assets" and the worker's source files."""
    by_need: dict[str, list[Asset]] = {"boot": [], "first": [], "soon": [], "rest": []}
    index = {}
    for pack in packs.split():
        asset = _ship(pack.step, b"".join(pack.files.values()), assets)
        by_need[pack.need].append(asset)
        index[asset["name"]] = [(path, len(data)) for path, data in pack.files.items()]

    script = assets / "worker.js"
    entry = WEB / "worker" / "worker.js"
    bundled = _bundle({"logreg:packs": index}, entryPoints=[entry], outfile=script, external=["node:*", "ws"])
    worker = _ship("worker", script.read_bytes(), assets, gzipped)
    script.unlink()
    wasm = _ship("interpreter", (PYODIDE / "pyodide.asm.wasm").read_bytes(), assets)
    return {"worker": worker, "wasm": wasm, **by_need}, list(bundled["inputs"])


def build(out: Path) -> None:
    """Write the site into `out`, replacing an earlier build there."""
    from logreg.catalogue import catalogue

    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        assets = draft / "assets"
        assets.mkdir()
        runtime, worker_inputs = _runtime(assets)
        bundled = _bundle(
            {"logreg:assets": runtime, "logreg:catalogue": catalogue()},
            entryPoints=[ROOT / entry for entry in (*page.ENTRIES, RUNTIME)],
            outdir=assets,
            splitting=True,
            entryNames="[name]-[hash]",
            loader={".svg": "dataurl"},
        )
        (draft / "index.html").write_text(page.index(bundled["outputs"]), encoding="utf-8", newline="\n")
        # The byte-order mark tells a browser the encoding where the host does not.
        notices = licences.notices([*worker_inputs, *bundled["inputs"]])
        (draft / "licences.txt").write_text(notices, encoding="utf-8-sig", newline="\n")
        shutil.copyfile(WEB / "embed-host.js", draft / "embed-host.js")
        hosting.copy_site(draft, out)
    cache.forget_unused()


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]))
    except InputError as refusal:
        raise SystemExit(str(refusal)) from None
    print(f"Built {sys.argv[1]}")
