"""The descent loop. Every method is an update rule and a choice of rows given to this one driver."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from logreg.core import chance
from logreg.core.objective import Objective, Point
from logreg.core.rules import Memory, Rule
from logreg.messages import InputError

Batches = Callable[[int], Objective]


class State(NamedTuple):
    """Where a run stands after `step` steps: all that is needed to go on from there."""

    step: int
    weights: np.ndarray
    memory: Memory = ()


class OutOfRange(InputError):
    """Training has produced a number that float64 cannot hold."""

    def __init__(self, step: int) -> None:
        super().__init__(
            f"Training left the range of float64 by step {step:,}. "
            "Lower the learning rate, or scale the columns down."
        )


def descend(batches: Batches, rule: Rule, start: State) -> Iterator[tuple[State, Point]]:
    """Yield each state from `start` on, without end, with the objective that its step descends."""
    _, weights, memory = start
    for step in count(start.step):
        point = batches(step).at(weights)
        if not point.in_range:
            raise OutOfRange(step)
        yield State(step, weights, memory), point
        update, memory = rule.update(point, memory, step)
        weights = weights + update


def full_batch(objective: Objective) -> Batches:
    """Every step sees every row."""
    return lambda step: objective


def mini_batches(objective: Objective, size: int, seed: int) -> Callable[[int], np.ndarray]:
    """Return the rows that each step sees: every pass deals out all the rows in a new order."""
    per_pass = -(-objective.rows // size)

    @lru_cache(maxsize=1)
    def order(number: int) -> np.ndarray:
        return chance.shuffled(Random(number << 32 | seed), objective.rows)

    def rows(step: int) -> np.ndarray:
        # Dealing like cards keeps the batches equal; a last batch of one row would jolt the weights.
        number, hand = divmod(step, per_pass)
        return order(number)[hand::per_pass]

    return rows


def estimate(objective: Objective, rows: np.ndarray) -> Objective:
    """Return the objective of some rows, scaled up so that on average it equals the whole."""
    share = len(rows) / objective.rows
    return replace(objective.subset(rows), l2=objective.l2 * share, scale=objective.scale / share)


def steepest_curvature(objective: Objective) -> float:
    """Return L, the most that the loss ever curves. Any rate below 2 / L lowers it at every full step.

    As p·(1 − p) ≤ 1/4, L is the largest eigenvalue of XᵀX / 4, plus λ. Lanczos's method finds it with a few
    products, where forming XᵀX would cost as much as hundreds of steps on wide data.
    """
    basis: list[np.ndarray] = []
    images: list[np.ndarray] = []
    vector = chance.normal(Random(0), objective.terms)
    while True:
        basis.append(vector / np.linalg.norm(vector))
        images.append(objective.correlate(objective.weigh(objective.combine(basis[-1]))) / 4)
        known, imaged = np.array(basis), np.array(images)
        if not np.isfinite(np.linalg.norm(images[-1])):
            raise OutOfRange(0)
        values, vectors = np.linalg.eigh(known @ imaged.T)
        vector = images[-1] - (known @ images[-1]) @ known
        error = np.linalg.norm(vector) * abs(vectors[-1, -1])
        exhausted = len(basis) == objective.terms or np.linalg.norm(vector) <= 1e-10 * values[-1]
        if exhausted or (len(basis) >= 8 and error <= 0.02 * values[-1]):
            return float(values[-1] + error + objective.l2) * objective.scale
