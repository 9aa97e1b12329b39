"""Newton-like steps that reuse one Hessian, since a new one costs as much as many gradients.

This is L-BFGS started from a real Hessian: each step corrects it by how the gradient was seen to change.
It serves any smooth loss: the ordinary fit, Firth's, and both of them with some weights held fixed.
"""

import math
from collections.abc import Callable
from typing import Protocol, TypeVar

import numpy as np

from logreg import progress
from logreg.core.products import combine, correlate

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


def improve(
    at: Callable[[np.ndarray], P], point: P, root: np.ndarray, steps: int, done: Callable[[P, float], bool]
) -> tuple[P, bool]:
    """Take up to `steps` steps down from `point`. Return the last point, and whether `done` accepted it.

    `done` is given each new point with its decrement: about twice the height of its loss above the minimum.
    The inverse Hessian is rootᵀ·root at first, and the steps stay within the span of the rows of `root`.
    """
    history: list[tuple[np.ndarray, np.ndarray, float]] = []
    gradient = correlate(root, point.gradient)
    step = -gradient
    for _ in range(steps):
        for _ in range(HALVINGS):
            trial = at(point.weights + combine(step, root))
            if trial.loss <= point.loss + 1e-4 * (step @ gradient) + ROUNDING * (1 + abs(point.loss)):
                break
            step = step / 2
        else:
            break
        point, before, gradient = trial, gradient, correlate(root, trial.gradient)
        change = gradient - before
        if (curvature := float(step @ change)) > 1e-100:
            history = [*history[1 - MEMORY :], (step, change, curvature)]
        step = -_solve(history, gradient)
        if done(point, float(-step @ gradient)):
            return point, True
    return point, False


def close_enough(stage: str, decrement: float, enough: float) -> bool:
    """Say whether the decrement is below `enough`, and report progress as the share of digits gained."""
    progress.report(stage, math.log(min(max(decrement, enough), 1)) / math.log(enough))
    return decrement < enough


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
