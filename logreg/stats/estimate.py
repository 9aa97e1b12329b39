"""The estimate to report: maximum likelihood, Firth's where that does not exist, or the L2 optimum."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from logreg.core.basis import Basis
from logreg.core.newton import Separation, Status, minimise
from logreg.core.objective import Objective, Point
from logreg.core.products import multiply
from logreg.core.scaling import Scaling
from logreg.messages import InputError, Remedy
from logreg.stats.firth import FirthPoint, firth

Method = Literal["mle", "firth", "l2"]


class NotConverged(InputError):
    def __init__(self, l2: float = 0.0) -> None:
        stronger = max(10 * l2, 1)
        super().__init__(
            "The fit did not converge, so there is no result to show. "
            f"Use fewer predictors, or an L2 penalty of {stronger:g}.",
            Remedy(f"Use an L2 penalty of {stronger:g}", {"l2": stronger}),
            option="l2",
        )


@dataclass(frozen=True)
class Estimate:
    """A converged fit. It lives in the coordinates of `basis`; its properties are in the data's own units."""

    method: Method
    scaling: Scaling
    basis: Basis
    coordinates: np.ndarray
    root: np.ndarray  # the coordinates' covariance is rootᵀ·root
    separation: Separation | None

    def at(self, coordinates: np.ndarray) -> Point | FirthPoint:
        """Return the loss that this estimate minimises, at other coordinates."""
        objective = self.basis.objective
        return FirthPoint(objective, coordinates) if self.method == "firth" else objective.at(coordinates)

    @cached_property
    def best(self) -> Point | FirthPoint:
        return self.at(self.coordinates)

    @property
    def scores(self) -> np.ndarray:
        """The fitted log-odds of each row."""
        return (self.best.plain if isinstance(self.best, FirthPoint) else self.best).scores

    @property
    def weights(self) -> np.ndarray:
        """The coefficients of the scaled columns."""
        weights: np.ndarray = self.basis.vectors @ self.coordinates
        return weights

    @cached_property
    def coefficients(self) -> np.ndarray:
        """One for each term, and 0 for a redundant one."""
        return self.scaling.to_original(self.weights)

    @cached_property
    def readers(self) -> np.ndarray:
        """terms × coordinates: each row reads one coefficient off the coordinates."""
        return self.scaling.to_original(self.basis.vectors.T).T

    @cached_property
    def weights_root(self) -> np.ndarray:
        """The covariance of `weights` is this matrix's transpose times itself."""
        return multiply(self.root, np.ascontiguousarray(self.basis.vectors.T))

    @cached_property
    def standard_errors(self) -> np.ndarray:
        errors: np.ndarray = np.hypot.reduce(self.scaling.to_original(self.weights_root), axis=0)
        return errors

    @cached_property
    def infinite(self) -> np.ndarray:
        """True for each term whose maximum-likelihood coefficient is infinite."""
        if self.separation is None:
            return np.zeros(len(self.weights), dtype=bool)
        if self.separation.complete:
            return np.asarray(self.basis.vectors.any(axis=1))
        span = self.separation.span
        span = np.where(np.abs(span) > 1e-7 * np.abs(span).max(axis=0), span, 0)
        infinite = np.asarray(span.any(axis=1))
        # The intercept is a sum over the scaled terms, and is finite when that sum cancels.
        parts = span * np.append(1, -self.scaling.centres[1:] / self.scaling.spreads[1:])[:, None]
        infinite[0] = (np.abs(parts.sum(axis=0)) > 1e-7 * np.abs(parts).sum(axis=0)).any()
        return infinite


def estimate(objective: Objective, scaling: Scaling, start: np.ndarray | None = None) -> Estimate:
    """Fit a summed objective whose columns were scaled by `scaling`."""
    optimum = minimise(objective, start)
    if optimum.status == Status.CONVERGED:
        method: Method = "l2" if objective.l2 else "mle"
        return Estimate(method, scaling, optimum.basis, optimum.coordinates, optimum.root, None)
    if optimum.status == Status.SEPARATED:
        with np.errstate(under="ignore"):
            found = firth(Basis.of(objective))
        if found:
            basis, point = found
            return Estimate("firth", scaling, basis, point.weights, point.root, optimum.separation)
    raise NotConverged(objective.l2)
