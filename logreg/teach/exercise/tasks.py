"""The two tasks as a learner reads them. Backticks mark code."""

from dataclasses import dataclass

from logreg.teach.exercise.cases import training_cases
from logreg.teach.exercise.mistakes import CRASH, TIME_LIMIT, TIMEOUT
from logreg.teach.exercise.report import assignments, outcome
from logreg.teach.exercise.solution import Call
from logreg.teach.exercise.trial import Trial


@dataclass(frozen=True)
class Task:
    id: str
    title: str
    functions: tuple[str, ...]  # the trainer first
    summed: bool
    goal: str
    rules: tuple[str, ...]
    starter: str
    hints: tuple[str, ...]


_DATA = "`X` has a row for each example and a column for each feature. `y` holds each row's label, 0 or 1."
_MANNERS = "Use NumPy and the standard library only, and leave the arguments unchanged."

TASKS = (
    Task(
        id="losses",
        title="Train and record the loss",
        functions=("train_logreg",),
        summed=True,
        goal="Fit a logistic regression by gradient descent, and keep the loss at every step.",
        rules=(
            _DATA,
            "Start with every weight at zero, the bias included, and use all the rows in each step.",
            "Descend the binary cross-entropy summed over the rows, not averaged.",
            "Return two lists, rounded to 4 decimals: the coefficients, bias first, and one loss for each "
            "iteration, taken at the weights that the step starts from.",
            _MANNERS,
        ),
        starter='''\
import numpy as np


def train_logreg(X, y, learning_rate, iterations):
    """Return (coefficients, losses): two lists of floats."""
    X = np.asarray(X, dtype=float)  # rows by features
    y = np.asarray(y, dtype=float)  # one label for each row

    # Your code goes here.
''',
        hints=(
            "A row's score is the bias plus each feature times its weight. "
            "Put a column of ones in front of `X`, and the bias becomes a weight like any other.",
            "The sigmoid, `1 / (1 + exp(-score))`, turns a score into `p`, the probability of label 1.",
            "A row's loss is `-log(p)` if its label is 1 and `-log(1 - p)` if it is 0. "
            "With zero weights, each row adds ln 2.",
            "The gradient has one entry for each weight: the errors `p - y`, "
            "multiplied by that weight's column and added up.",
            "In each iteration, find `p`, record the loss, and then move against the gradient. "
            "Round only what you return.",
        ),
    ),
    Task(
        id="probabilities",
        title="Train and predict",
        functions=("train_logistic_regression", "predict_proba"),
        summed=False,
        goal="Fit a logistic regression by gradient descent, then turn weights into probabilities safely.",
        rules=(
            _DATA,
            "`train_logistic_regression` starts from zero weights and takes `n_iters` steps on all the rows, "
            "down the mean of the binary cross-entropy.",
            "It returns a flat array of weights, bias first and unrounded.",
            "`predict_proba` returns each row's probability of label 1 under the weights `w`. "
            "Even a score of ±100,000 must bring no warning, NaN or infinity.",
            _MANNERS,
        ),
        starter='''\
import numpy as np


def train_logistic_regression(X, y, lr=0.1, n_iters=1000):
    """Return the weights, bias first, as a flat array."""
    X = np.asarray(X, dtype=float)  # rows by features
    y = np.asarray(y, dtype=float)  # one label for each row

    # Your code goes here.


def predict_proba(X, w):
    """Return each row's probability of label 1."""
    X = np.asarray(X, dtype=float)
    w = np.asarray(w, dtype=float)  # the bias, then the rest

    # Your code goes here.
''',
        hints=(
            "Write `predict_proba` first, and let training call it. "
            "A row's score is `w[0]` plus each feature times its weight.",
            "The sigmoid, `1 / (1 + exp(-score))`, turns a score into `p`, the probability of label 1.",
            "For each weight, the gradient is the mean of the errors `p - y` times that weight's column. "
            "The bias's column is all ones.",
            "`exp` overflows above about 709, but is harmless on any negative number. "
            "The sigmoid can also be written `exp(score) / (1 + exp(score))`.",
            "`np.where` works out both of its branches for every row, so neither may overflow. "
            "Can both be written with `exp(-abs(score))`?",
        ),
    ),
)


def catalogue() -> dict[str, object]:
    """Return what the page shows before Python has loaded, and what it says when it has to end Python."""
    tasks = [vars(task) | _example(task) for task in TASKS]
    return {"tasks": tasks, "seconds": TIME_LIMIT, "timeout": TIMEOUT, "crash": CRASH}


def _example(task: Task) -> dict[str, object]:
    """Return the worked example as text, and as the outcome that is drawn before the first run."""
    case = training_cases(task.summed)[0]
    weights, losses = case.right
    if task.summed:
        answer = f"# coefficients: {weights.tolist()}\n# losses: [{losses[0]}, {losses[1]}, …, {losses[-1]}]"
    else:
        answer = f"# weights: about {weights.round(4).tolist()}"
    return {"example": f"{assignments(case)}\n\n{answer}", "aim": outcome(Trial(case, Call("")))}
