"""Variance inflation factors, from the coefficients' covariance, as R's `car::vif` has them."""

from collections.abc import Sequence

import numpy as np

from logreg.core.basis import invert_lower
from logreg.stats.estimate import Estimate


class Inflation:
    def __init__(self, fit: Estimate, terms: Sequence[int]) -> None:
        """`terms` are the estimated ones, without the intercept."""
        self._places = {term: place for place, term in enumerate(terms)}
        # The covariance is rootᵀ·root and its inverse is inverse·inverseᵀ. Forming either would lose digits.
        self._root = _triangle(fit.weights_root[:, list(terms)])
        self._inverse = invert_lower(self._root.T).T

    def of(self, terms: Sequence[int]) -> float:
        """Return by what factor the other terms inflate the generalised variance of these."""
        places = [self._places[term] for term in terms]
        logs = _log_volume(self._root[:, places]) + _log_volume(self._inverse[places].T)
        return float(np.exp(min(2 * logs, 700)))


def _triangle(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.qr(vectors, mode="r"))


def _log_volume(vectors: np.ndarray) -> float:
    return float(np.log(np.abs(_triangle(vectors).diagonal())).sum())
