"""Notices when a solution reaches for a library that would do the exercise for it.

This keeps the exercise honest. It is no defence against code that means harm.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

FORBIDDEN = {"scipy": "SciPy", "sklearn": "scikit-learn", "logreg": "logreg"}


class _Refusal(MetaPathFinder, Loader):
    """Claims every forbidden module, installed or not, and fails to load it."""

    def __init__(self, attempts: list[str]) -> None:
        self.attempts = attempts

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in FORBIDDEN else None

    def exec_module(self, module: ModuleType) -> None:
        self.attempts.append(FORBIDDEN[module.__name__])
        raise ImportError(f"{self.attempts[-1]} cannot be used in this exercise")


@contextmanager
def forbidding(attempts: list[str]) -> Iterator[None]:
    """Refuse the forbidden libraries inside the block, and add the name of each one tried to `attempts`."""
    # Python asks no finder about a module that it has already loaded, so those are put aside.
    loaded = {name: sys.modules.pop(name) for name in [*sys.modules] if name.partition(".")[0] in FORBIDDEN}
    refusal = _Refusal(attempts)
    sys.meta_path.insert(0, refusal)
    try:
        yield
    finally:
        sys.meta_path.remove(refusal)
        sys.modules.update(loaded)
