"""Likelihood-ratio tests and profile intervals. Both refit the model with some coefficients held fixed.

For Firth's estimate they use the penalised likelihood of the whole model, as R's logistf does.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from logreg.core.basis import inverse_root
from logreg.core.objective import Point
from logreg.core.products import multiply
from logreg.core.quasi_newton import ROUNDING, improve
from logreg.stats.distributions import Z95, chi_squared_p
from logreg.stats.estimate import Estimate, NotConverged
from logreg.stats.firth import FirthPoint

ROUNDS = 60
# A guess whose loss is this far above the best has left the region where the loss is nearly quadratic.
FAR = 12.0


@dataclass(frozen=True)
class RatioTest:
    statistic: float
    df: int
    p: float | None  # None when nothing is left to test

    @classmethod
    def of(cls, statistic: float, df: int) -> "RatioTest":
        statistic = max(statistic, 0.0)
        return cls(statistic, df, chi_squared_p(statistic, df) if df else None)


def ratio_test(fit: Estimate, terms: Sequence[int]) -> RatioTest:
    """Test the model against the one without `terms`. As in R's drop1, a redundant term may stand in."""
    basis = fit.basis
    held = basis.vectors[[term for term in terms if term not in basis.dropped]]
    spare = [index for index, term in enumerate(basis.dropped) if term not in terms]
    if spare and len(held):
        stand_ins = basis.null[[term for term in terms if term not in basis.dropped]][:, spare]
        directions, sizes, _ = np.linalg.svd(stand_ins)
        held = directions[:, (sizes > 1e-7).sum() :].T @ held
    return _held_test(fit, held) if len(held) else RatioTest.of(0, 0)


def zero_test(fit: Estimate, term: int) -> RatioTest:
    """Test that one coefficient is zero, with every other term of the fit free."""
    return _held_test(fit, fit.readers[[term]])


def interval(fit: Estimate, term: int) -> tuple[float, float]:
    """Return the values of a coefficient between which the likelihood-ratio test accepts it at 5%."""
    error = fit.standard_errors[term]
    held = fit.readers[[term]] / error
    along = (fit.root @ held[0]) @ fit.root  # Raises this coefficient by one standard error, most cheaply.
    lower, upper = (
        fit.coefficients[term] + side * error * _reach(fit, held, side * along) for side in (-1, 1)
    )
    return float(lower), float(upper)


def _held_test(fit: Estimate, held: np.ndarray) -> RatioTest:
    """Test that `held @ coordinates` is zero."""
    held = held / np.abs(held).max(axis=1, keepdims=True)
    span, triangle = np.linalg.qr(multiply(held, fit.root.T).T)
    nearest = fit.coordinates - span @ np.linalg.solve(triangle.T, held @ fit.coordinates) @ fit.root
    start = fit.at(nearest)
    if start.loss > fit.best.loss + FAR:  # No weights at all satisfy any such test, and may be nearer.
        start = min(start, fit.at(np.zeros_like(nearest)), key=lambda point: point.loss)
    lowest = _lowest(fit, held, start, lambda rise: 1e-9 * max(rise, 1))
    return RatioTest.of(2 * (lowest.loss - fit.best.loss), len(held))


def _reach(fit: Estimate, held: np.ndarray, along: np.ndarray) -> float:
    """Return how many standard errors along the profile twice the loss has risen by Z95².

    The square root of that rise is nearly a straight line, so Newton's method on it needs few refits.
    """

    def z(rise: float) -> float:
        return math.sqrt(2 * max(rise, 0))

    inside, outside = 0.0, math.inf
    last, weights, heading, distance = 0.0, fit.coordinates, along, Z95
    for _ in range(10 * ROUNDS):
        start = fit.at(weights + (distance - last) * heading)
        if start.loss > fit.best.loss + FAR:
            distance = (last + distance) / 2
            continue
        point = _lowest(fit, held, start, lambda rise: 1e-8 + 1e-3 * min(abs(z(rise) - Z95), 1) ** 2)
        last, weights, heading = distance, point.weights, (point.weights - weights) / (distance - last)
        reached, slope = z(point.loss - fit.best.loss), float(point.gradient @ heading)
        inside, outside = (distance, outside) if reached < Z95 else (inside, distance)
        distance += (Z95 - reached) * reached / slope if slope > 0 and reached else math.inf
        if abs(distance - last) < 1e-4 * last:
            return distance
        if not inside < distance < min(outside, 4 * last):
            distance = min((inside + outside) / 2, 4 * last)
        if outside - inside < 1e-7 * inside:
            return distance
    raise NotConverged()


def _lowest(
    fit: Estimate, held: np.ndarray, point: Point | FirthPoint, enough: Callable[[float], float]
) -> Point | FirthPoint:
    """Descend from `point` without changing `held @ coordinates`.

    `enough` gives the decrement to stop at, from how far the loss has risen above the best.
    """

    def done(point: Point | FirthPoint, decrement: float) -> bool:
        return decrement < enough(point.loss - fit.best.loss) + ROUNDING * abs(point.loss)

    root = fit.root
    for _ in range(ROUNDS):
        span = np.linalg.qr(multiply(held, root.T).T)[0]
        free = root - multiply(span, multiply(span.T, root))
        with np.errstate(under="ignore"):
            point, settled = improve(fit.at, point, free, 15 + len(root) // 4, done)
        # One sharp bend can make the steps' own estimate far too small, so the Hessian must roughly agree.
        if settled and done(point, float(np.square(free @ point.gradient).sum()) / 30):
            return point
        root = inverse_root(point.hessian + 1e-10 * np.diag(fit.basis.sizes**2))
    raise NotConverged()
