"""Says in words how a run ended, and what to do about it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.core.newton import Status
from logreg.messages import Remedy, counted
from logreg.settings import SETTINGS
from logreg.teach.run import Run

# A run has converged when each standardised weight is within this much of the optimum's, times 1 + its size.
CLOSE = 1e-3


@dataclass(frozen=True)
class Verdict:
    id: Literal["converged", "descending", "bouncing", "separated", "unknown"]
    title: str
    text: str
    remedies: tuple[Remedy, ...]


def judge(run: Run) -> Verdict:
    """Judge the run as far as it has gone. The weights decide: a loss can look flat a long way from home."""
    goal = run.problem.goal
    losses = np.array(run.losses)
    if run.overflowed:
        return _bouncing(run, f"The weights outgrew float64 after {counted(run.states[-1].step, 'step')}.")
    if goal.status is Status.CONVERGED and (arrived := _arrived(run))[-1]:
        return _converged(run, int(run.steps[0 if arrived.all() else np.flatnonzero(~arrived)[-1] + 1]))
    if losses[-1] > losses[0] * (1 + 1e-9):
        return _bouncing(run, "The loss has ended higher than it began.")
    if _overshoots(run, losses):
        return _bouncing(run, "Each step overshoots the bottom, so the loss never settles.")
    if goal.status is Status.SEPARATED:
        return _separated(goal.loss)
    if goal.status is Status.NOT_CONVERGED:
        text = "The exact optimum could not be found, so there is nothing to compare this run with."
        return Verdict("unknown", "No optimum to compare with", text, (Remedy("Add L2", {"l2": 1}),))
    if _circles(run, losses):
        return _bouncing(run, "The weights move around the optimum without settling on it.")
    return _descending(run)


def wrong_signs(run: Run) -> list[int]:
    """Return the terms whose latest weight points the other way from the optimum's."""
    now, best = _standardised(run)
    return [
        term for term in np.flatnonzero((np.sign(now) * best < 0) & (np.abs(best) > CLOSE)).tolist() if term
    ]


def _standardised(run: Run) -> tuple[np.ndarray, np.ndarray]:
    """Return the latest weights and the optimum's, in units in which they compare fairly."""
    problem, weights = run.problem, run.states[-1].weights
    return problem.yardstick.to_standard(weights), problem.yardstick.to_standard(
        problem.goal.nearest(weights)
    )


def _arrived(run: Run) -> np.ndarray:
    """Return, for each step that was kept, whether its weights are the optimum's."""
    with np.errstate(all="ignore"):
        _, best = _standardised(run)
        close = np.abs(run.problem.yardstick.to_standard(run.path) - best) <= CLOSE * (1 + np.abs(best))
    return np.asarray(close.all(axis=1))


def _overshoots(run: Run, losses: np.ndarray) -> bool:
    """Whether a method that should descend at every step has lately failed to."""
    if run.rows is not None or run.method in ("momentum", "adam"):
        return False
    recent = losses[-max(len(losses) // 4, 2) :]
    return bool((np.diff(recent) > 1e-9 * recent[:-1] + 1e-12 * losses[0]).any())


def _circles(run: Run, losses: np.ndarray) -> bool:
    """Whether the run moves about the optimum rather than towards it: then its average beats its steps."""
    recent = max(len(losses) // 4, 2)
    if len(losses) < 8:
        return False
    floor = run.problem.goal.loss
    of_average = run.problem.objective.at(run.path[-recent:].mean(axis=0)).loss
    return bool(of_average - floor < 0.5 * (losses[-max(recent // 4, 2) :].mean() - floor))


def _converged(run: Run, step: int) -> Verdict:
    text = f"From step {step:,} on, every weight matches the optimum's to about three digits."
    if not run.problem.has_bias:
        text += " That is the best model without a bias; one with a bias may do better."
        return Verdict("converged", "Converged", text, (Remedy("Learn a bias", {"bias": True}),))
    return Verdict("converged", "Converged", text, (Remedy("See the statistics", {"tab": "results"}),))


def _bouncing(run: Run, seen: str) -> Verdict:
    if run.rows is not None and run.rate < run.problem.safe_rate:
        text = f"{seen} Each batch pulls its own way; a lower rate or a larger batch calms that."
        remedies = _lower_rate(run), Remedy("Use the full batch", {"method": "batch", "rate": run.rate})
        return Verdict("bouncing", "Bouncing", text, remedies)
    if run.method in ("batch", "mini-batch") and run.rate >= run.problem.safe_rate:
        text = f"{seen} The rate is too high: descent is guaranteed only below {run.problem.safe_rate:.3g}."
        return Verdict("bouncing", "Bouncing", text, (Remedy("Use a safe rate", {"rate": None}),))
    return Verdict("bouncing", "Bouncing", f"{seen} The rate is too high.", (_lower_rate(run),))


def _lower_rate(run: Run) -> Remedy:
    return Remedy("Lower the rate", {"rate": float(f"{run.rate / 5:.2g}")})


def _separated(floor: float) -> Verdict:
    which = "some rows" if floor > 0 else "every row"
    text = (
        f"The classes separate: a boundary can get {which} exactly right, so larger weights always lower "
        "the loss a little more and descent never arrives. A penalty on the weights gives it a bottom."
    )
    return Verdict("separated", "No finite optimum", text, (Remedy("Add L2", {"l2": 1}),))


def _descending(run: Run) -> Verdict:
    problem, step = run.problem, run.states[-1].step
    now, best = _standardised(run)
    away = np.linalg.norm(now - best) / max(float(np.linalg.norm(best)), CLOSE)
    text = (
        f"After {counted(step, 'step')} the weights are off by {100 * away:,.{0 if away >= 0.1 else 1}f}% of "
        f"the optimum's size, and the loss is {max(run.losses[-1] - problem.goal.loss, 0):.2g} above it."
    )
    if wrong := len(wrong_signs(run)):
        text += f" {counted(wrong, 'weight')} still {'has' if wrong == 1 else 'have'} the wrong sign."

    remedies = []
    if not problem.standardised:
        remedies.append(Remedy("Standardise", {"standardise": True, "rate": None}))
    elif run.method == "batch" and run.rate < problem.safe_rate / 4:
        remedies.append(Remedy("Raise the rate", {"rate": None}))
    if run.length < (most := int(SETTINGS["steps"].high)):
        longer = min(10 * run.length, most)
        remedies.append(Remedy(f"Run {longer:,} steps", {"steps": longer}))
    if run.method != "newton":
        remedies.append(Remedy("Use Newton's method", {"method": "newton", "rate": None, "steps": 20}))
    return Verdict("descending", "Still descending", text, tuple(remedies))
