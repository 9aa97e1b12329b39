"""Splits Python's files into packs, by watching which of them each step of a visit reads."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from tools import ROOT, bytecode
from tools.cache import cached, digest
from tools.programs import node

VISIT = ROOT / "tools" / "in_pyodide" / "visit.py"
# The steps of visit.py, with when their packs are needed: for the "first" result, "soon", or seldom.
STEPS = {"first": "first", "reading": "soon", "results": "soon", "workbook": "rest"}
LEFTOVER_PACK_BYTES = 600_000


@dataclass(frozen=True)
class Pack:
    """Files that are downloaded together. `step` is "boot", one of `STEPS`, or "rest"."""

    step: str
    files: dict[str, bytes]

    @property
    def need(self) -> str:
        return STEPS.get(self.step, self.step)


def _read_tree(tree: Path) -> dict[str, bytes]:
    paths = sorted(path for path in tree.rglob("*") if path.is_file())
    return {path.relative_to(tree).as_posix(): path.read_bytes() for path in paths}


def _trace(trees: list[Path]) -> dict[str, list[str]]:
    """Return the files that each step is the first to read."""

    def fill(folder: Path) -> None:
        reads = node(
            "pyodide.js", {"script": VISIT, "stages": [f"{step}()" for step in STEPS], "trees": trees}
        )
        (folder / "reads.json").write_text(json.dumps(reads))

    folder = cached("trace", digest(VISIT, *STEPS, *(tree.name for tree in trees)), fill)
    return dict(zip(("boot", *STEPS), json.loads((folder / "reads.json").read_text()), strict=True))


def _leftovers(files: dict[str, bytes]) -> Iterator[Pack]:
    """Yield packs of a moderate size, keeping the files of a folder together."""
    pack: dict[str, bytes] = {}
    for _, paths in groupby(files, key=lambda path: path.rpartition("/")[0] or path):
        pack |= {path: files[path] for path in paths}
        if sum(map(len, pack.values())) > LEFTOVER_PACK_BYTES:
            yield Pack("rest", pack)
            pack = {}
    if pack:
        yield Pack("rest", pack)


def split() -> Iterator[Pack]:
    """Yield every file once. logreg's are kept apart, so that a new release leaves the others cached."""
    trees = [bytecode.library(), bytecode.package()]
    reads = _trace(trees)
    for tree in trees:
        files = _read_tree(tree)
        for step, paths in reads.items():
            if taken := {path: files.pop(path) for path in sorted(paths) if path in files}:
                yield Pack(step, taken)
        yield from _leftovers(files)
