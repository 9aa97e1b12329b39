"""Standardising columns, and translating weights between standardised columns and the data's own units."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Scaling:
    """Each term was replaced by (value − centre) / spread. The bias has centre 0 and spread 1."""

    centres: np.ndarray
    spreads: np.ndarray

    @classmethod
    def none(cls, terms: int) -> "Scaling":
        return cls(np.zeros(terms), np.ones(terms))

    def apply(self, columns: np.ndarray) -> np.ndarray:
        """Return other rows (terms × rows) scaled in the same way."""
        scaled: np.ndarray = (columns - self.centres[:, None]) / self.spreads[:, None]
        return scaled

    def to_original(self, weights: np.ndarray) -> np.ndarray:
        """Return the weights that give the same scores on the unscaled columns. Terms are the last axis."""
        original: np.ndarray = weights / self.spreads
        original[..., 0] -= original @ self.centres
        return original

    def to_standard(self, weights: np.ndarray) -> np.ndarray:
        """The reverse of `to_original`."""
        standard: np.ndarray = weights * self.spreads
        standard[..., 0] += weights @ self.centres
        return standard


def standardise(
    columns: np.ndarray, counts: np.ndarray | None = None, uncentred: Container[int] = ()
) -> Scaling:
    """Give every term but the bias mean 0 and variance 1, in place. A constant term becomes all zeros.

    The terms in `uncentred` are only divided by their spread, so that their zeros stay zeros.
    """
    scaling = Scaling.none(len(columns))
    shares = None if counts is None else counts / counts.sum()

    def mean(values: np.ndarray) -> float:
        return float(values.mean() if shares is None else (values * shares).sum())

    for term, values in enumerate(columns[1:], start=1):
        low, high = float(values.min()), float(values.max())
        if low == high:
            scaling.centres[term], values[:] = low, 0
            continue
        # Within [−1, 1] nothing overflows or underflows when squared, and a large offset costs no digits.
        middle, reach = low / 2 + high / 2, high / 2 - low / 2
        if term in uncentred:
            values /= reach
            spread = (mean(values * values) - mean(values) ** 2) ** 0.5 or 1.0
            values /= spread
            scaling.spreads[term] = spread * reach
            continue
        values -= middle
        values /= reach
        centre = mean(values)
        values -= centre
        spread = mean(values * values) ** 0.5 or 1.0
        values /= spread
        scaling.centres[term], scaling.spreads[term] = middle + centre * reach, spread * reach
    return scaling
