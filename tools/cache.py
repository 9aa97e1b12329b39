"""Keeps the results of slow steps in .cache/, named by their inputs. Builds may run side by side."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tools import ROOT

CACHE = ROOT / ".cache" / "build"
KEEP_SECONDS = 7 * 24 * 3600


def digest(*inputs: bytes | str | Path) -> str:
    """Return a short hash of texts, bytes and the contents of files."""
    total = hashlib.sha256()
    for item in inputs:
        data = (
            item.read_bytes() if isinstance(item, Path) else item.encode() if isinstance(item, str) else item
        )
        total.update(hashlib.sha256(data).digest())
    return total.hexdigest()[:12]


def cached(name: str, key: str, fill: Callable[[Path], object]) -> Path:
    """Return the folder that `fill` fills, calling it only for a new `key`. It appears all at once."""
    folder = CACHE / f"{name}-{key}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another build finished first.
                    raise
    folder.touch()
    return folder


def forget_unused() -> None:
    """Delete what no build has used for a week."""
    for folder in CACHE.iterdir():
        if time.time() - folder.stat().st_mtime > KEEP_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
