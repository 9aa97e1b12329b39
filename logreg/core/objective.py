"""The cross-entropy loss of logistic regression, with its gradient and its Hessian.

A row x with label y has the score x·w and the probability p = sigmoid(x·w). The objective is

    loss     = −Σ [y·log(p) + (1 − y)·log(1 − p)]  +  (λ/2)·‖w‖²
    gradient =  Σ (p − y)·x                        +  λ·w
    Hessian  =  Σ p·(1 − p)·x·xᵀ                   +  λ·I

with the bias left out of the penalty. Negating the rows whose label is 1 makes the two labels one case:
the score of a negated row is then the log-odds of the *wrong* label, and with `odds` its exponential,

    its loss is log(1 + odds),   and   |p − y| = odds / (1 + odds).

So one `exp` serves the loss and both derivatives, and no probability is ever subtracted from 1.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from logreg.core import products

# Above this score, log(1 + exp(score)) equals the score to the last digit of a float64.
LINEAR_SCORE = 40.0
# So many factors of at most 1 + exp(LINEAR_SCORE) can be multiplied without overflow.
FACTORS = 16


def sigmoid(scores: np.ndarray) -> np.ndarray:
    """Return 1 / (1 + exp(−score)). Where the exponential overflows the result is 0, as it should be."""
    with np.errstate(over="ignore", under="ignore"):
        probabilities: np.ndarray = 1 / (1 + np.exp(-scores))
    return probabilities


def signs_of(labels: np.ndarray) -> np.ndarray:
    """Return −1 for label 1 and +1 for label 0."""
    signs: np.ndarray = 1.0 - 2.0 * labels
    return signs


@dataclass(frozen=True)
class Objective:
    """The loss of one set of rows, as a function of the weights. Make one with `Objective.of`."""

    signed: np.ndarray  # terms × rows, bias first, with the rows of label 1 negated
    signs: np.ndarray  # what each row was multiplied by
    counts: np.ndarray | None = None  # how many cases each row stands for; None for one each
    l2: float = 0.0
    scale: float = 1.0  # multiplies the whole objective: 1 for the sum, 1 / cases for the mean

    @classmethod
    def of(
        cls, columns: np.ndarray, labels: np.ndarray, counts: np.ndarray | None = None, l2: float = 0.0
    ) -> "Objective":
        """Return the summed objective. It takes over `columns` (terms × rows), to save a copy."""
        signs = signs_of(labels)
        columns *= signs
        return cls(columns, signs, counts, l2)

    @property
    def terms(self) -> int:
        return int(self.signed.shape[0])

    @property
    def rows(self) -> int:
        return len(self.signs)

    @property
    def cases(self) -> float:
        return self.rows if self.counts is None else float(self.counts.sum())

    @cached_property
    def penalties(self) -> np.ndarray:
        """λ for each term, and 0 for the bias."""
        return self.l2 * (np.arange(self.terms) > 0)

    def mean(self) -> "Objective":
        """Return this objective per case."""
        return replace(self, scale=1 / self.cases)

    def subset(self, rows: np.ndarray) -> "Objective":
        """Return the objective of the rows with these indices."""
        counts = None if self.counts is None else self.counts[rows]
        # Each way keeps the matrix's layout, and is the quick one for it.
        signed = self.signed.take(rows, axis=1) if self.signed.flags.c_contiguous else self.signed[:, rows]
        return replace(self, signed=signed, signs=self.signs[rows], counts=counts)

    def weigh(self, values: np.ndarray) -> np.ndarray:
        """Return each row's value times the number of cases that the row stands for."""
        return values if self.counts is None else values * self.counts

    def at(self, weights: np.ndarray) -> "Point":
        return Point(self, weights)

    # The products with the signed rows, which subclasses do in their own ways.

    def combine(self, weights: np.ndarray) -> np.ndarray:
        return products.combine(weights, self.signed)

    def correlate(self, values: np.ndarray) -> np.ndarray:
        return products.correlate(self.signed, values)

    def gram(self, weights: np.ndarray) -> np.ndarray:
        return products.gram(self.signed, weights)

    def squared_lengths(self, root: np.ndarray) -> np.ndarray:
        return products.squared_lengths(root, self.signed)


class Point:
    """The objective at one choice of weights. Each quantity is worked out only if it is asked for."""

    def __init__(self, objective: Objective, weights: np.ndarray) -> None:
        self.objective = objective
        self.weights = weights
        self.wrong_scores = objective.combine(weights)
        self.worst = float(np.maximum.reduce(self.wrong_scores))
        capped = self.worst > LINEAR_SCORE
        self.odds = np.exp(np.minimum(self.wrong_scores, LINEAR_SCORE) if capped else self.wrong_scores)
        self.odds_plus_one = self.odds + 1.0

    @property
    def scores(self) -> np.ndarray:
        """x·w for each row."""
        scores: np.ndarray = self.wrong_scores * self.objective.signs
        return scores

    @property
    def misses(self) -> np.ndarray:
        """|p − y| for each row: the probability given to the wrong label."""
        misses: np.ndarray = self.odds / self.odds_plus_one
        return misses

    @property
    def variances(self) -> np.ndarray:
        """p·(1 − p) for each row."""
        variances: np.ndarray = self.misses / self.odds_plus_one
        return variances

    @cached_property
    def loss(self) -> float:
        objective = self.objective
        if objective.counts is None and objective.rows >= FACTORS * 64:
            total = _sum_of_logs(self.odds_plus_one)
        else:
            total = np.add.reduce(objective.weigh(np.log1p(self.odds)))
        if self.worst > LINEAR_SCORE:  # Add back what the cap took off, so the loss is exact, not clipped.
            total += objective.weigh(np.maximum(self.wrong_scores - LINEAR_SCORE, 0)).sum()
        if objective.l2:
            total += (objective.penalties * self.weights) @ self.weights / 2
        return float(total) * objective.scale

    @cached_property
    def gradient(self) -> np.ndarray:
        objective = self.objective
        gradient = objective.correlate(objective.weigh(self.misses))
        if objective.l2:
            gradient += objective.penalties * self.weights
        return gradient if objective.scale == 1 else gradient * objective.scale

    @cached_property
    def hessian(self) -> np.ndarray:
        objective = self.objective
        curvature = objective.gram(objective.weigh(self.variances))
        hessian: np.ndarray = (curvature + np.diag(objective.penalties)) * objective.scale
        return hessian

    @property
    def in_range(self) -> bool:
        """False once a score has overflowed towards the wrong label, or is not a number."""
        return math.isfinite(self.worst)


def _sum_of_logs(values: np.ndarray) -> float:
    """Return Σ log(v). A logarithm costs many multiplications, and log(a) + log(b) = log(a·b)."""
    whole = len(values) - len(values) % FACTORS
    merged = np.multiply.reduce(values[:whole].reshape(FACTORS, -1))
    return float(np.log(merged).sum() + np.log(values[whole:]).sum())
