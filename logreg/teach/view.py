"""The data as it is drawn: points over one or two predictors, and the model's probabilities behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np

from logreg.core import chance
from logreg.core.objective import sigmoid
from logreg.core.products import combine
from logreg.data.design import Cases
from logreg.data.formula import Predictor
from logreg.teach.problem import Problem

MOST_POINTS = 1000
GRID = {1: 241, 2: 65}  # nodes along each axis, by the number of axes
MARGIN = 0.1


@dataclass(frozen=True)
class Axis:
    name: str
    levels: tuple[str, ...] | None
    low: float
    high: float
    positions: np.ndarray  # of the points; those of a category are spread out about their level


@dataclass(frozen=True)
class Held:
    """A predictor's typical value, at which it is held when it is on no axis."""

    name: str
    value: float
    level: str | None


@dataclass(frozen=True)
class Scene:
    """The part of the picture that does not move."""

    axes: list[Axis]
    typical: list[Held]
    labels: np.ndarray
    counts: np.ndarray | None
    origins: np.ndarray
    trained: int  # this many points come first and are trained on; the rest are held out
    total: int  # how many points there are to sample from
    nodes: int


@dataclass(frozen=True)
class Picture:
    """The part that moves with the weights. The grid runs along the first axis fastest."""

    grid_scores: np.ndarray
    grid_probabilities: np.ndarray
    probabilities: np.ndarray
    wrong: np.ndarray


class DataView:
    def __init__(self, problem: Problem, names: Sequence[str]) -> None:
        formula = problem.cases.formula
        parts = [cases for cases in (problem.cases, problem.held_out_cases) if cases is not None]
        total = sum(map(len, parts))
        shown = [_sample(cases, max(MOST_POINTS * len(cases) // total, 1)) for cases in parts]
        axes = [_axis(predictor, shown) for predictor in _chosen(shown[0], names)]
        typical = {predictor: problem.cases.typical(predictor) for predictor in formula.predictors}
        self.scene = Scene(
            axes,
            [Held(p.name, value, p.levels[int(value)] if p.levels else None) for p, value in typical.items()],
            np.concatenate([cases.labels for cases in shown]),
            None
            if shown[0].counts is None
            else np.concatenate([np.asarray(cases.counts) for cases in shown]),
            np.concatenate([cases.origins for cases in shown]),
            len(shown[0]),
            total,
            GRID[max(len(axes), 1)],
        )

        values = {predictor.name: np.array(value) for predictor, value in typical.items()}
        grids = np.meshgrid(*(np.linspace(axis.low, axis.high, self.scene.nodes) for axis in axes))
        for axis, grid in zip(axes, grids, strict=True):
            nodes = grid.ravel()
            values[axis.name] = np.clip(nodes.round(), 0, len(axis.levels) - 1) if axis.levels else nodes
        self._grid = problem.scaling.apply(formula.encode(values, self.scene.nodes ** len(axes)))
        self._points = problem.scaling.apply(np.hstack([cases.matrix() for cases in shown]))

    def at(self, weights: np.ndarray) -> Picture:
        grid, points = combine(weights, self._grid), combine(weights, self._points)
        return Picture(grid, sigmoid(grid), sigmoid(points), (points >= 0) != self.scene.labels)


def _sample(cases: Cases, most: int) -> Cases:
    """Return a seeded sample, and every point that was added by hand."""
    own = int((cases.origins >= 0).sum())
    return cases.take(np.append(chance.sample(Random(0), own, most), np.arange(own, len(cases))))


def _chosen(cases: Cases, names: Sequence[str]) -> list[Predictor]:
    """Return the named predictors, made up to two with others: first the numbers that take many values."""
    by_name = {predictor.name: predictor for predictor in cases.formula.predictors}
    named = [by_name[name] for name in names if name in by_name]
    varied = (each for each in by_name.values() if not each.levels and len(set(cases.values[each.name])) > 2)
    return list(dict.fromkeys([*named, *islice(varied, 2), *by_name.values()]))[:2]


def _axis(predictor: Predictor, shown: Sequence[Cases]) -> Axis:
    values = np.concatenate([cases.values[predictor.name] for cases in shown])
    if predictor.levels:
        spread = 0.6 * (chance.uniform(Random(predictor.name), len(values)) - 0.5)
        return Axis(predictor.name, predictor.levels, -0.5, len(predictor.levels) - 0.5, values + spread)
    # Points added by hand widen the axis only if they are outside it, so that clicking does not move it.
    own = values[np.concatenate([cases.origins for cases in shown]) >= 0]
    low, high = (own.min(), own.max()) if len(own) else (values.min(), values.max())
    margin = MARGIN * (high - low) or 1.0
    return Axis(
        predictor.name, None, min(low - margin, values.min()), max(high + margin, values.max()), values
    )
