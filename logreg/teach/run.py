"""A run of gradient descent that is advanced a little at a time, and can be looked at step by step."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from time import perf_counter
from typing import Any

import numpy as np

from logreg.core import rules
from logreg.core.descent import OutOfRange, State, descend, estimate, mini_batches
from logreg.core.objective import Objective, Point
from logreg.messages import InputError, Remedy
from logreg.teach.problem import Problem

# A run keeps every one of its first steps, where most happens, and evenly spaced ones after them.
FIRST_KEPT = 500
LATER_KEPT = 1500


class Run:
    def __init__(self, problem: Problem, settings: Mapping[str, Any]) -> None:
        """`settings` holds the checked settings of the group "training"."""
        self.problem = problem
        self.method: str = settings["method"]
        self.length: int = settings["steps"]
        self.rate: float = settings["rate"] or _default_rate(problem, self.method)
        self.rule = _rule(self.method, self.rate, settings["momentum"])
        is_partial = self.method == "mini-batch" and settings["batch"] < problem.objective.rows
        self.rows = (
            mini_batches(problem.objective, settings["batch"], settings["seed"]) if is_partial else None
        )
        # Not a method: `_steps` would then hold the run, and the data would outlive it until a collection.
        self.batch = partial(_batch, problem.objective, self.rows)

        self.states: list[State] = []
        self.losses: list[float] = []
        self.held_out_losses: list[float] = []
        self.first_gradient = np.zeros(problem.objective.terms)
        self.overflowed = False
        # An odd spacing keeps a bounce between two points visible.
        self._spacing = max(math.ceil((self.length - FIRST_KEPT) / LATER_KEPT), 1) | 1
        self._seen = State(0, _start(problem, settings["start"]))  # the step that was last looked at
        self._steps = self._from(self._seen)

    @property
    def done(self) -> bool:
        return self.overflowed or (bool(self.states) and self.states[-1].step == self.length)

    @property
    def steps(self) -> np.ndarray:
        """The numbers of the steps that are kept."""
        return np.array([state.step for state in self.states])

    @property
    def path(self) -> np.ndarray:
        """The weights at each step that is kept."""
        return np.array([state.weights for state in self.states])

    def advance(self, seconds: float = math.inf) -> None:
        """Take steps until the run is done or the time is up."""
        if self.done:
            return
        deadline = perf_counter() + seconds
        try:
            with np.errstate(all="ignore"):
                for state, point in self._steps:
                    step = state.step
                    if step < FIRST_KEPT or step % self._spacing == 0 or step == self.length:
                        self._keep(state, point)
                    if step == self.length or perf_counter() > deadline:
                        return
        except OutOfRange:
            if not self.states:
                raise
            self.overflowed = True

    def at(self, step: int, patience: float = math.inf) -> tuple[State, Point]:
        """Return any step up to the last one kept. One that was not kept is taken again, exactly.

        If that means taking more than `patience` steps, the nearest known step before it is returned.
        """
        step = min(step, self.states[-1].step)
        known = self.states[bisect_right(self.states, step, key=lambda state: state.step) - 1]
        if known.step < self._seen.step <= step:
            known = self._seen
        ahead = step - known.step
        with np.errstate(all="ignore"):
            self._seen, point = next(islice(self._from(known), ahead if ahead <= patience else 0, None))
        return self._seen, point

    def whole(self, point: Point) -> Point:
        """Return the objective of all the training rows at a step's weights."""
        return point if self.rows is None else self.problem.objective.at(point.weights)

    def _from(self, state: State) -> Iterator[tuple[State, Point]]:
        return descend(self.batch, self.rule, state)

    def _keep(self, state: State, point: Point) -> None:
        loss = self.whole(point).loss
        if not math.isfinite(loss):
            raise OutOfRange(state.step)
        if not self.states:
            self.first_gradient = point.gradient
        self.states.append(state)
        self.losses.append(loss)
        if self.problem.held_out:
            self.held_out_losses.append(self.problem.held_out.at(state.weights).loss)


def _batch(whole: Objective, rows: Callable[[int], np.ndarray] | None, step: int) -> Objective:
    """Return the objective that this step descends."""
    return whole if rows is None else estimate(whole, rows(step))


def _rule(method: str, rate: float, momentum: float) -> rules.Rule:
    if method == "momentum":
        return rules.Momentum(rate, momentum)
    if method == "adam":
        return rules.Adam(rate)
    return rules.Newton(rate) if method == "newton" else rules.Plain(rate)


def _default_rate(problem: Problem, method: str) -> float:
    if method == "newton":
        return 1.0
    if method == "adam":
        return 0.1
    # Half the safe rate has the best guaranteed progress. A mini-batch's noisy gradient needs less.
    return float(f"{problem.safe_rate / (10 if method == 'mini-batch' else 2):.2g}")


def _start(problem: Problem, start: Any) -> np.ndarray:
    terms = problem.objective.terms
    weights = np.zeros(terms) if start is None else np.array(start, dtype=float)
    if weights.shape != (terms,) or not np.isfinite(weights).all():
        raise InputError(
            f"The starting weights must be {terms} finite numbers, the bias first.",
            Remedy("Start from zero", {"start": None}),
            option="start",
        )
    if not problem.has_bias:
        weights[0] = 0
    return weights
