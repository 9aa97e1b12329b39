"""Contours of the loss over two weights.

The loss is convex, so each contour is crossed exactly once by every ray from a point inside it. Following
rays from the optimum gives smooth outlines even of a ravine far too thin for a grid to see.
"""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from logreg.core import chance
from logreg.core.newton import Status, minimise
from logreg.core.objective import Objective
from logreg.core.products import combine, multiply
from logreg.teach.problem import Problem

MOST_ROWS = 600
RAYS = 60
# The contours' heights above the centre, as shares of the height of zero weights.
HEIGHTS = np.array([0.01, 0.04, 0.1, 0.2, 0.35, 0.6, 1, 1.6, 2.5, 4, 6.5, 10, 16, 25])
# Where each ray is measured, in units that make the bowl round and the height of zero weights about 1.
RADII = np.geomspace(0.04, 300, 22)


@dataclass(frozen=True)
class Surface:
    plane: tuple[int, int]  # the terms on the two axes
    centre: np.ndarray  # every weight at the point that the slice goes through
    at_optimum: bool  # False when there is no finite optimum to go through
    levels: np.ndarray
    outlines: np.ndarray  # levels × rays × 2
    sample: int | None  # how many rows it was drawn from, if not from all


def surface(problem: Problem, plane: tuple[int, int]) -> Surface:
    whole = problem.objective
    at_optimum = problem.goal.status is Status.CONVERGED
    centre = problem.goal.nearest(np.zeros(whole.terms)) if at_optimum else _far_point(problem)
    bottom = whole.at(centre)
    # The contours are spaced to suit the climb back to zero: of all the weights, or of these two if less.
    off_plane = centre.copy()
    off_plane[list(plane)] = 0
    climb = min(whole.at(weights).loss for weights in (np.zeros(whole.terms), off_plane)) - bottom.loss
    depth = max(climb, 1e-4 * whole.cases * whole.scale)

    # Two terms and one more that holds everything else's part of the score: an objective of three weights.
    sample = whole.subset(chance.sample(Random(0), whole.rows, MOST_ROWS))
    flat = replace(
        sample,
        signed=np.vstack([combine(centre, sample.signed), sample.signed[list(plane)]]),
        l2=0.0,
        scale=whole.scale * whole.cases / sample.cases,
    )
    origin = flat.at(np.array([1.0, 0, 0]))
    stiffness = whole.penalties[list(plane)] * whole.scale
    directions = _directions(origin.hessian[1:, 1:] + np.diag(stiffness), depth)
    moves = directions[:, None] * RADII[:, None]  # rays × radii × 2

    # The sample gives the curvature. The slope at the centre is the whole data's, so the bottom stays put.
    tilt = bottom.gradient[list(plane)] - origin.gradient[1:]
    rises = flat.scale * _losses(flat, moves) - origin.loss + moves @ tilt + moves**2 @ stiffness / 2
    # A rise grows as the square of the radius near the bottom and in step with it far out: straight in logs.
    logs = np.log(np.maximum.accumulate(np.maximum(rises / depth, 1e-12), axis=1))
    reach = np.exp([np.interp(np.log(HEIGHTS), ray, np.log(RADII)) for ray in logs])
    outlines = centre[list(plane)] + reach.T[:, :, None] * directions
    size = sample.rows if sample.rows < whole.rows else None
    return Surface(plane, centre, at_optimum, bottom.loss + depth * HEIGHTS, outlines, size)


def _far_point(problem: Problem) -> np.ndarray:
    """Return a point well down a slope that has no bottom: the optimum under a light penalty."""
    standard, scaling = problem.cases.objective(l2=0.02)
    return problem.scaling.to_standard(scaling.to_original(minimise(standard).weights))


def _directions(hessian: np.ndarray, depth: float) -> np.ndarray:
    """Return steps spread evenly round the ellipse on which a bowl of this curvature has risen by `depth`."""
    sizes = np.sqrt(hessian.diagonal())
    sizes[sizes == 0] = 1
    values, vectors = np.linalg.eigh(hessian / sizes / sizes[:, None])
    angles = np.linspace(0, 2 * np.pi, RAYS, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    directions: np.ndarray = (circle * np.sqrt(2 * depth / np.maximum(values, 1e-12))) @ vectors.T / sizes
    return directions


def _losses(flat: Objective, moves: np.ndarray) -> np.ndarray:
    """Return the summed loss after each move, a ray at a time: a `Point` for each would be too slow."""
    losses = []
    for ray in np.insert(moves, 0, 1.0, axis=2):
        scores = multiply(ray, flat.signed)
        losses.append(flat.weigh(np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores)))).sum(axis=1))
    return np.array(losses)
