"""An objective that descends on the caller's own array, which it neither copies nor changes.

`Objective` folds the bias and the labels' signs into a copy of the data. On wide data that copy costs as
much as several steps and doubles the memory, while applying them at each step costs next to nothing.
"""

from dataclasses import dataclass, field

import numpy as np

from logreg.core import products
from logreg.core.objective import Objective

FEWEST_FEATURES = 100


@dataclass(frozen=True, kw_only=True)
class BorrowedObjective(Objective):
    """The same loss and gradient as `Objective`. With no signed matrix, it has no Hessian and no subsets."""

    signed: np.ndarray = field(init=False, repr=False, compare=False)
    columns: np.ndarray  # features × rows

    @property
    def terms(self) -> int:
        return len(self.columns) + 1

    def combine(self, weights: np.ndarray) -> np.ndarray:
        scores: np.ndarray = (weights[0] + products.combine(weights[1:], self.columns)) * self.signs
        return scores

    def correlate(self, values: np.ndarray) -> np.ndarray:
        signed = values * self.signs
        return np.append(signed.sum(), products.correlate(self.columns, signed))
