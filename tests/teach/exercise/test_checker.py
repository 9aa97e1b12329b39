import sys
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg.teach.exercise.cases import training_cases
from logreg.teach.exercise.checker import check
from logreg.teach.exercise.mistakes import TITLES
from logreg.teach.exercise.tasks import TASKS
from tests.teach.exercise.solutions import (
    CLASS_WITH_DEMO,
    COLUMNS,
    LOSSES,
    OVERFLOWING_SIGMOIDS,
    PROBABILITIES,
    PURE_LOSSES,
    PURE_PROBABILITIES,
    SAFE_SIGMOIDS,
    SEPARATE_BIAS,
    edited,
    with_sigmoid,
)


def diagnosis(source, task=None):
    report = check(source, task)
    assert report.passed == (not report.mistakes)
    assert report.passed == (bool(report.cases) and all(case.passed for case in report.cases))
    return {mistake.id for mistake in report.mistakes}


def first(*changes):
    return edited(LOSSES, *changes)


def second(*changes):
    return edited(PROBABILITIES, *changes)


def predicting(body):
    return second(("return sigmoid(design(X) @ w)", body))


CORRECT = {
    "losses": LOSSES,
    "probabilities": PROBABILITIES,
    "both tasks": LOSSES + PROBABILITIES,
    "lists only": PURE_LOSSES,
    "lists joined": edited(PURE_LOSSES, ("    if not X:\n        return [], []\n", "")),
    "pure Python": PURE_PROBABILITIES,
    "separate bias and epsilon": SEPARATE_BIAS,
    "column vectors": COLUMNS,
    "class with a demonstration": CLASS_WITH_DEMO,
    "single precision": second(("np.c_[np.ones(len(X)), X]", "np.c_[np.ones(len(X)), X].astype('f4')")),
    "forbidden import never reached": LOSSES + "\ndef compare():\n    import scipy\n",
    "changes its own copy": first(("np.asarray(y, dtype=float)", "np.array(y, dtype=float); y *= 1")),
    "replaces the streams": LOSSES
    + "import sys\nsys.stdout.reconfigure(encoding='ascii')\nsys.stderr.close()",
    "Windows line ends": LOSSES.replace("\n", "\r\n"),
    **SAFE_SIGMOIDS,
}

NO_ONES = ("np.c_[np.ones(len(X)), X]", "np.array(X)")
ONES_LAST = ("np.c_[np.ones(len(X)), X]", "np.c_[X, np.ones(len(X))]")
UPHILL = ("w -=", "w +=")
MEAN_GRADIENT = ("(p - y)\n", "(p - y) / len(y)\n")
SUMMED_GRADIENT = (" / len(y)", "")
MEAN_LOSS = ("-np.sum(", "-np.mean(")
ONE_SHORT = ("in range(", "in range(1, ")
UNROUNDED = ("np.round(w, 4)", "w")
LOSS_AFTER = (
    "losses.append(round(loss, 4))",
    "losses.append(round(np.logaddexp(0, (1 - 2 * y) * (A @ w)).sum(), 4))",
)


def starting(start):
    return ("np.zeros(A.shape[1])", start.format("A.shape[1]"))


WRONG = {
    "missing-bias": [
        first(NO_ONES),
        second(NO_ONES),
        first(("np.round(w, 4)", "np.round(w[1:], 4)")),
        edited(SEPARATE_BIAS, ("b = b - learning_rate * np.sum(p - y)", "pass")),
        edited(PURE_LOSSES, ("[1.0] + row", "row")),
        edited(PURE_PROBABILITIES, ("w[0] + sum", "sum"), ("[sum(errors)]", "[0]")),
        predicting("return sigmoid(X @ w)"),
        predicting("return sigmoid(X @ w[1:])"),
    ],
    "bias-last": [
        first(ONES_LAST),
        second(ONES_LAST),
        edited(SEPARATE_BIAS, ("[b, *w]", "[*w, b]")),
        edited(PURE_LOSSES, ("[1.0] + row", "row + [1.0]")),
        predicting("return sigmoid(X @ w[:-1] + w[-1])"),
    ],
    "wrong-scale": [
        first(MEAN_GRADIENT),
        first(MEAN_LOSS),
        first(MEAN_GRADIENT, MEAN_LOSS),
        second(SUMMED_GRADIENT),
        edited(PURE_PROBABILITIES, SUMMED_GRADIENT),
        edited(SEPARATE_BIAS, ("np.sum(p - y)", "np.mean(p - y)")),
        edited(SAFE_SIGMOIDS["clipped"], SUMMED_GRADIENT),
    ],
    "wrong-sign": [
        first(UPHILL),
        second(UPHILL),
        first(("np.exp(-A @ w)", "np.exp(A @ w)")),
        first(("-np.sum(", "np.sum(")),
        edited(PURE_LOSSES, ("w[j] -=", "w[j] +=")),
        edited(COLUMNS, ("(p - y)", "(y - p)")),
        edited(SEPARATE_BIAS, ("(p - y)", "(y - p)")),
        with_sigmoid("return 0.5 - 0.5 * np.tanh(z / 2)"),
        predicting("return 1 - sigmoid(design(X) @ w)"),
    ],
    "overflow": list(OVERFLOWING_SIGMOIDS.values()),
    "nonzero-start": [
        edited(source, starting(start))
        for source in (LOSSES, PROBABILITIES)
        for start in (
            "np.ones({})",
            "np.full({}, 0.01)",
            "np.random.randn({})",
            "np.random.randn({}) * 0.001",
            "np.random.RandomState(1).rand({})",
        )
    ]
    + [edited(SEPARATE_BIAS, ("0.0, np.empty", "1.0, np.empty"))],
    "step-count": [
        first(ONE_SHORT),
        second(ONE_SHORT),
        first(("range(iterations)", "range(iterations + 1)")),
        first(("range(iterations)", "range(iterations + 1)"), (", losses\n", ", losses[:-1]\n")),
        first(("range(iterations)", "range(100)")),
        first(("    return np", "        return np")),
        second(("range(n_iters)", "range(n_iters + 1)")),
        second(("range(n_iters)", "range(n_iters // 2)")),
        second(("range(n_iters)", "range(1000)")),
        second(("    return w", "        return w")),
    ],
    "loss-timing": [
        first(LOSS_AFTER),
        first(LOSS_AFTER, ("losses = []", "losses = [round(len(y) * np.log(2), 4)]")),
    ],
    "not-rounded": [
        first(UNROUNDED),
        first(("round(loss, 4)", "loss")),
        first(("round(loss, 4)", "round(loss, 6)")),
        first((", 4)", ", 3)")),
        first((", 4)", ", 2)")),
    ],
    "wrong-shape": [
        *(task.starter for task in TASKS),
        first((", losses\n", "\n")),
        first((", losses\n", ", losses[-1]\n")),
        first((", losses\n", ", losses[::10]\n")),
        first((", losses\n", ", []\n")),
        first(("np.round(w, 4).tolist(), losses", "losses, np.round(w, 4).tolist()")),
        first(("np.round(w, 4).tolist()", "w[0], w[1:]")),
        first(("round(loss, 4)", "f'{loss:.4f}'")),
        edited(COLUMNS, (".flatten()", "")),
        second(("return w", "return w[:, None]")),
        second(("return w", "return w[1:], w[0]")),
        second(("return w", "return {'w': w}")),
        predicting("return sigmoid(design(X) @ w)[:, None]"),
        predicting("return sigmoid(design(X) @ w).squeeze()"),
        predicting("p = sigmoid(design(X) @ w); return np.c_[1 - p, p]"),
    ],
    "mutates-input": [
        first(("    return np", "    X *= 2\n    return np")),
        first(("    losses = []", "    losses = []; y.shape = (-1, 1); y = y.ravel()")),
        edited(PURE_LOSSES, ("[[1.0] + row for row in X]", "[row.insert(0, 1.0) or row for row in X]")),
        first(
            (
                "    X = np.as",
                "    if isinstance(y, list): y.append(0); y = y[:-1]\n    X = np.as",
            )
        ),
        predicting("p = sigmoid(design(X) @ w); w[0] = 0; return p"),
    ],
    "forbidden-import": [
        "from scipy.special import expit\n" + LOSSES,
        "import sklearn.linear_model\n" + PROBABILITIES,
        "from logreg import train_logreg\n",
        "from logreg.textbook import *\n",
        "try:\n    import scipy\nexcept ImportError:\n    pass\n" + LOSSES,
        with_sigmoid("from scipy.special import expit; return expit(z)"),
        "import importlib\ntrain_logreg = importlib.import_module('logreg').train_logreg",
        "def train_logreg(*given):\n    return __import__('logreg').train_logreg(*given)",
    ],
    "exception": [
        "",
        "def train(X, y): pass",
        "def train_logreg(X, y):\n    pass",
        "def train_logreg(:",
        "\0",
        "def train_logreg(*given):\n    return train_logreg(*given)",
        LOSSES + "import sys\nsys.exit(0)",
        LOSSES + "rate = input('Rate? ')",
        PROBABILITIES.partition("def predict_proba")[0],
        first(("learning_rate * A", "rate * A")),
        first(("A.T @", "A @")),
        first(("np.zeros(A.shape[1])", "np.zeros(3)")),
        first(("np.zeros(A.shape[1])", "np.zeros(A.shape[1], dtype=int)")),
        first(("    losses = []", "    raise KeyboardInterrupt")),
        predicting("raise NotImplementedError"),
    ],
    "wrong-result": [
        first(("learning_rate *", "")),
        first(("learning_rate *", "2 * learning_rate *")),
        first(("learning_rate *", "0.5 * learning_rate *")),
        first(("learning_rate *", "0 *")),
        first(("np.log(", "np.log2(")),
        first(("np.log(1 - p)", "np.log(p - 1)")),
        first(("(p - y)", "((p - y) * p * (1 - p))")),
        first(("np.round(w, 4)", "np.round(w + 0.01, 4)")),
        first(("np.round(w, 4)", "np.round(w * 1.1, 4)")),
        second(("/ len(y)", "/ (2 * len(y))")),
        second(("/ len(y)", "/ A.shape[1]")),
        second(("/ len(y)", "/ len(y) + lr * 0.1 * w")),
        second(("return w", "return w * 0")),
        second(starting("np.full({}, 50.0)"), ("lr *", "3 * lr *")),
        second(("return w", "return w * np.nan")),
        second(("return w", "return w.round(4)")),
        second(("return w", "return np.random.rand(len(w))")),
        second(("return w", "return rng.random(len(w))")) + "rng = np.random.default_rng(0)\n",
        predicting("return design(X) @ w"),
        predicting("return design(X) @ w > 0"),
        predicting("return sigmoid(np.clip(design(X) @ w, -5, 5))"),
    ],
}


@pytest.mark.parametrize("source", CORRECT.values(), ids=CORRECT)
def test_correct_code_passes_in_any_style(source):
    assert diagnosis(source) == set()


@pytest.mark.parametrize(
    ("kind", "source"),
    [pytest.param(kind, source, id=f"{kind} {i}") for kind in WRONG for i, source in enumerate(WRONG[kind])],
)
def test_a_mistake_is_diagnosed_as_that_and_nothing_else(kind, source):
    assert diagnosis(source) == {kind}


@pytest.mark.parametrize("source", [LOSSES, PROBABILITIES], ids=["losses", "probabilities"])
@pytest.mark.parametrize(("seed", "spread"), [(0, 1), (6, 1), (7, 0.01), (8, 3)])
def test_a_start_that_differs_in_every_call_is_diagnosed(source, seed, spread):
    drawn = edited(source, starting(f"rng.normal(0, {spread}, {{}})"))
    assert diagnosis(f"{drawn}rng = np.random.default_rng({seed})\n") == {"nonzero-start"}


def test_every_mistake_has_a_wrong_solution():
    assert {*WRONG, "timeout"} == set(TITLES)  # A timeout takes a child process: see test_process.py.


SLIPS = {
    LOSSES: {
        "bias-last": ONES_LAST,
        "wrong-sign": UPHILL,
        "wrong-scale": MEAN_GRADIENT,
        "nonzero-start": starting("np.random.rand({}) / 10"),
        "step-count": ONE_SHORT,
        "loss-timing": LOSS_AFTER,
        "not-rounded": UNROUNDED,
    },
    PROBABILITIES: {
        "missing-bias": NO_ONES,
        "wrong-sign": UPHILL,
        "wrong-scale": SUMMED_GRADIENT,
        "nonzero-start": starting("np.full({}, 0.1)"),
        "step-count": ONE_SHORT,
        "overflow": ("0.5 + 0.5 * np.tanh(z / 2)", "1 / (1 + np.exp(-z))"),
    },
}


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(st.sampled_from(list(SLIPS)), st.data())
def test_several_mistakes_at_once_are_all_named(source, data):
    kinds = data.draw(st.sets(st.sampled_from(list(SLIPS[source])), min_size=2, max_size=3))
    assert diagnosis(edited(source, *(SLIPS[source][kind] for kind in kinds))) == kinds


def test_a_mistake_that_explains_only_part_of_the_output_is_not_named():
    assert diagnosis(second(UPHILL, ("lr * A", "3 * lr * A"))) == {"wrong-result"}
    assert diagnosis(first(ONES_LAST, ("np.log(", "np.log2("))) == {"bias-last", "wrong-result"}


def test_the_chosen_task_is_the_one_checked():
    assert diagnosis(first(UPHILL) + PROBABILITIES, "probabilities") == set()
    assert "defines no train_logreg" in check(PROBABILITIES, "losses").mistakes[0].message


def test_the_traceback_holds_only_the_learners_lines():
    report = check(first(("np.c_[np.ones(len(X)), X]", "np.hstack([np.ones(len(X)), X])")))
    frames = [line.strip() for line in report.traceback.splitlines() if "File " in line]
    assert frames == ['File "solution.py", line 6, in train_logreg']
    assert "np.hstack([np.ones(len(X)), X])" in report.traceback
    assert "line 6 raised ValueError" in report.mistakes[0].message


def test_a_syntax_error_names_its_line():
    assert "line 9 raised SyntaxError" in check(first(("(iterations):", "(iterations)"))).mistakes[0].message


def test_printed_text_is_shown_once_for_each_case_and_floods_are_cut():
    report = check(first(UPHILL, ("    losses = []", "    losses = []; print('hello'); print('é' * 10**6)")))
    assert report.output.count("hello") == report.output.count("The rest is cut") == len(report.cases)
    assert len(report.output) < 20_000


def test_the_learners_curve_comes_with_the_right_one():
    losses = check(first(MEAN_LOSS)).cases[0].losses
    assert (losses.right[0], losses.right[-1]) == (2.7726, 1.3988)
    np.testing.assert_allclose(losses.yours, losses.right / 4, atol=1e-4)


def test_a_check_leaves_the_interpreter_as_it_was():
    def state():
        return (
            sys.stdout,
            sys.stdin,
            [*sys.meta_path],
            [*warnings.filters],
            np.geterr(),
            sys.modules["logreg"],
        )

    before = state()
    check(CLASS_WITH_DEMO + "import warnings\nwarnings.simplefilter('ignore')\nimport scipy")
    assert state() == before


@pytest.mark.parametrize("case", training_cases(summed=True), ids=lambda case: case.name)
def test_the_rate_of_each_case_descends(case):
    assert (np.diff(case.right[1]) <= 0).all()
