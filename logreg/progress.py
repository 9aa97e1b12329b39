"""Lets slow work say how far it has got, without knowing who is listening."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(stage: str, share: float) -> None:
    """Say that `share` (0 to 1) of the named stage is done."""
    if listener := _listener.get():
        listener(stage, share)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Pass every report made inside the block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
