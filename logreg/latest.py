"""A memory of one result, for work that the page asks for again and again."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Latest(Generic[T]):
    def __init__(self) -> None:
        self._kept: tuple[object, T] | None = None

    def get(self, key: object, make: Callable[[], T]) -> T:
        """Return what `make` gave for an equal key last time, or else call it."""
        if self._kept is None or self._kept[0] != key:
            self._kept = None  # The old result may be most of the memory there is.
            self._kept = key, make()
        return self._kept[1]
