"""One step of a run, worked out in numbers, and how well its weights tell the classes apart."""

from dataclasses import dataclass

import numpy as np

from logreg.core.descent import State
from logreg.core.objective import Point, sigmoid
from logreg.teach.run import Run

ROWS_SHOWN = 5
BINS = 20


@dataclass(frozen=True)
class Row:
    origin: int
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
    gradient: np.ndarray
    update: np.ndarray
    next: np.ndarray


def work_out(run: Run, state: State, point: Point) -> Worked:
    batch = point.objective
    places = np.arange(min(ROWS_SHOWN, batch.rows))
    origins = run.problem.cases.origins[places if run.rows is None else run.rows(state.step)[places]]
    signs = batch.signs[places]
    scores = point.wrong_scores[places] * signs
    probabilities, labels = sigmoid(scores), (1 - signs) / 2
    counts = np.ones(len(places)) if batch.counts is None else batch.counts[places]
    values = (batch.signed[:, places] * signs).T.tolist()
    cells = zip(origins, values, scores, probabilities, labels, probabilities - labels, counts, strict=True)
    update, _ = run.rule.update(point, state.memory, state.step)
    return Worked(
        [Row(*row) for row in cells], batch.rows, batch.scale, point.gradient, update, state.weights + update
    )


def accuracy(point: Point) -> float:
    """Return the share of cases that a threshold of 0.5 classifies correctly."""
    objective = point.objective
    return float(objective.weigh((point.scores >= 0) == (objective.signs < 0)).sum() / objective.cases)


def histogram(point: Point) -> np.ndarray:
    """Return how many cases of label 0, and then of label 1, have a probability in each of `BINS` bins."""
    objective = point.objective
    bins = np.minimum(BINS * sigmoid(point.scores), BINS - 1).astype(np.intp) + BINS * (objective.signs < 0)
    return np.bincount(bins, objective.counts, minlength=2 * BINS)
