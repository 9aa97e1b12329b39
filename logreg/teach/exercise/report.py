"""What a learner is told: the verdict, the mistakes, and each case's numbers beside the right ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logreg.core.objective import sigmoid
from logreg.core.products import combine, with_bias
from logreg.teach.exercise.cases import Case, Prediction
from logreg.teach.exercise.mistakes import Mistake
from logreg.teach.exercise.trial import Trial

MOST_SHOWN = 1000  # numbers of a result that is far too long


@dataclass(frozen=True)
class Pair:
    """A learner's numbers, if there are any to show, and the right ones."""

    yours: np.ndarray | None
    right: np.ndarray


@dataclass(frozen=True)
class Outcome:
    function: str
    name: str
    passed: bool
    arguments: str  # as Python, to paste
    weights: Pair | None = None
    losses: Pair | None = None
    probabilities: Pair | None = None
    scores: np.ndarray | None = None  # the right score of each row, to draw the probabilities against


@dataclass(frozen=True)
class Report:
    passed: bool
    mistakes: Sequence[Mistake]
    output: str = ""
    traceback: str = ""
    cases: Sequence[Outcome] = ()


def assignments(case: Case) -> str:
    """Return the arguments of a case as lines of Python."""
    values = {name: np.asarray(value).tolist() for name, value in case.arguments.items()}
    return "\n".join(f"{name} = {value}" for name, value in values.items())


def outcome(trial: Trial[Any]) -> Outcome:
    case: Case = trial.case
    head = (case.function, case.name, not trial.mistakes, assignments(case))
    columns = with_bias(case.X)
    if isinstance(case, Prediction):
        return Outcome(*head, probabilities=Pair(trial.values, case.right), scores=combine(case.w, columns))

    def pair(yours: np.ndarray | None, right: np.ndarray) -> Pair:
        return Pair(None if yours is None else yours[:MOST_SHOWN], right)

    weights = pair(trial.values, case.right[0])
    if case.summed:
        return Outcome(*head, weights, losses=pair(trial.losses, case.right[1]))
    scores, yours = combine(weights.right, columns), None
    if trial.values is not None and len(trial.values) == len(columns):
        yours = sigmoid(combine(trial.values, columns))
    return Outcome(*head, weights, probabilities=Pair(yours, sigmoid(scores)), scores=scores)
