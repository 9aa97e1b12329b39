"""What stays fixed while runs come and go: the objective, how sharply it curves, and its optimum."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from logreg.core.descent import steepest_curvature
from logreg.core.newton import Status, minimise
from logreg.core.objective import Objective
from logreg.core.products import gram, quickest_order
from logreg.core.scaling import Scaling, standardise
from logreg.data.design import Cases
from logreg.messages import InputError, Remedy
from logreg.teach.split import split

# Laying the matrix out for speed takes a second copy for a moment, which the largest cannot afford.
MOST_CELLS_COPIED = 40_000_000


@dataclass(frozen=True)
class Goal:
    """Where descent is heading. Weights are those that are trained, so standardised when the columns are."""

    status: Status
    loss: float  # under separation, the floor that is approached but never reached
    weights: np.ndarray
    free: np.ndarray  # terms × any, orthonormal: changes of the weights that change no score

    def nearest(self, weights: np.ndarray) -> np.ndarray:
        """Return the optimum nearest to `weights`. With redundant terms there are many, all equally good."""
        nearest: np.ndarray = self.weights + self.free @ ((weights - self.weights) @ self.free)
        return nearest


class Problem:
    SETTINGS = ("l2", "loss", "standardise", "bias", "holdout", "seed", "added", "removed")

    def __init__(self, cases: Cases, settings: Mapping[str, Any]) -> None:
        """`settings` holds the checked values of `Problem.SETTINGS`; the edits by hand may be left out."""
        self._given = cases, settings
        edits = settings.get("added") or (), settings.get("removed") or ()
        self.cases, self.held_out_cases = split(cases, settings["holdout"], settings["seed"], *edits)
        self.standardised: bool = settings["standardise"]
        self.has_bias: bool = settings["bias"]
        summed, self.scaling = self.cases.objective(self.standardised, settings["l2"])
        if not self.has_bias:
            self.scaling = _take_out_bias(summed, self.scaling)
        if summed.signed.size <= MOST_CELLS_COPIED:
            summed = replace(summed, signed=np.asarray(summed.signed, order=quickest_order(summed.terms)))
        self.objective = summed.mean() if settings["loss"] == "mean" else summed
        self.held_out = None if self.held_out_cases is None else self.measure(self.held_out_cases)

    def with_bias(self) -> "Problem":
        """Return this problem, with its columns scaled as they are, but free to learn a bias."""
        other = Problem(*self._given)
        other.objective.signed[0], other.has_bias = other.objective.signs, True
        return other

    def measure(self, cases: Cases) -> Objective:
        """Return the unpenalised loss of other cases, scaled to compare with the training loss."""
        other = Objective.of(self.scaling.apply(cases.matrix()), cases.labels, cases.counts)
        return replace(other, scale=self.objective.scale * self.objective.cases / other.cases)

    @cached_property
    def safe_rate(self) -> float:
        """Below this rate, every full-batch step lowers the loss."""
        with np.errstate(all="ignore"):
            return 2 / (steepest_curvature(self.objective) or 1.0)

    @cached_property
    def steepest_terms(self) -> list[int]:
        """The two terms, bias aside, whose weights move first and furthest from zero."""
        with np.errstate(all="ignore"):
            slopes = np.abs(self.objective.at(np.zeros(self.objective.terms)).gradient[1:])
        return sorted((1 + np.argsort(-slopes, kind="stable")[:2]).tolist())

    @cached_property
    def yardstick(self) -> Scaling:
        """What would standardise the trained columns. Distances between weights are fair in those units."""
        if self.standardised:
            return Scaling.none(self.objective.terms)
        return standardise(self.cases.matrix(), self.cases.counts)

    @cached_property
    def goal(self) -> Goal:
        objective, scaling = self.objective, Scaling.none(self.objective.terms)
        if not self.standardised and self.has_bias and not objective.l2:
            # The optimum is the same model in any units, and standardised ones find it most accurately.
            standard, scaling = self.cases.objective()
            objective = replace(standard, scale=objective.scale)
        optimum = minimise(objective)
        free = np.zeros((objective.terms, 0))
        if redundant := len(optimum.basis.dropped):
            flattest = np.linalg.eigh(gram(objective.signed, np.ones(objective.rows)))[1][:, :redundant]
            free = np.linalg.qr(scaling.to_original(flattest.T).T)[0]
        return Goal(optimum.status, optimum.loss, scaling.to_original(optimum.weights), free)


def _take_out_bias(objective: Objective, scaling: Scaling) -> Scaling:
    """Zero the bias's term, and undo the centring, which would bring a bias back. Return the new scaling."""
    objective.signed[0] = 0
    for term in np.flatnonzero(scaling.centres):
        objective.signed[term] += objective.signs * (scaling.centres[term] / scaling.spreads[term])
    if not objective.signed.any():
        message = "With no bias and no predictor, there is nothing to learn."
        raise InputError(message, Remedy("Learn a bias", {"bias": True}))
    return replace(scaling, centres=np.zeros(objective.terms))
