"""Firth's estimate, which is finite even when the classes separate.

It minimises the loss minus ½·log det(XᵀWX). The gradient is the ordinary one after giving each row h/2
extra cases of each label, where h is the row's leverage.
"""

import math
from functools import cached_property, partial

import numpy as np

from logreg.core.basis import Basis, inverse_root
from logreg.core.newton import FLAT
from logreg.core.objective import Objective, Point
from logreg.core.quasi_newton import close_enough, improve

ROUNDS = 200
ENOUGH = 1e-13
# Rounding can stall the descent. Below this decrement it is within 0.0001 standard errors of the minimum.
NOISE = 1e-8
# With its diagonal scaled to 1, a matrix whose inverse root is this large is singular but for rounding.
SINGULAR = 3e6


class FirthPoint:
    """Firth's penalised loss at one choice of weights."""

    def __init__(self, objective: Objective, weights: np.ndarray) -> None:
        self.weights = weights
        self.plain = objective.at(weights)

    @cached_property
    def root(self) -> np.ndarray:
        """The `inverse_root` of XᵀWX."""
        return inverse_root(self.plain.hessian)

    @cached_property
    def loss(self) -> float:
        sizes = np.sqrt(self.hessian.diagonal())
        if not sizes.all() or np.abs(self.root * sizes).max() > SINGULAR:
            return math.inf  # Rounding hides how small the determinant is, and would make a false plateau.
        return self.plain.loss + float(np.log(self.root.diagonal()).sum())

    @cached_property
    def gradient(self) -> np.ndarray:
        objective = self.plain.objective
        leverages = objective.weigh(self.plain.variances) * objective.squared_lengths(self.root)
        return _gradient(self.plain, leverages)

    @property
    def hessian(self) -> np.ndarray:
        """XᵀWX, which is near enough to the true Hessian to steer by."""
        return self.plain.hessian


class _EvenPoint:
    """The same with the leverage shared evenly among the cases: convex, and no dearer than the plain loss."""

    def __init__(self, objective: Objective, weights: np.ndarray) -> None:
        plain = objective.at(weights)
        leverages = objective.weigh(np.full(objective.rows, objective.terms / objective.cases))
        log_variances = plain.wrong_scores - 2 * np.logaddexp(0, plain.wrong_scores)
        self.weights = weights
        self.loss = plain.loss - float((leverages * log_variances).sum()) / 2
        self.gradient = _gradient(plain, leverages)


def _gradient(point: Point, leverages: np.ndarray) -> np.ndarray:
    objective, misses = point.objective, point.misses
    return objective.correlate(objective.weigh(misses) + leverages * (misses - 0.5))


def firth(basis: Basis) -> tuple[Basis, FirthPoint] | None:
    """Return Firth's estimate with the basis that it is in, or None if it did not converge.

    The penalised loss can have several minima. Starting from even leverages, with short first steps, is
    how R's brglm2 chooses among them.
    """
    even, at = partial(_EvenPoint, basis.objective), partial(FirthPoint, basis.objective)
    zero = even(np.zeros(basis.objective.terms))
    point = at(improve(even, zero, basis.root, 200, lambda _, decrement: decrement < 1e-6)[0].weights)

    def done(_: FirthPoint, decrement: float) -> bool:
        return close_enough("Finding Firth's estimate", decrement, ENOUGH / 10)

    first_basis, before = basis, math.inf
    for _ in range(ROUNDS):
        remaining = np.square(point.root @ point.gradient).sum()
        if remaining < ENOUGH or before <= remaining < NOISE:
            return basis, point
        before = remaining
        if basis is first_basis and basis.inflation(point.root) > FLAT:  # The determinant is mostly rounding.
            basis = basis.transformed(point.root)
            at = partial(FirthPoint, basis.objective)
            point = at(np.linalg.solve(point.root.T, point.weights))
        point = improve(at, point, point.root, 1 if remaining > 1e-2 else 20, done)[0]
    return None
