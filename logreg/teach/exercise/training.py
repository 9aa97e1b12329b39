"""Judges `train_logreg` and `train_logistic_regression`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logreg.teach.exercise import habits
from logreg.teach.exercise import mistakes as say
from logreg.teach.exercise.cases import Training, agree
from logreg.teach.exercise.habits import Explanation
from logreg.teach.exercise.mistakes import Mistake
from logreg.teach.exercise.solution import Form, Solution
from logreg.teach.exercise.trial import Trial, described

DECIMALS = 4


def judge(solution: Solution, cases: Sequence[Training], form: Form) -> list[Trial[Training]]:
    trials = [_attempt(solution, case, form) for case in cases]

    # Weights that are always one short may be those of a model without a bias. Other counts mean nothing.
    whole = [t for t in trials if t.values is not None and len(t.values) == t.case.objective.terms]
    usable = whole or [t for t in trials if t.values is not None and len(t.values) == t.case.X.shape[1]]
    wrong = [trial for trial in usable if not _is_right(trial)]
    explanation, of_losses = _explain(solution, usable, form) if wrong else (None, None)

    for trial in trials:
        case = trial.case
        if trial.values is not None and trial not in (usable if explanation else whole):
            trial.miscounted(
                len(trial.values), "weight", case.objective.terms, "the bias and one per feature"
            )
        elif trial in wrong:
            trial.mistakes += explanation.mistakes if explanation else []
            if not explanation and not agree(trial.values, case.right[0]):
                trial.mistakes.append(say.WRONG_WEIGHTS)
            _judge_losses(trial, explanation, of_losses)
        elif explanation and isinstance(trial.call.error, ArithmeticError | ValueError):
            # Steps that are too long or go uphill end in log(0) or an overflow. That is no second mistake.
            trial.mistakes += explanation.mistakes if explanation.is_wild(case) else []

    _judge_rounding([t for t in usable if explanation or t in whole], sound=bool(explanation or not wrong))
    for trial in wrong:
        trial.mistakes = trial.mistakes or [say.WRONG_WEIGHTS]
    return trials


def _attempt(solution: Solution, case: Training, form: Form, probe: bool = False) -> Trial[Training]:
    trial = Trial(case, solution.call(case, form, probe))
    value = trial.call.value
    if trial.call.error:
        return trial
    if not case.summed:
        trial.values = trial.read(value, "weights")
    elif isinstance(value, tuple | list) and len(value) == 2:
        trial.values, trial.losses = trial.read(value[0], "coefficients"), trial.read(value[1], "losses")
    else:
        trial.misshapen(f"{described(value)}, not a pair: the coefficients and the losses")
    return trial


def _is_right(trial: Trial[Training]) -> bool:
    weights, losses = trial.case.right
    return agree(trial.values, weights) and (trial.losses is None or agree(trial.losses, losses))


def _explain(
    solution: Solution, trials: list[Trial[Training]], form: Form
) -> tuple[Explanation | None, list[Mistake] | None]:
    """Return the simplest account of the weights, and what more it takes to account for the losses."""
    results = {trial.case: trial.values for trial in trials if trial.values is not None}
    losses = {trial.case: trial.losses for trial in trials if trial.losses is not None}
    starts = {case: _starts(solution, case, form, len(weights)) for case, weights in results.items()}
    simplest = None
    for explanation in habits.explanations(results, starts, habits.tolerance_of(list(results.values()))):
        if (of_losses := habits.loss_mistakes(explanation, losses)) is not None:
            return explanation, of_losses
        simplest = simplest or explanation
    return simplest, None


def _starts(solution: Solution, case: Training, form: Form, terms: int) -> list[np.ndarray]:
    """Return the weights that two calls start from. At a vanishing rate they never leave there."""
    still = replace(case, rate=1e-15, steps=3)
    seen = [_attempt(solution, still, form, probe=True).values for _ in range(2)]
    return [w.round(8) for w in seen if w is not None and len(w) == terms and (abs(w) < 1e6).all()]


def _judge_losses(
    trial: Trial[Training], explanation: Explanation | None, of_losses: list[Mistake] | None
) -> None:
    case, losses = trial.case, trial.losses
    if losses is None or agree(losses, case.right[1]):
        return
    miscounts_steps = explanation and any(found.id == "step-count" for found in explanation.mistakes)
    if of_losses is not None:
        trial.mistakes += of_losses
    elif len(losses) != case.steps and not miscounts_steps:
        trial.misshapen(f"{len(losses):,} of the {case.steps} losses, one for each step")
    elif explanation:
        trial.mistakes.append(say.WRONG_LOSSES)


def _judge_rounding(trials: list[Trial[Training]], sound: bool) -> None:
    """Too few decimals count only in numbers that are otherwise `sound`: zeros are not a way of rounding."""
    for what in ("coefficients", "losses"):
        found = {trial: trial.losses if what == "losses" else trial.values for trial in trials}
        arrays = {trial: array for trial, array in found.items() if array is not None}
        places = habits.decimals_of(list(arrays.values()))
        for trial, array in arrays.items():
            if not trial.case.summed:
                trial.mistakes += [say.ROUNDED_WEIGHTS] if sound and places is not None else []
            elif habits.decimals_of([array]) not in range(DECIMALS + 1):
                message = f"The {what} have more than the {DECIMALS} decimals that the task asks for."
                trial.mistakes.append(say.mistake("not-rounded", message))
            elif sound and places in (2, 3):
                message = f"The {what} are rounded to {places} decimals, and the task asks for {DECIMALS}."
                trial.mistakes.append(say.mistake("not-rounded", message))
