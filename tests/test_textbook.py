import doctest
import math
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg import predict_proba, textbook, train_logistic_regression, train_logreg
from logreg.teach import training

FOUR = [[1, 0.5], [-0.5, -1.5], [2, 1.5], [-2, -1]], [1, 0, 1, 0]
SIX = [[0], [1], [2], [8], [9], [10]], [0, 0, 0, 1, 1, 1]


def by_the_formulas(X, y, rate, steps):
    """Summed-loss descent with no thought for speed."""
    A, w, losses = np.column_stack([np.ones(len(X)), X]), np.zeros(X.shape[1] + 1), []
    for _ in range(steps):
        z = A @ w
        losses.append((np.logaddexp(0, z) - y * z).sum())
        w = w - rate * A.T @ (np.exp(-np.logaddexp(0, -z)) - y)
    return w, losses


@pytest.mark.parametrize("module", [textbook, training])
def test_the_docstrings_examples_hold(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed


def test_the_summed_example():
    coefficients, losses = train_logreg(*FOUR, 0.01, 20)
    assert coefficients == [-0.0003, 0.4038, 0.3379]
    assert (len(losses), losses[0], losses[-1]) == (20, round(4 * math.log(2), 4), 1.3988)
    assert {type(value) for value in coefficients + losses} == {float}


def test_the_mean_example():
    assert train_logistic_regression(*SIX, lr=0.5, n_iters=5000) == pytest.approx([-9.5464, 2.0496], abs=5e-5)


@given(st.integers(0, 10**6), st.sampled_from([1, 2, 17, 1023, 1024, 1500]), st.sampled_from([1, 3, 60, 130]))
def test_both_trainers_follow_the_formulas_and_leave_their_arguments_alone(seed, rows, features):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(rows, features)), random.integers(0, 2, rows).astype(float)
    X.flags.writeable = y.flags.writeable = False
    rate = 1 / (rows * features)
    weights, losses = by_the_formulas(X, y, rate, 6)
    coefficients, rounded = train_logreg(X, y, rate, 6)
    assert coefficients == pytest.approx(weights, abs=5.1e-5)
    assert rounded == pytest.approx(losses, abs=5.1e-5)
    assert train_logistic_regression(X, y, rate * rows, 6) == pytest.approx(weights, abs=1e-12)


@pytest.mark.parametrize("size", [1e3, 1e100])
@pytest.mark.parametrize("copies", [1, 600])
def test_the_loss_is_exact_at_huge_scores(size, copies):
    X, y = np.array([[size], [size], [size]] * copies), np.array([1, 1, 0] * copies)
    assert train_logreg(X, y, 1.0, 3)[1] == pytest.approx(
        by_the_formulas(X, y, 1.0, 3)[1], rel=1e-12, abs=5.1e-5
    )


@pytest.mark.parametrize("lay_out", [np.array, np.asfortranarray, lambda X: X.repeat(2, axis=1)[:, ::2]])
def test_wide_data_follows_the_formulas_in_any_layout_and_at_huge_scores(lay_out):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(400, 150)) * 1e3, random.integers(0, 2, 400)
    weights, losses = by_the_formulas(X, y, 1.0, 3)
    coefficients, rounded = train_logreg(lay_out(X), y, 1.0, 3)
    assert coefficients == pytest.approx(weights, abs=5.1e-5)
    assert rounded == pytest.approx(losses, rel=1e-12, abs=5.1e-5)


def test_wide_data_is_not_copied():
    X = np.ones((2000, 500))
    tracemalloc.start()
    train_logreg(X, np.arange(2000) % 2, 0.01, 2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < X.nbytes / 4


def test_no_steps_give_zero_weights_and_no_losses():
    assert train_logreg(*FOUR, 0.1, 0) == ([0.0, 0.0, 0.0], [])


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_probability_is_strictly_between_0_and_1_for_any_finite_score(score):
    (probability,) = predict_proba([[score]], [0, 1])
    assert 0 < probability < 1
    assert probability == pytest.approx(0.5 + math.tanh(score / 2) / 2, abs=1e-15)


@pytest.mark.parametrize("train", [train_logreg, train_logistic_regression])
@pytest.mark.parametrize(
    ("X", "y", "rate", "steps", "cause"),
    [
        ([1, 2], [0, 1], 0.1, 1, "two dimensions"),
        ([], [], 0.1, 1, "two dimensions"),
        ([[1], [2, 3]], [0, 1], 0.1, 1, "equal length"),
        ([["1"], ["2"]], [0, 1], 0.1, 1, "real numbers"),
        ([[1], [2]], [0], 0.1, 1, "one label for each row"),
        ([[1], [2]], [0, 2], 0.1, 1, r"y\[1\] is 2"),
        ([[1], [math.nan]], [0, 1], 0.1, 1, r"X\[1\]\[0\] is nan"),
        ([[1], [2]], [0, math.inf], 0.1, 1, "finite"),
        ([[1], [2]], [0, 1], 0, 1, "learning rate"),
        ([[1], [2]], [0, 1], math.nan, 1, "learning rate"),
        ([[1], [2]], [0, 1], 0.1, -1, "whole number"),
        ([[1], [2]], [0, 1], 0.1, 2.5, "whole number"),
        ([[1e200], [2e200]], [0, 1], 1.0, 1, "range of float64"),
        ([[1e200], [2e200]], [0, 1], 1e200, 5, "range of float64"),
        ([[1e200] * 150, [2e200] * 150], [0, 1], 1.0, 1, "range of float64"),
    ],
)
def test_a_refusal_names_its_cause(train, X, y, rate, steps, cause):
    with pytest.raises(ValueError, match=cause):
        train(X, y, rate, steps)


def test_weights_of_the_wrong_length_are_refused():
    with pytest.raises(ValueError, match="3 weights, the bias"):
        predict_proba([[1, 2]], [1, 2])
