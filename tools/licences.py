"""Gathers the licence notices of everything that the site ships."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tools import ROOT, bytecode

# Pyodide's package holds no notices, so those of what is compiled into it are kept here.
INTERPRETER = ROOT / "tools" / "licences"
NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def _joined(paths: Iterable[Path], owner: str) -> str:
    found = [path for path in sorted(paths) if path.is_file() and NOTICE.search(path.name)]
    if not found:
        raise SystemExit(f"{owner} is part of the site, but no licence notice was found for it.")
    return "\n\n".join(path.read_text(encoding="utf-8") for path in found)


def _sections(bundled: Iterable[str]) -> Iterator[tuple[str, str]]:
    yield "Example data", (ROOT / "logreg/data/examples/CREDITS.txt").read_text(encoding="utf-8")
    for path in sorted(INTERPRETER.iterdir()):
        yield path.stem.replace("-", ", "), path.read_text(encoding="utf-8")
    for folder in sorted(bytecode.wheels().glob("*.dist-info")):
        yield folder.stem.replace("-", " "), _joined(folder.rglob("*"), folder.stem)
    packages = {
        match[1] for path in bundled if (match := re.search(r".*node_modules/((@[^/]+/)?[^/]+)", path))
    }
    for name in sorted(packages - {"pyodide"}):
        yield name, _joined((ROOT / "node_modules" / name).iterdir(), name)


def notices(bundled: Iterable[str]) -> str:
    """Return the text of licences.txt, given the paths of the files that esbuild bundled."""
    rule = "=" * 79
    sections = (f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in _sections(bundled))
    return "\n\n".join(["This site includes the following works, each under its own licence.", *sections])
