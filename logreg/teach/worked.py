"""One step of a run, worked out in numbers, and how well its weights tell the classes apart."""

from dataclasses import dataclass

import numpy as np

from logreg.core.descent import State
from logreg.core.objective import Point, sigmoid
from logreg.data.selection import Selection
from logreg.teach.run import Run

ROWS_SHOWN = 5
TERMS_SHOWN = 8
BINS = 20


@dataclass(frozen=True)
class Row:
    line: int | None  # in the file; None for a point that was added by hand
    values: list[float]  # its terms as they are trained on, the bias's 1 first
    score: float
    probability: float
    label: float
    residual: float
    count: float


@dataclass(frozen=True)
class Worked:
    rows: list[Row]
    batch: int  # how many rows the gradient sums over
    scale: float  # what that sum is multiplied by
    weights: np.ndarray  # as they are trained
    gradient: np.ndarray
    update: np.ndarray
    next: np.ndarray


def work_out(run: Run, state: State, point: Point, selection: Selection) -> Worked:
    batch = point.objective
    places = np.arange(min(ROWS_SHOWN, batch.rows))
    origins = run.problem.cases.origins[places if run.rows is None else run.rows(state.step)[places]]
    lines = [selection.table.line(selection.rows[origin]) if origin >= 0 else None for origin in origins]
    signs = batch.signs[places]
    scores = point.wrong_scores[places] * signs
    probabilities, labels = sigmoid(scores), (1 - signs) / 2
    counts = np.ones(len(places)) if batch.counts is None else batch.counts[places]
    values = (batch.signed[:TERMS_SHOWN, places] * signs).T.tolist()
    cells = zip(lines, values, scores, probabilities, labels, probabilities - labels, counts, strict=True)
    update, _ = run.rule.update(point, state.memory, state.step)
    by_term = (each[:TERMS_SHOWN] for each in (state.weights, point.gradient, update, state.weights + update))
    return Worked([Row(*row) for row in cells], batch.rows, batch.scale, *by_term)


def accuracy(point: Point) -> float:
    """Return the share of cases that a threshold of 0.5 classifies correctly."""
    objective = point.objective
    return float(objective.weigh((point.scores >= 0) == (objective.signs < 0)).sum() / objective.cases)


def spread(point: Point) -> tuple[np.ndarray, np.ndarray]:
    """Return, for label 0 and then label 1, the cases in each bin of probability, and their mean."""
    objective, probabilities = point.objective, sigmoid(point.scores)
    labels = (objective.signs < 0).astype(np.intp)
    bins = np.fmin(BINS * probabilities, BINS - 1).astype(np.intp) + BINS * labels
    histogram = np.bincount(bins, objective.counts, minlength=2 * BINS)
    totals = np.bincount(labels, objective.weigh(probabilities), minlength=2)
    return histogram, totals / histogram.reshape(2, BINS).sum(axis=1)
