"""Newton-like steps that reuse one Hessian, since a new one costs as much as many gradients.

This is L-BFGS started from a real Hessian: each step corrects it by how the gradient was seen to change.
It serves any smooth loss: the ordinary fit, Firth's, and both of them with some weights held fixed.
"""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

import numpy as np

MEMORY = 12
HALVINGS = 60
# Two losses closer than this share cannot be told apart.
ROUNDING = 1e-12


class Evaluated(Protocol):
    @property
    def weights(self) -> np.ndarray: ...
    @property
    def loss(self) -> float: ...
    @property
    def gradient(self) -> np.ndarray: ...


P = TypeVar("P", bound=Evaluated)


def improve(at: Callable[[np.ndarray], P], point: P, root: np.ndarray) -> Iterator[tuple[P, float]]:
    """Yield ever lower points from `point` on, until no step lowers the loss.

    Each comes with its decrement: about twice the height of its loss above the minimum. The inverse
    Hessian is taken to be rootᵀ·root at first, and the steps stay within the span of the rows of `root`.
    """
    history: list[tuple[np.ndarray, np.ndarray, float]] = []
    gradient = root @ point.gradient
    while True:
        step = -_solve(history, gradient)
        decrement = float(-step @ gradient)
        yield point, decrement
        for _ in range(HALVINGS):
            trial = at(point.weights + step @ root)
            if trial.loss <= point.loss + 1e-4 * (step @ gradient) + ROUNDING * (1 + abs(point.loss)):
                break
            step = step / 2
        else:
            return
        point, before, gradient = trial, gradient, root @ trial.gradient
        change = gradient - before
        if (curvature := float(step @ change)) > 1e-100:
            history = [*history[1 - MEMORY :], (step, change, curvature)]


def _solve(history: list[tuple[np.ndarray, np.ndarray, float]], gradient: np.ndarray) -> np.ndarray:
    """Return Hessian⁻¹·gradient, for the Hessian that best explains the recent changes of the gradient."""
    shares = []
    for step, change, curvature in reversed(history):
        shares.append(step @ gradient / curvature)
        gradient = gradient - shares[-1] * change
    if history:
        _, change, curvature = history[-1]
        gradient = gradient * (curvature / (change @ change))
    for step, change, curvature in history:
        gradient = gradient + (shares.pop() - change @ gradient / curvature) * step
    return gradient
