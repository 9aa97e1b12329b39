"""Cross-validation: each row is scored by a fit that has never seen it."""

from dataclasses import dataclass
from functools import cached_property, partial
from random import Random

import numpy as np

from logreg.core import chance
from logreg.core.products import combine
from logreg.messages import InputError
from logreg.model.analysis import Analysis
from logreg.model.work import Work
from logreg.stats.quality import Quality, Ranking


def deal(shares: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """Return each row's fold. Rows are dealt in order of their share of events, so the folds are alike."""
    order = chance.shuffled(Random(seed), len(shares))
    dealt = np.empty(len(shares), int)
    dealt[order[np.argsort(shares[order], kind="stable")]] = np.arange(len(shares)) % folds
    return dealt


@dataclass(frozen=True)
class Validated(Quality):
    folds: int  # those that were used, which may be fewer than were asked for
    seed: int


class Validation:
    """Scaling, redundant terms and the choice of Firth's estimate are all decided again in each fold."""

    def __init__(self, analysis: Analysis, folds: int, seed: int) -> None:
        selection, cases = analysis.design.selection, analysis.cases
        shares = selection.successes if selection.totals is None else selection.successes / selection.totals
        # A fold that lacks one outcome leaves more of it to fit, which turns its scores against its rows.
        self.folds = max(min(folds, int((shares > 0).sum()), int((shares < 1).sum())), 2)
        self._cases = cases
        self._dealt = deal(shares, self.folds, seed)[cases.origins]
        if any(np.ptp(self._dealt[cases.labels == label]) == 0 for label in (0, 1)):
            raise InputError("There are too few rows of one of the outcomes to hold any out.")
        steps = {fold: partial(_held_out_scores, analysis, self._dealt, fold) for fold in range(self.folds)}
        self.work = Work("Cross-validating", steps)

    @cached_property
    def ranking(self) -> Ranking:
        """The held-out scores of all the folds, pooled."""
        scores = np.empty(len(self._cases))
        for fold, held_out in self.work.run().items():
            scores[self._dealt == fold] = held_out
        return Ranking.of(scores, self._cases.labels, self._cases.counts)


def _held_out_scores(analysis: Analysis, dealt: np.ndarray, fold: int) -> np.ndarray:
    kept, held = (analysis.cases.take(np.flatnonzero(rows)) for rows in (dealt != fold, dealt == fold))
    # The optimum is the same from any start, and Firth's estimate does not use the start.
    fit = analysis.fit(kept, None if analysis.separating else analysis.estimate.coefficients)
    return combine(fit.weights, fit.scaling.apply(held.matrix()))
