"""How well scores predict labels: ranking, calibration, and the counts at a threshold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logreg.core.objective import sigmoid
from logreg.stats.distributions import Z95

# Scores closer than this differ only by rounding, and are tied.
TIED = 1e-11
CURVE_POINTS = 400
BINS = 10


@dataclass(frozen=True)
class Quality:
    auc: float
    average_precision: float
    log_loss: float
    brier: float


@dataclass(frozen=True)
class Confusion:
    """The counts when rows are called positive from each threshold up. A rate of no rows is NaN."""

    threshold: np.ndarray
    true_positives: np.ndarray
    false_positives: np.ndarray
    false_negatives: np.ndarray
    true_negatives: np.ndarray
    sensitivity: np.ndarray
    specificity: np.ndarray
    precision: np.ndarray
    accuracy: np.ndarray


@dataclass(frozen=True)
class Calibration:
    """Groups of about equal size, by predicted probability, with Wilson's interval for the observed share."""

    cases: np.ndarray
    predicted: np.ndarray
    observed: np.ndarray
    lower: np.ndarray
    upper: np.ndarray


@dataclass(frozen=True)
class Ranking:
    """The distinct scores, highest first, with how many positive and negative cases have each."""

    scores: np.ndarray
    positives: np.ndarray
    negatives: np.ndarray

    @classmethod
    def of(cls, scores: np.ndarray, labels: np.ndarray, counts: np.ndarray | None = None) -> "Ranking":
        order = np.argsort(-scores)
        scores, labels, cases = scores[order], labels[order], 1.0 if counts is None else counts[order]
        firsts = np.flatnonzero(np.append(True, scores[:-1] - scores[1:] > TIED))
        positives, negatives = (np.add.reduceat(cases * share, firsts) for share in (labels, 1 - labels))
        return cls(scores[firsts], positives, negatives)

    @cached_property
    def probabilities(self) -> np.ndarray:
        return sigmoid(self.scores)

    @cached_property
    def _called(self) -> tuple[np.ndarray, np.ndarray]:
        """The true and the false positives when the top 0, 1, 2, … scores are called positive."""
        return np.append(0, self.positives.cumsum()), np.append(0, self.negatives.cumsum())

    @property
    def log_likelihood(self) -> float:
        losses = np.logaddexp(0, -np.abs(self.scores)) * (self.positives + self.negatives)
        wrong = np.where(self.scores > 0, self.negatives, self.positives)
        return -float((losses + wrong * np.abs(self.scores)).sum())

    @property
    def tjur(self) -> float:
        """The positives' mean probability minus the negatives'."""
        p = self.probabilities
        return float(np.average(p, weights=self.positives) - np.average(p, weights=self.negatives))

    def quality(self) -> Quality:
        hits, alarms = self._called
        p, cases = self.probabilities, hits[-1] + alarms[-1]
        return Quality(
            auc=float((self.negatives * (hits[1:] - self.positives / 2)).sum() / (hits[-1] * alarms[-1])),
            average_precision=float((self.positives * hits[1:] / (hits + alarms)[1:]).sum() / hits[-1]),
            log_loss=float(-self.log_likelihood / cases),
            brier=float((self.positives * (1 - p) ** 2 + self.negatives * p**2).sum() / cases),
        )

    def confusion(self, thresholds: np.ndarray) -> Confusion:
        return self._confusion(thresholds, np.searchsorted(-self.probabilities, -thresholds, side="right"))

    def curve(self) -> Confusion:
        """Return the ROC and precision-recall curves, thinned to points evenly spaced along the first."""
        hits, alarms = self._called
        tops = np.arange(len(hits))
        if len(tops) > CURVE_POINTS:
            steps = np.floor((hits / hits[-1] + alarms / alarms[-1]) * CURVE_POINTS / 2)
            jumps = np.diff(steps)
            tops = tops[np.append(True, jumps > 0) | np.append(jumps > 1, True)]
        return self._confusion(np.append(np.nan, self.probabilities)[tops], tops)

    def calibration(self) -> Calibration:
        sizes = self.positives + self.negatives
        count = min(BINS, max(2, int(sizes.sum()) // 10))
        bins = ((sizes.cumsum() - sizes / 2) / sizes.sum() * count).astype(int)
        firsts = np.flatnonzero(np.append(True, np.diff(bins)))
        cases, expected, events = (
            np.add.reduceat(values, firsts)[::-1]
            for values in (sizes, sizes * self.probabilities, self.positives)
        )
        middle = (events + Z95**2 / 2) / (cases + Z95**2)
        reach = Z95 * np.sqrt(events * (cases - events) / cases + Z95**2 / 4) / (cases + Z95**2)
        return Calibration(cases, expected / cases, events / cases, middle - reach, middle + reach)

    def _confusion(self, thresholds: np.ndarray, tops: np.ndarray) -> Confusion:
        (hits, positives), (alarms, negatives) = ((called[tops], called[-1]) for called in self._called)
        with np.errstate(invalid="ignore"):
            precision = hits / (hits + alarms)
        return Confusion(
            thresholds,
            true_positives=hits,
            false_positives=alarms,
            false_negatives=positives - hits,
            true_negatives=negatives - alarms,
            sensitivity=hits / positives,
            specificity=1 - alarms / negatives,
            precision=precision,
            accuracy=(hits + negatives - alarms) / (positives + negatives),
        )
