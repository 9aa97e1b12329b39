"""`logreg.train`: any of the page's methods, from Python."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg.core import arguments
from logreg.core.descent import OutOfRange
from logreg.data.design import Cases
from logreg.data.formula import Formula, Predictor
from logreg.messages import InputError, listed
from logreg.settings import pick
from logreg.teach.problem import Problem
from logreg.teach.run import Run
from logreg.teach.verdict import Verdict, judge


@dataclass(frozen=True)
class Training:
    weights: np.ndarray  # after the last step: bias first, in the data's own units
    rate: float
    steps: np.ndarray  # the steps whose loss was kept: all of them up to 2,000, an even spread beyond
    losses: np.ndarray
    held_out_losses: np.ndarray  # empty without `holdout`
    _run: Run = field(repr=False)

    def verdict(self) -> Verdict:
        """Compare the run with the exact optimum, which this works out."""
        return judge(self._run)


def train(X: ArrayLike, y: ArrayLike, **settings: Any) -> Training:
    """Run gradient descent as the page does, with the page's settings and defaults.

    They are `method`, `rate`, `steps`, `loss`, `standardise`, `bias`, `l2`, `batch`, `momentum`, `holdout`,
    `seed` and `start`.

    >>> run = train([[1], [2], [3], [4]], [0, 1, 0, 1], method="newton", steps=10)
    >>> run.weights.round(3), run.verdict().title
    (array([-2.27 ,  0.908]), 'Converged')
    """
    chosen = pick(settings, "penalty", "training")
    if unknown := sorted(settings.keys() - chosen.keys()):
        raise InputError(f"There is no setting {listed(unknown)}. There are {listed(list(chosen), 20)}.")
    features = arguments.features(X)
    values = {f"x{number}": column for number, column in enumerate(features.T, start=1)}
    formula = Formula(tuple(map(Predictor, values)), tuple((name,) for name in values))
    cases = Cases(formula, values, arguments.labels(y, len(features)), None, np.arange(len(features)))

    run = Run(Problem(cases, chosen), chosen)
    run.advance()
    if run.overflowed:
        raise OutOfRange(run.states[-1].step + 1)
    weights = run.problem.scaling.to_original(run.states[-1].weights)
    return Training(weights, run.rate, run.steps, np.array(run.losses), np.array(run.held_out_losses), run)
