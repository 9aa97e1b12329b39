"""Builds the site."""

import gzip
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from logreg import hosting
from logreg.messages import InputError
from tools import ROOT, cache, packs, page
from tools.bytecode import PYODIDE
from tools.programs import node

WEB = ROOT / "web"
Asset = dict[str, str | int]


def _ship(label: str, data: bytes, assets: Path) -> Asset:
    """Write `data` gzipped, under a hashed name with an ending that every host serves untouched."""
    key = cache.digest(data)
    folder = cache.cached(
        "gzip", key, lambda draft: (draft / "data").write_bytes(gzip.compress(data, mtime=0))
    )
    path = shutil.copyfile(folder / "data", assets / f"{label}-{key}.bin")
    return {"name": path.name, "size": path.stat().st_size}


def _bundle(modules: dict[str, object], **options: object) -> Any:
    return node("bundle.js", {"options": {"format": "esm", "target": "es2022"} | options, "modules": modules})


def _runtime(assets: Path) -> dict[str, object]:
    """Write the runtime's files, and return the value of the module "logreg:assets"."""
    by_step: dict[str, list[Asset]] = {}
    index = {}
    for pack in packs.split():
        asset = _ship(pack.step, b"".join(pack.files.values()), assets)
        by_step.setdefault(pack.step, []).append(asset)
        index[asset["name"]] = [(path, len(data)) for path, data in pack.files.items()]

    script = assets / "worker.js"
    _bundle(
        {"logreg:packs": index},
        entryPoints=[WEB / "worker/worker.js"],
        outfile=script,
        external=["node:*", "ws"],
    )
    worker = _ship("worker", script.read_bytes(), assets)
    script.unlink()
    return {
        "worker": worker,
        "wasm": _ship("interpreter", (PYODIDE / "pyodide.asm.wasm").read_bytes(), assets),
        "boot": by_step.pop("boot")[0],
        "first": by_step.pop("first"),
        "later": [asset for step in by_step.values() for asset in step],
    }


def build(out: Path) -> None:
    """Write the site into `out`, replacing an earlier build there."""
    from logreg.catalogue import catalogue

    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        assets = draft / "assets"
        assets.mkdir()
        bundled = _bundle(
            {"logreg:assets": _runtime(assets), "logreg:catalogue": catalogue()},
            entryPoints=[ROOT / entry for entry in page.ENTRIES],
            outdir=assets,
            splitting=True,
            entryNames="[name]-[hash]",
            loader={".svg": "dataurl"},
        )
        (draft / "index.html").write_text(page.index(bundled["outputs"]), encoding="utf-8", newline="\n")
        shutil.copyfile(WEB / "embed-host.js", draft / "embed-host.js")
        hosting.copy_site(draft, out)
    cache.forget_unused()


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]))
    except InputError as refusal:
        raise SystemExit(str(refusal)) from None
    print(f"Built {sys.argv[1]}")
