"""Judges `predict_proba`. It is given its weights, so a mistake in training has no bearing here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from logreg.teach.exercise import mistakes as say
from logreg.teach.exercise.cases import Prediction, agree
from logreg.teach.exercise.mistakes import Mistake
from logreg.teach.exercise.solution import Form, Solution
from logreg.teach.exercise.trial import Trial
from logreg.textbook import predict_proba

# Ways of reading the weights. Each gives those that would make a right function return the same.
_Reading = tuple[list[Mistake], Callable[[np.ndarray], np.ndarray]]
_WITHOUT_BIAS: _Reading = ([say.BIAS_UNUSED], lambda w: np.r_[0, w[1:]])
_READINGS: list[_Reading] = [
    ([], lambda w: w),
    ([say.BIAS_READ_LAST], lambda w: np.roll(w, 1)),
    _WITHOUT_BIAS,
]

_FLOATING_POINT = re.compile("(overflow|invalid value|divide by zero) encountered")


def judge(solution: Solution, cases: Sequence[Prediction], form: Form) -> list[Trial[Prediction]]:
    trials = [_attempt(solution, case, form) for case in cases]
    found = _explain(trials, cases, _READINGS)
    evidence = trials
    if found is None:
        # A function that knows of no bias cannot take these weights at all. Does it work without the bias?
        probes = [_attempt(solution, replace(case, w=case.w[1:]), form, probe=True) for case in cases]
        found = _explain(probes, cases, [_WITHOUT_BIAS])
        evidence = trials if found is None else probes

    for trial, seen in zip(trials, evidence, strict=True):
        if seen is not trial:
            trial.mistakes = seen.mistakes
        if _overflowed(seen):
            trial.mistakes.append(say.OVERFLOW)
        elif seen.values is not None and not agree(trial.values, trial.case.right):
            trial.mistakes += found or [say.WRONG_PROBABILITIES]
    return trials


def _attempt(solution: Solution, case: Prediction, form: Form, probe: bool = False) -> Trial[Prediction]:
    trial = Trial(case, solution.call(case, form, probe))
    values = None if trial.call.error else trial.read(trial.call.value, "probabilities")
    if values is not None and len(values) != len(case.X):
        trial.miscounted(len(values), "number", len(case.X), "one probability for each row")
    else:
        trial.values = values
    return trial


def _overflowed(trial: Trial[Prediction]) -> bool:
    call = trial.call
    return trial.case.large and (
        isinstance(call.error, OverflowError | ZeroDivisionError)
        or any(_FLOATING_POINT.search(text) for text in [*call.warnings, repr(call.error)])
        or (trial.values is not None and not np.isfinite(trial.values).all())
    )


def _explain(
    trials: list[Trial[Prediction]], cases: Sequence[Prediction], readings: list[_Reading]
) -> list[Mistake] | None:
    """Return the mistakes that give every one of these probabilities, or None if none do."""
    results = {
        case: trial.values
        for case, trial in zip(cases, trials, strict=True)
        if trial.values is not None and not _overflowed(trial)
    }
    for sign, (mistakes, read) in product((1, -1), readings):
        if results and all(
            agree(p, predict_proba(case.X, sign * read(case.w))) for case, p in results.items()
        ):
            return mistakes + [say.OTHER_LABEL] * (sign < 0)
    return None
