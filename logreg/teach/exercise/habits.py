"""Makes each common mistake on purpose, to see whether it gives the numbers that a learner got."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from logreg.core.descent import State, descend, full_batch
from logreg.core.objective import Point
from logreg.core.rules import Memory
from logreg.teach.exercise import mistakes as say
from logreg.teach.exercise.cases import TOLERANCE, Training, agree
from logreg.teach.exercise.mistakes import Mistake

# Past this score, ways of guarding a sigmoid or a logarithm that are all correct give different numbers.
TAME_SCORE = 12
# A count of steps that ignores the argument is looked for up to the default of `n_iters`.
LONGEST_FIXED_COUNT = 1000


class Bias(NamedTuple):
    """What becomes of the bias: whether steps move it, and its place in the result, if it has one."""

    trained: bool
    place: str | None
    mistakes: tuple[Mistake, ...]

    def order(self, terms: int) -> list[int]:
        """Return which term each returned weight is."""
        return [0] * (self.place == "first") + list(range(1, terms)) + [0] * (self.place == "last")


BIASES = (
    Bias(True, "first", ()),
    Bias(True, "last", (say.BIAS_LAST,)),
    Bias(False, None, (say.BIAS_ABSENT,)),
    Bias(True, None, (say.BIAS_WITHHELD,)),
    Bias(False, "first", (say.BIAS_STUCK,)),
    Bias(False, "last", (say.BIAS_STUCK, say.BIAS_LAST)),
)
WHOLE, BIAS_PART, FEATURE_PART = "the gradient", "the bias's gradient", "the features' gradient"


class Path(NamedTuple):
    """The weights and the loss after 0, 1, 2, … steps."""

    weights: np.ndarray
    losses: np.ndarray
    tame: bool  # within the steps asked for


@dataclass(frozen=True)
class Habit:
    """One way of writing the training loop, right or wrong."""

    bias: Bias
    rescaled: str | None  # the part of the gradient that is a mean for a sum, or the reverse
    uphill: bool
    mirrored: bool  # the weights come back negated
    own_start: bool

    def mistakes(self, summed: bool) -> list[Mistake]:
        return [
            *self.bias.mistakes,
            *([say.wrong_scale(self.rescaled, summed)] if self.rescaled else []),
            *[say.UPHILL] * self.uphill,
            *[say.MIRRORED] * self.mirrored,
            *[say.NONZERO_START] * self.own_start,
        ]

    def path(self, case: Training, start: np.ndarray, steps: int) -> Path:
        """Return where this habit leads. `start` and the weights are laid out as the learner's are."""
        order, sign = self.bias.order(case.objective.terms), -1 if self.mirrored else 1
        first = np.zeros(case.objective.terms)
        first[order] = sign * start
        rate = -case.rate if self.uphill else case.rate
        rescaled = rate / len(case.X) if case.summed else rate * len(case.X)
        bias_rate = rescaled if self.rescaled in (WHOLE, BIAS_PART) else rate
        feature_rate = rescaled if self.rescaled in (WHOLE, FEATURE_PART) else rate
        path = _walk(case, bias_rate * self.bias.trained, feature_rate, tuple(first), steps)
        return path._replace(weights=sign * path.weights[:, order])


@dataclass(frozen=True)
class Fit:
    """How a habit accounts for the weights of one case."""

    path: Path
    reached: np.ndarray  # whether the learner's weights are those after 0, 1, 2, … steps
    repeatable: bool  # False if the start differs from call to call, so that the way there is not known


@dataclass(frozen=True)
class Explanation:
    mistakes: list[Mistake]
    fits: Mapping[Training, Fit]
    habit: Habit

    def is_wild(self, case: Training) -> bool:
        """Return whether the habit drives this case's scores so far that even sound code may break."""
        start = np.zeros(len(self.habit.bias.order(case.objective.terms)))
        return not self.habit.path(case, start, case.steps + 1).tame


def explanations(
    results: Mapping[Training, np.ndarray], starts: Mapping[Training, Sequence[np.ndarray]], tolerance: float
) -> Iterator[Explanation]:
    """Yield the habits that lead to the weights in `results`, those with the fewest mistakes first.

    `starts` holds the weights that each case was seen to start from, in two calls.
    """
    some = next(iter(results))
    has_start = any(start.any() for seen in starts.values() for start in seen)
    habits = [
        Habit(*choices)
        for choices in product(
            [bias for bias in BIASES if len(bias.order(some.objective.terms)) == len(results[some])],
            (None, WHOLE, BIAS_PART, FEATURE_PART),
            (False, True),
            (False, True),
            (False, True) if has_start else (False,),
        )
    ]
    habits.sort(key=lambda habit: len(habit.mistakes(some.summed)))
    for any_count, habit in product((False, True), habits):
        fits = _fits(habit, results, starts, tolerance, any_count)
        miscounted = [case for case, fit in fits.items() if not fit.reached[case.steps]]
        if fits and any_count == bool(miscounted):
            found = habit.mistakes(some.summed)
            yield Explanation(found + [_step_count(case, fits[case]) for case in miscounted[:1]], fits, habit)


def _fits(
    habit: Habit,
    results: Mapping[Training, np.ndarray],
    starts: Mapping[Training, Sequence[np.ndarray]],
    tolerance: float,
    any_count: bool,
) -> dict[Training, Fit]:
    """Return the cases that bear the habit out, or none if any case speaks against it."""
    fits: dict[Training, Fit] = {}
    longest = 0 if habit.own_start else LONGEST_FIXED_COUNT  # Both at once are too many paths to try.
    for case in sorted(results, key=lambda case: case.steps):  # The cheapest case rules most habits out.
        if case.steps > LONGEST_FIXED_COUNT and len(results) > 1 and not fits:
            break  # A long walk is worth taking only for a habit that has some evidence.
        weights = results[case]
        seen = starts.get(case, []) if habit.own_start else [np.zeros(len(weights))]
        steps = 1 + (max(2 * case.steps, longest) if any_count else case.steps)
        paths = [habit.path(case, start, steps) for start in seen]
        if not paths or not agree(
            paths[0].weights[case.steps], paths[-1].weights[case.steps], TOLERANCE / 50
        ):
            continue  # The end depends on a start that is not known.
        reached = (abs(paths[0].weights - weights) <= tolerance).all(axis=1)
        if reached[1:].any() if any_count else reached[case.steps]:
            fits[case] = Fit(paths[0], reached, np.array_equal(seen[0], seen[-1]))
        elif paths[0].tame:
            return {}
    # With one row a sum is a mean, and at wild scores every step is the same, so that a longer step passes
    # for more of them. Neither is evidence on its own.
    telling = [case for case, fit in fits.items() if len(case.X) > 1 and (fit.path.tame or not any_count)]
    if habit.own_start:  # A start that can be followed must account for a run that went wrong.
        telling = [c for c in telling if not (fits[c].repeatable and agree(results[c], c.right[0]))]
    return fits if len(results) == 1 or telling else {}


def _step_count(case: Training, fit: Fit) -> Mistake:
    taken = min(np.flatnonzero(fit.reached), key=lambda count: abs(count - case.steps))
    return say.mistake(
        "step-count",
        f"Asked for {case.steps:,} steps, the code returns the weights that are reached after {taken:,}.",
    )


def loss_mistakes(explanation: Explanation, losses: Mapping[Training, np.ndarray]) -> list[Mistake] | None:
    """Return the mistakes that turn the losses along the explained path into `losses`, or None if none do."""
    fits = {
        case: fit
        for case, fit in explanation.fits.items()
        if case in losses and fit.path.tame and fit.repeatable
    }

    def matches(case: Training, timing: Mistake | None, mean: bool, negative: bool) -> bool:
        fit, count = fits[case], len(losses[case])
        taken = {case.steps, *np.flatnonzero(fit.reached).tolist()}
        steps = {None: {count}, say.LOSS_AFTER: {count, count + 1}, say.LOSS_EXTRA: {count - 1}}[timing]
        window = fit.path.losses[timing is say.LOSS_AFTER :][:count]
        expected = window * (-1 if negative else 1) / (len(case.X) if mean else 1)
        # A start is known to four decimals only, and the sum over the rows magnifies that.
        tolerance = slack + TOLERANCE * abs(expected) * explanation.habit.own_start
        return bool(count and steps & taken) and agree(losses[case], expected, tolerance)

    slack = tolerance_of(list(losses.values()))
    for mean, negative, timing in product(
        (False, True), (False, True), (None, say.LOSS_AFTER, say.LOSS_EXTRA)
    ):
        if all(matches(case, timing, mean, negative) for case in fits):
            return [*([timing] if timing else []), *[say.MEAN_LOSS] * mean, *[say.NEGATIVE_LOSS] * negative]
    return None


def decimals_of(arrays: Sequence[np.ndarray]) -> int | None:
    """Return the number of decimals that every finite value is rounded to, or None if it is over 10."""
    values = [value for array in arrays for value in array[np.isfinite(array)].tolist()]
    return next((places for places in range(11) if all(v == round(v, places) for v in values)), None)


def tolerance_of(arrays: Sequence[np.ndarray]) -> float:
    """Return the usual tolerance, widened by what rounding to too few decimals has cost."""
    places = decimals_of(arrays)
    return TOLERANCE + (0.5 * 10.0**-places if places in (2, 3) else 0)


@dataclass(frozen=True, eq=False)
class _Uneven:
    """Plain descent, with a rate of its own for each weight."""

    rates: np.ndarray

    def update(self, point: Point, memory: Memory, index: int) -> tuple[np.ndarray, Memory]:
        return -self.rates * point.gradient, memory


@cache
def _walk(
    case: Training, bias_rate: float, feature_rate: float, start: tuple[float, ...], steps: int
) -> Path:
    rule = _Uneven(np.array([bias_rate] + [feature_rate] * case.X.shape[1]))
    run = descend(full_batch(case.objective), rule, State(0, np.array(start)))
    points = [point for _, point in islice(run, steps + 1)]
    scores = np.array([point.wrong_scores for point in points[: case.steps + 1]])
    return Path(
        np.array([point.weights for point in points]),
        np.array([point.loss for point in points if case.summed]),
        bool(abs(scores).max() <= TAME_SCORE),
    )
