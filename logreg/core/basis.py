"""Coordinates in which the weights can be solved for accurately, whatever the columns' correlation.

The Hessian squares the columns' condition number. So a column that the earlier ones nearly explain is
replaced by the part that they do not, and a column that they explain entirely is dropped, as R drops it.
"""

from dataclasses import dataclass, replace

import numpy as np

from logreg.core import products
from logreg.core.objective import Objective
from logreg.core.products import combine, correlate, multiply

# With less than this share of its length unexplained, a column is measured on the data, not on XᵀX.
CLOSE = 1e-3
# With less than this share, what is left is rounding error.
REDUNDANT = 1e-9
# So many rows for each term give a Hessian that is good enough to steer by.
ROWS_A_TERM = 16


def invert_lower(lower: np.ndarray) -> np.ndarray:
    """Invert a lower triangular matrix by halves. `inv` alone cannot know of the zeros, and takes longer."""
    if len(lower) <= 48:
        return np.tril(np.linalg.inv(lower))
    half, inverse = len(lower) // 2, np.zeros(lower.shape)
    top, bottom = invert_lower(lower[:half, :half]), invert_lower(lower[half:, half:])
    inverse[:half, :half], inverse[half:, half:] = top, bottom
    inverse[half:, :half] = -multiply(bottom, multiply(lower[half:, :half], top))
    return inverse


def inverse_root(matrix: np.ndarray) -> np.ndarray:
    """Return the lower triangular R with RᵀR = matrix⁻¹.

    A matrix that rounding has made singular gets the least addition to its diagonal that mends it.
    """
    sizes = np.sqrt(matrix.diagonal())
    sizes[sizes == 0] = 1
    unit = matrix / sizes / sizes[:, None]
    ridge = 1e-15
    while True:
        try:
            root: np.ndarray = invert_lower(np.linalg.cholesky(unit)) / sizes
            return root
        except np.linalg.LinAlgError:
            unit += ridge * np.eye(len(unit))
            ridge *= 10


@dataclass(frozen=True)
class Basis:
    """An objective over new coordinates, with the way back: weights = vectors @ coordinates."""

    objective: Objective
    vectors: np.ndarray  # terms × coordinates
    null: np.ndarray  # terms × dropped terms: for each, a change of the weights that moves no score
    dropped: tuple[int, ...]
    root: np.ndarray  # `inverse_root` of the Hessian at zero, or of an estimate of it
    sizes: np.ndarray  # the square roots of that Hessian's diagonal

    @classmethod
    def of(cls, objective: Objective) -> "Basis":
        """Return a basis for a summed objective. It keeps the columns as they are whenever it can."""
        terms = objective.terms
        vectors = np.eye(terms)
        if objective.l2 and objective.rows < terms - 1:
            # A penalised optimum lies in the span of the rows, and a rotation leaves ‖w‖ unchanged.
            rotation, rotated = np.linalg.qr(objective.signed[1:])
            objective = replace(objective, signed=np.vstack([objective.signed[0], rotated]))
            vectors = np.column_stack([vectors[0], np.vstack([np.zeros(objective.rows), rotation])])
        if sampled := _sampled(objective):
            return cls(objective, vectors, np.empty((terms, 0)), (), *sampled)
        hessian = objective.gram(objective.weigh(np.full(objective.rows, 0.25)))
        root = inverse_root(hessian + np.diag(objective.penalties))
        basis = cls(objective, vectors, np.empty((terms, 0)), (), root, np.sqrt(hessian.diagonal()))
        if objective.l2 or (basis.sizes.all() and basis.inflation(root) < CLOSE**-2):
            return basis
        return _orthogonalised(objective, hessian)

    def inflation(self, root: np.ndarray) -> float:
        """Return by what factor, at worst, a Hessian with this `inverse_root` magnifies rounding errors."""
        return _inflation(root, self.sizes)

    def transformed(self, root: np.ndarray) -> "Basis":
        """Return the basis in which the Hessian that has this `inverse_root` becomes the identity."""
        objective = replace(self.objective, signed=multiply(root, self.objective.signed))
        return replace(self, objective=objective, vectors=multiply(self.vectors, root.T))

    def coordinates(self, objective: Objective, weights: np.ndarray) -> np.ndarray:
        """Return the coordinates that give the scores that `weights` give in the original `objective`."""
        if objective.signed is self.objective.signed:
            return weights
        scores = objective.weigh(objective.combine(weights))
        fitted: np.ndarray = self.root @ self.objective.correlate(scores / 4) @ self.root
        return fitted


def _sampled(objective: Objective) -> tuple[np.ndarray, np.ndarray] | None:
    """Return a basis's `root` and `sizes` from a sample of the rows, if it shows that no column is close.

    The rows left out can only add to what is unexplained of a column, and the root only steers.
    """
    stride = objective.rows // max(ROWS_A_TERM * objective.terms, 4000)
    if products.HAS_BLAS or stride < 2 or objective.counts is not None:  # With BLAS it saves nothing.
        return None
    sample = objective.subset(np.arange(0, objective.rows, stride))
    hessian = sample.gram(np.full(sample.rows, stride / 4))
    squares = np.einsum("tr,tr->t", objective.signed, objective.signed) / 4
    if not (np.abs(hessian.diagonal() - squares) < squares / 2).all():
        return None
    root, sizes = inverse_root(hessian + np.diag(objective.penalties)), np.sqrt(squares)
    return (root, sizes) if stride * _inflation(root, sizes) < CLOSE**-2 else None


def _inflation(root: np.ndarray, sizes: np.ndarray) -> float:
    return float(np.square(root * sizes).sum(axis=0).max())


def _orthogonalised(objective: Objective, hessian: np.ndarray) -> Basis:
    """Take the columns in order, as Gram–Schmidt does, but touch the data only for the close ones."""
    terms = objective.terms
    quarter = objective.weigh(np.full(objective.rows, 0.25))
    columns = np.empty_like(objective.signed)
    # Each has a row for every kept column. `overlaps` holds its products with the original columns.
    vectors, root, overlaps = np.zeros((3, terms, terms))
    null: dict[int, np.ndarray] = {}
    sizes = []
    for term, column in enumerate(objective.signed):
        kept = term - len(null)
        earlier, earlier_root = columns[:kept], root[:kept, :kept]
        vector, square = np.eye(1, terms, term)[0], hessian[term, term]
        shared = correlate(earlier_root, overlaps[:kept, term])
        explained, rest = combine(shared, earlier_root), square - shared @ shared
        if rest <= CLOSE**2 * square:
            for _ in range(2):  # The second pass takes out the rounding error of the first.
                column = column - combine(explained, earlier)
                vector -= combine(explained, vectors[:kept])
                shared = correlate(earlier_root, correlate(earlier, quarter * column))
                explained = combine(shared, earlier_root)
            rest = (quarter * column * column).sum() - shared @ shared
            if rest <= REDUNDANT**2 * square:
                null[term] = vector
                continue
            overlaps[kept] = correlate(objective.signed, quarter * column)
        else:
            overlaps[kept] = hessian[term]
        columns[kept], vectors[kept] = column, vector
        sizes.append(np.sqrt(rest + shared @ shared))
        root[kept, : kept + 1] = np.append(-explained, 1) / np.sqrt(rest)
    kept = terms - len(null)
    return Basis(
        replace(objective, signed=columns[:kept]),
        vectors[:kept].T,
        np.array(list(null.values())).reshape(-1, terms).T,
        tuple(null),
        root[:kept, :kept],
        np.array(sizes),
    )
