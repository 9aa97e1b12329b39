"""Update rules: how each method turns the gradient at a point into a change of the weights.

A rule is settings plus a step. What it must remember from one step to the next it returns as `memory`,
so that a run can be taken up again from any step.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from logreg.core.objective import Point

Memory = tuple[np.ndarray, ...]


class Rule(Protocol):
    def update(self, point: Point, memory: Memory, index: int) -> tuple[np.ndarray, Memory]:
        """Return what step number `index` adds to the weights, and the memory for the next step."""


@dataclass(frozen=True)
class Plain:
    rate: float

    def update(self, point: Point, memory: Memory, index: int) -> tuple[np.ndarray, Memory]:
        """Go straight downhill."""
        return -self.rate * point.gradient, memory


@dataclass(frozen=True)
class Momentum:
    rate: float
    keep: float

    def update(self, point: Point, memory: Memory, index: int) -> tuple[np.ndarray, Memory]:
        """Keep most of the last step's velocity, like a heavy ball."""
        (velocity,) = memory or (0.0,)
        velocity = self.keep * velocity + point.gradient
        return -self.rate * velocity, (velocity,)


@dataclass(frozen=True)
class Adam:
    rate: float

    def update(self, point: Point, memory: Memory, index: int) -> tuple[np.ndarray, Memory]:
        """Divide each weight's recent gradient by its recent size."""
        mean, square = memory or (0.0, 0.0)
        mean = 0.9 * mean + 0.1 * point.gradient
        square = 0.999 * square + 0.001 * point.gradient**2
        # Both averages start from zero; these divisions take that pull out.
        direction = mean / (1 - 0.9 ** (index + 1))
        size = np.sqrt(square / (1 - 0.999 ** (index + 1)))
        return -self.rate * direction / (size + 1e-8), (mean, square)


@dataclass(frozen=True)
class Newton:
    rate: float

    def update(self, point: Point, memory: Memory, index: int) -> tuple[np.ndarray, Memory]:
        """Head for the bottom of the bowl that matches the loss here."""
        # With a unit diagonal the columns' scales do not matter, and
        # least squares leaves alone what redundant terms make undecidable.
        sizes = np.sqrt(point.hessian.diagonal())
        sizes[sizes == 0] = 1
        bowl = point.hessian / sizes / sizes[:, None]
        step = np.linalg.lstsq(bowl, point.gradient / sizes, rcond=1e-13)[0]
        return -self.rate * step / sizes, memory
