"""Logistic regression as a course sets it: two trainers and a predictor, on NumPy alone.

`X` has one row for each example and one column for each feature, and `y` holds each row's label, 0 or 1.
The weights have the bias first and start from zero, and every step uses every row. No argument is changed.
"""

import math
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from logreg.core import arguments
from logreg.core.descent import OutOfRange, State, descend, full_batch
from logreg.core.objective import Objective, sigmoid
from logreg.core.products import correlate
from logreg.core.rules import Plain
from logreg.messages import InputError


def train_logreg(
    X: ArrayLike, y: ArrayLike, learning_rate: float, iterations: int
) -> tuple[list[float], list[float]]:
    """Descend the *summed* cross-entropy, whose gradient is Xᵀ(p − y).

    Returns the coefficients, bias first, and one loss for each iteration, all rounded to 4 decimals.
    `losses[i]` is the loss at the weights that step i starts from, so `losses[0]` is n·ln 2.

    >>> X = [[1, 0.5], [-0.5, -1.5], [2, 1.5], [-2, -1]]
    >>> coefficients, losses = train_logreg(X, [1, 0, 1, 0], 0.01, 20)
    >>> coefficients, losses[0], losses[-1]
    ([-0.0003, 0.4038, 0.3379], 2.7726, 1.3988)
    """
    rate, steps = arguments.rate("learning_rate", learning_rate), arguments.steps("iterations", iterations)
    weights, losses = _train(arguments.objective(X, y), rate, steps, record=True)
    return _rounded(weights.tolist()), _rounded(losses)


def train_logistic_regression(X: ArrayLike, y: ArrayLike, lr: float = 0.1, n_iters: int = 1000) -> np.ndarray:
    """Descend the *mean* cross-entropy, whose gradient is Xᵀ(p − y) / n. Returns the weights, bias first.

    >>> train_logistic_regression([[0], [1], [2], [8], [9], [10]], [0, 0, 0, 1, 1, 1], 0.5, 5000).round(4)
    array([-9.5464,  2.0496])
    """
    rate, steps = arguments.rate("lr", lr), arguments.steps("n_iters", n_iters)
    weights, _ = _train(arguments.objective(X, y).mean(), rate, steps, record=False)
    return weights


def predict_proba(X: ArrayLike, w: ArrayLike) -> np.ndarray:
    """Return each row's probability of label 1, strictly between 0 and 1. `w` has the bias first.

    >>> predict_proba([[0], [2]], [0, 1]).round(4)
    array([0.5   , 0.8808])
    """
    features = arguments.features(X)
    weights = arguments.weights("w", w, features.shape[1] + 1)
    with np.errstate(all="ignore"):
        scores = weights[0] + correlate(features, weights[1:])
    if np.isnan(scores).any():
        raise InputError("A score X·w is beyond the range of float64. Scale X or w down.")
    probabilities: np.ndarray = np.clip(sigmoid(scores), np.finfo(float).tiny, math.nextafter(1, 0))
    return probabilities


def _train(objective: Objective, rate: float, steps: int, record: bool) -> tuple[np.ndarray, list[float]]:
    """Return the weights after `steps` steps and, if `record` is set, the loss before each."""
    run = descend(full_batch(objective), Plain(rate), State(0, np.zeros(objective.terms)))
    losses = []
    with np.errstate(all="ignore"):  # Overflow is reported once, as a ValueError.
        for _, point in islice(run, steps):
            if record:
                losses.append(point.loss)
        _, end = next(run)
    if not (np.isfinite(end.wrong_scores).all() and math.isfinite(max(losses, default=0))):
        raise OutOfRange(steps)
    return end.weights, losses


def _rounded(values: list[float]) -> list[float]:
    return [round(value, 4) + 0.0 for value in values]  # Adding 0.0 turns −0.0 into 0.0.
