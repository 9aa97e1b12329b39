"""The exact optimum by Newton's method, or the proof that there is none.

A row's margin is its score for its own label. The classes are *separated* when some direction raises a
margin and lowers none: the loss then falls for ever along it. Both verdicts come with a proof, so neither
needs a linear program. Separation is shown by the direction itself. A finite optimum is shown by a Newton
step that raises no margin by 1, for that step gives positive row weights under which the signed rows sum
to zero, and no direction can then raise some and lower none.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from logreg.core.basis import REDUNDANT, Basis, inverse_root
from logreg.core.objective import Objective, Point
from logreg.core.products import combine, multiply
from logreg.core.quasi_newton import ROUNDING, close_enough, improve

MAX_HESSIANS = 100
# The fit has converged when Newton's step moves no score by more than this. That step is then taken too.
SETTLED = 1e-7
# A Hessian that magnifies rounding errors by more than this is nearly flat in some direction.
FLAT = 1e9


class Status(StrEnum):
    CONVERGED = "converged"
    SEPARATED = "separated"
    NOT_CONVERGED = "not converged"


@dataclass(frozen=True)
class Separation:
    direction: np.ndarray  # a change of the weights that raises the margins of `rows` and moves no other
    rows: np.ndarray  # True for each row that can be predicted perfectly
    span: np.ndarray  # terms × any: spans all such directions, so a term that is zero here stays finite

    @property
    def complete(self) -> bool:
        return bool(self.rows.all())


@dataclass(frozen=True)
class Optimum:
    """The end of a fit. Under separation `loss` is the floor that is approached but never reached, and
    `weights` is a point on the way. A redundant term has weight 0 and is in `basis.dropped`."""

    status: Status
    loss: float
    basis: Basis
    coordinates: np.ndarray
    root: np.ndarray  # `inverse_root` of the last Hessian, in the coordinates of `basis`
    separation: Separation | None = None

    @property
    def weights(self) -> np.ndarray:
        weights: np.ndarray = self.basis.vectors @ self.coordinates
        return weights


def minimise(objective: Objective, start: np.ndarray | None = None) -> Optimum:
    """Return the minimum of `objective`, which is best given standardised columns."""
    basis = Basis.of(replace(objective, scale=1.0))
    first = np.zeros(basis.objective.terms) if start is None else basis.coordinates(objective, start)
    with np.errstate(under="ignore"):
        optimum = _newton(basis, first)
    return replace(optimum, loss=optimum.loss * objective.scale)


def _newton(first_basis: Basis, start: np.ndarray) -> Optimum:
    basis, root = first_basis, first_basis.root
    point = basis.objective.at(start)
    if not len(start):  # Without a bias, the rows may be all zeros.
        return Optimum(Status.CONVERGED, point.loss, basis, start, root)
    for _ in range(MAX_HESSIANS):
        point = _coast(point, root)
        if _all_right(point):
            everything = Separation(basis.vectors @ point.weights, point.wrong_scores < 0, basis.vectors)
            return Optimum(Status.SEPARATED, 0.0, basis, point.weights, root, everything)

        root = inverse_root(point.hessian)
        step = -(root @ point.gradient) @ root
        decrement = -step @ point.gradient
        raises = -basis.objective.combine(step)
        flat = basis is not first_basis or basis.inflation(root) > FLAT

        if not basis.objective.l2 and (flat or (decrement < 0.01 and raises.max() > 0.5)):
            suspects = (raises > 0.05) | (point.wrong_scores < -7)
            if found := _separation(first_basis, suspects):
                return Optimum(Status.SEPARATED, found[0], basis, point.weights, root, found[1])
            if flat and decrement < 0.01 and basis is first_basis:
                basis = basis.transformed(root)
                point = basis.objective.at(np.linalg.solve(root.T, point.weights))
                root = inverse_root(point.hessian)
                continue
        settled = (np.abs(raises) <= SETTLED * (1 + np.abs(point.wrong_scores))).all()
        # Where float64 sees no slope at all, no step can do better, and the standard error will say so.
        if settled or (flat and decrement < ROUNDING * (1 + point.loss)):
            return Optimum(Status.CONVERGED, point.loss, basis, point.weights + step * settled, root)
    return Optimum(Status.NOT_CONVERGED, point.loss, basis, point.weights, root)


def _coast(point: Point, root: np.ndarray) -> Point:
    """Go on with the last Hessian for about as long as it would take to form a few new ones."""
    objective = point.objective
    enough = 1e-18 * min(objective.cases, 1e6)

    def done(point: Point, decrement: float) -> bool:
        return close_enough("Fitting", decrement, enough) or _all_right(point)

    return improve(objective.at, point, root, 7 + objective.terms // 6, done)[0]


def _all_right(point: Point) -> bool:
    """Say whether the weights themselves separate the classes, with room to spare for rounding."""
    return point.worst < -0.5 and not point.objective.l2


def _separation(basis: Basis, suspects: np.ndarray) -> tuple[float, Separation] | None:
    """Look for a separating direction that moves only the `suspects`. Return the loss's floor with it."""
    objective = basis.objective
    if suspects.all() or not suspects.any():
        return None
    free = Basis.of(objective.subset(np.flatnonzero(~suspects))).null
    if not free.size:
        return None

    # The suspects, seen only along the directions that leave the other rows alone, are a smaller problem.
    rows = np.flatnonzero(suspects)
    signed = objective.signed[:, rows]
    moves = multiply(free.T, signed)
    sizes = np.abs(objective.signed).max(axis=1, keepdims=True)
    moves[np.abs(moves) < REDUNDANT * np.abs(free * sizes).sum(axis=0)[:, None]] = 0
    moved = moves.any(axis=0)
    if not moved.any():
        return None
    inner = minimise(Objective(np.ascontiguousarray(moves[:, moved]), np.ones(moved.sum()))).separation
    if inner is None:
        return None
    separated = np.zeros(objective.rows, dtype=bool)
    separated[rows[moved][inner.rows]] = True
    direction = free @ inner.direction

    # The rows that are left give the floor, and may hold a separation of their own.
    others = np.flatnonzero(~separated)
    rest = minimise(objective.subset(others))
    span = rest.basis.null
    if rest.separation:
        signed = objective.signed[:, separated]
        losses, gains = combine(rest.separation.direction, signed), -combine(direction, signed)
        outweigh = (losses[gains > 0] / gains[gains > 0]).max(initial=0)  # A gain can round to nothing.
        direction = rest.separation.direction + (1 + 2 * outweigh) * direction
        separated[others[rest.separation.rows]] = True
        span = np.column_stack([span, rest.separation.span])
    return rest.loss, Separation(basis.vectors @ direction, separated, multiply(basis.vectors, span))
