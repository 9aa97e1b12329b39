"""Which cases a run trains on: the hold-out, and points added or removed by hand."""

from collections.abc import Sequence
from random import Random

import numpy as np

from logreg.core import chance
from logreg.data.design import Cases
from logreg.messages import InputError, Remedy

_UNDO = Remedy("Undo the edits", {"added": None, "removed": None})


def split(
    cases: Cases, share: float, seed: int, added: Sequence[float] = (), removed: Sequence[float] = ()
) -> tuple[Cases, Cases | None]:
    """Return the cases to train on and those held out. Editing points never changes which are held out.

    `added` holds each new point's predictors and then its label. Its origin is −1, −2, …
    `removed` holds origins.
    """
    if not (share or added or removed):
        return cases, None
    rows = int(cases.origins[-1]) + 1
    is_held, is_kept = np.zeros(rows, bool), np.ones(rows, bool)
    if share:
        is_held[chance.shuffled(Random(seed), rows)[: max(round(share * rows), 1)]] = True
    if not all(0 <= origin < rows and origin % 1 == 0 for origin in removed):
        raise InputError("A point that was removed by hand is not among these rows.", _UNDO)
    is_kept[[int(origin) for origin in removed]] = False

    training = _with_points(cases.take(np.flatnonzero((is_kept & ~is_held)[cases.origins])), added)
    held_out = cases.take(np.flatnonzero((is_kept & is_held)[cases.origins]))
    if not len(training):
        remedy = _UNDO if removed else Remedy("Hold nothing out", {"holdout": 0})
        raise InputError("No rows are left to train on.", remedy)
    return training, held_out if len(held_out) else None


def _with_points(cases: Cases, added: Sequence[float]) -> Cases:
    predictors = cases.formula.predictors
    misfit = InputError("The points that were added by hand do not fit these predictors.", _UNDO)
    if len(added) % (len(predictors) + 1):
        raise misfit
    *columns, labels = np.array(added, dtype=float).reshape(-1, len(predictors) + 1).T
    values = {}
    for predictor, column in zip(predictors, columns, strict=True):
        if predictor.levels and not set(column) <= set(range(len(predictor.levels))):
            raise misfit
        old = cases.values[predictor.name]
        values[predictor.name] = np.append(old, column.astype(old.dtype))
    if not set(labels) <= {0, 1}:
        raise misfit
    counts = None if cases.counts is None else np.append(cases.counts, np.ones(len(labels)))
    origins = np.append(cases.origins, -1 - np.arange(len(labels)))
    return Cases(cases.formula, values, np.append(cases.labels, labels), counts, origins)
