"""Slow work in steps, so that the page can do a little at a time and stay stoppable."""

import math
import time
from collections.abc import Callable, Mapping
from contextvars import copy_context
from typing import Generic, TypeVar

from logreg import progress

K = TypeVar("K")
V = TypeVar("V")


class Work(Generic[K, V]):
    """Named steps, each run once."""

    def __init__(self, stage: str, steps: Mapping[K, Callable[[], V]]) -> None:
        self.stage = stage
        self.done: dict[K, V] = {}
        self._steps = list(steps.items())
        self._share = 0.0

    @property
    def finished(self) -> bool:
        return len(self.done) == len(self._steps)

    def run(self, seconds: float = math.inf) -> dict[K, V]:
        """Take steps until none is left or the time is up. Return the results so far."""
        outside, deadline = copy_context(), time.monotonic() + seconds

        def report(_: str, share: float) -> None:  # A step may have several stages, each counted from 0.
            self._share = max(self._share, (len(self.done) + share) / len(self._steps))
            outside.run(progress.report, self.stage, self._share)

        with progress.listening(report):
            for key, step in self._steps[len(self.done) :]:
                report(self.stage, 0)
                self.done[key] = step()
                if time.monotonic() >= deadline:
                    break
        return self.done
