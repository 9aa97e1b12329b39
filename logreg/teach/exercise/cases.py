"""The calls that a solution is tried on, with their right answers.

The cases are mild on purpose. Rates descend, scores stay small and rows are few, so that a plain sigmoid or
a loss guarded by an epsilon stays within the tolerance. Most take few steps, so that a wrong start or one
step too many still shows.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from random import Random

import numpy as np

from logreg import textbook
from logreg.core import arguments, chance
from logreg.core.descent import steepest_curvature
from logreg.core.objective import Objective

TOLERANCE = 1e-3


@dataclass(frozen=True, eq=False)
class Training:
    """A call of `train_logreg` if `summed`, or else of `train_logistic_regression`."""

    name: str
    X: np.ndarray
    y: np.ndarray
    rate: float
    steps: int
    summed: bool

    @property
    def function(self) -> str:
        return "train_logreg" if self.summed else "train_logistic_regression"

    @property
    def arguments(self) -> dict[str, object]:
        rate, steps = ("learning_rate", "iterations") if self.summed else ("lr", "n_iters")
        return {"X": self.X, "y": self.y, rate: self.rate, steps: self.steps}

    @cached_property
    def objective(self) -> Objective:
        total = arguments.objective(self.X, self.y)
        return total if self.summed else total.mean()

    @cached_property
    def right(self) -> tuple[np.ndarray, np.ndarray]:
        """The weights, and the losses if the function returns any."""
        if not self.summed:
            return textbook.train_logistic_regression(self.X, self.y, self.rate, self.steps), np.empty(0)
        weights, losses = textbook.train_logreg(self.X, self.y, self.rate, self.steps)
        return np.array(weights), np.array(losses)


@dataclass(frozen=True, eq=False)
class Prediction:
    """A call of `predict_proba`. Only on a `large` one does a floating-point warning count."""

    name: str
    X: np.ndarray
    w: np.ndarray
    large: bool = False
    function = "predict_proba"

    @property
    def arguments(self) -> dict[str, object]:
        return {"X": self.X, "w": self.w}

    @property
    def right(self) -> np.ndarray:
        return textbook.predict_proba(self.X, self.w)


Case = Training | Prediction


def agree(yours: np.ndarray | None, right: np.ndarray, tolerance: float | np.ndarray = TOLERANCE) -> bool:
    return yours is not None and yours.shape == right.shape and bool((abs(yours - right) <= tolerance).all())


@cache
def training_cases(summed: bool) -> tuple[Training, ...]:
    if summed:
        X, y, rate, steps = [[1, 0.5], [-0.5, -1.5], [2, 1.5], [-2, -1]], [1, 0, 1, 0], 0.01, 20
    else:
        X, y, rate, steps = [[0], [1], [2], [8], [9], [10]], [0, 0, 0, 1, 1, 1], 0.5, 5000

    def seeded(name: str, rows: int, features: int, ones: int, pace: float, steps: int) -> Training:
        """The `ones` rows with the highest noisy score get label 1. Any `pace` below 2 descends."""
        X = _numbers(name, rows, features)
        scores = X.mean(axis=1) + _numbers(f"{name}, noise", rows)
        y = np.isin(np.arange(rows), np.argsort(scores, kind="stable")[-ones:]).astype(int)
        rate = pace / steepest_curvature(arguments.objective(X, y)) * (1 if summed else rows)
        return Training(name, X, y, float(f"{rate:.1g}"), steps, summed)

    return (
        Training("Worked example", np.array(X, dtype=float), np.array(y), rate, steps, summed),
        seeded("One row", rows=1, features=2, ones=1, pace=0.3, steps=5),
        seeded("One feature", rows=9, features=1, ones=5, pace=0.15, steps=7),
        seeded("Many features", rows=10, features=24, ones=4, pace=0.12, steps=9),
        # This one runs until it has settled, so it ends in the same place from any start.
        seeded("Classes that need a bias", rows=16, features=2, ones=4, pace=1.2, steps=400),
    )


@cache
def prediction_cases() -> tuple[Prediction, ...]:
    worked = training_cases(summed=False)[0]
    far = [[-5000, 800], [-40, 8], [-2, 1], [0, 0], [3, 1], [36, -10], [4000, -900]]
    return (
        Prediction(worked.name, worked.X, worked.right[0].round(4)),
        Prediction("One row", _numbers("a row", 1, 3), _numbers("its weights", 4)),
        Prediction("Many features", _numbers("rows", 10, 24), (_numbers("weights", 25) / 2).round(2)),
        Prediction("Scores of great magnitude", np.array(far, dtype=float), np.array([0.5, 20, -25]), True),
    )


def _numbers(seed: str, *shape: int) -> np.ndarray:
    """Return normal numbers, short enough to copy onto paper."""
    return chance.normal(Random(seed), int(np.prod(shape))).reshape(shape).round(1)
