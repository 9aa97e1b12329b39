import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from logreg.core import newton, products
from logreg.core.newton import Status, minimise
from logreg.core.objective import Objective, sigmoid
from logreg.core.products import with_bias
from logreg.core.scaling import standardise

seeds = st.integers(0, 2**32 - 1)


def objective_of(X, y, l2=0.0):
    columns = with_bias(np.asarray(X, dtype=float))
    scaling = standardise(columns)
    return Objective.of(columns, np.asarray(y, dtype=float), l2=l2), scaling


def sample(seed, rows=300, features=4):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, features))
    return X, (random.random(rows) < sigmoid(X @ random.normal(size=features) / 2)).astype(float)


def small_awkward_sample(seed):
    """Few rows, with ties, rare marks and strong effects: about a third each of the three verdicts."""
    random = np.random.default_rng(seed)
    rows, features = random.integers(4, 70), random.integers(1, 8)
    makers = [
        lambda: random.normal(size=rows),
        lambda: random.integers(0, 3, rows),
        lambda: random.random(rows) < 0.1,
        lambda: random.lognormal(0, 2, rows).round(1),
    ]
    X = np.column_stack([makers[kind]() for kind in random.integers(0, 4, features)]).astype(float)
    scores = X @ random.normal(size=features) * random.choice([0.3, 1, 4])
    return X, (random.random(rows) < sigmoid(scores - np.median(scores))).astype(float)


def separable_rows(X, y):
    """Return the rows whose margin some direction raises while it lowers none, by a linear program."""
    margins = sm.add_constant(X, has_constant="add") * (2 * y - 1)[:, None]
    rows, terms = margins.shape
    solution = linprog(
        np.r_[np.zeros(terms), -np.ones(rows)],
        A_ub=np.hstack([-margins, np.eye(rows)]),
        b_ub=np.zeros(rows),
        bounds=[(None, None)] * terms + [(0, 1)] * rows,
    )
    return solution.x[terms:] > 0.5


@settings(max_examples=40, derandomize=True, deadline=None)
@given(seeds, st.integers(1, 12))
def test_the_optimum_is_the_one_statsmodels_finds(seed, features):
    X, y = sample(seed, features=features)
    objective, scaling = objective_of(X, y)
    optimum, reference = minimise(objective), sm.Logit(y, sm.add_constant(X)).fit(disp=False, tol=1e-12)
    assert optimum.status == Status.CONVERGED
    assert scaling.to_original(optimum.weights) == pytest.approx(reference.params, abs=1e-9)
    assert optimum.loss == pytest.approx(-reference.llf, rel=1e-12)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(seeds)
def test_separated_rows_are_those_a_linear_program_finds(seed):
    X, y = small_awkward_sample(seed)
    objective, _ = objective_of(X, y)
    optimum, expected = minimise(objective), separable_rows(X, y)
    assert optimum.status == (Status.SEPARATED if expected.any() else Status.CONVERGED)
    if optimum.separation:
        assert optimum.separation.rows.tolist() == expected.tolist()
        raises = -optimum.separation.direction @ objective.signed
        assert (raises[expected] > 0).all()
        assert raises[~expected] == pytest.approx(0, abs=1e-7 * raises.max())


def test_under_partial_separation_the_floor_is_the_loss_of_the_overlapping_rows():
    optimum = minimise(objective_of([[0], [0], [0], [1], [1]], [0, 0, 1, 1, 1])[0])
    assert not optimum.separation.complete
    assert optimum.loss == pytest.approx(-2 * np.log(2 / 3) - np.log(1 / 3))


def test_the_later_of_dependent_columns_is_dropped():
    X, y = sample(1)
    wider = np.column_stack([X[:, :2], X[:, 0] - 3 * X[:, 1] + 7, np.full(len(X), 0.1), X[:, 2:]])
    optimum = minimise(objective_of(wider, y)[0])
    assert optimum.basis.dropped == (3, 4)
    assert np.delete(optimum.weights, [3, 4]) == pytest.approx(minimise(objective_of(X, y)[0]).weights)


@pytest.mark.parametrize("gap", [1e-3, 1e-5, 1e-8])
def test_nearly_equal_columns_are_both_kept_and_exact(gap):
    X, y = sample(2, features=3)
    close = np.column_stack([X[:, 0], X[:, 0] + gap * X[:, 1], X[:, 2]])
    objective, scaling = objective_of(close, y)
    reference = sm.Logit(y, sm.add_constant(X)).fit(disp=False)
    assert scaling.to_original(minimise(objective).weights)[2] * gap == pytest.approx(reference.params[2])


@pytest.mark.parametrize("size", [1e3, 1e6, 1e9])
def test_a_far_outlier_on_its_own_side_is_not_separation(size):
    X, y = sample(3, features=2)
    reference = sm.Logit(y, sm.add_constant(X)).fit(disp=False).params
    objective, scaling = objective_of([*X, [size * np.sign(reference[1]), 0]], [*y, 1])
    optimum = minimise(objective)
    assert optimum.status == Status.CONVERGED
    assert scaling.to_original(optimum.weights) == pytest.approx(reference, abs=1e-6)


@pytest.mark.parametrize(("rows", "features"), [(200, 5), (20, 60)])
def test_l2_is_scikit_learns_inverse_c(rows, features):
    X, y = sample(4, rows, features)
    optimum = minimise(Objective.of(with_bias(X), y, l2=2.5))
    reference = LogisticRegression(C=1 / 2.5, solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert optimum.weights == pytest.approx([*reference.intercept_, *reference.coef_[0]], abs=1e-8)


@pytest.mark.parametrize("last", ["plain", "redundant", "absent from the sample", "a shared outlier"])
def test_steering_by_a_sample_of_the_rows_as_the_browser_does_changes_nothing(monkeypatch, last):
    X, y = sample(7, rows=12_000)
    if last == "redundant":
        X[:, 3] = X[:, 0] - X[:, 1]
    if last == "absent from the sample":
        X[::3, 3] = 0
    if last == "a shared outlier":
        X[1, 2:] = 1e7
    objective, _ = objective_of(X, y)
    expected = minimise(objective)
    monkeypatch.setattr(products, "HAS_BLAS", False)
    found = minimise(objective)
    assert (found.status, found.basis.dropped) == (Status.CONVERGED, expected.basis.dropped)
    assert found.weights == pytest.approx(expected.weights, rel=1e-7)


def test_a_start_and_a_mean_loss_change_only_the_scale_of_the_loss():
    objective, _ = objective_of(*sample(5))
    summed, mean = minimise(objective), minimise(objective.mean(), start=np.full(5, 30.0))
    assert mean.weights == pytest.approx(summed.weights, abs=1e-10)
    assert mean.loss == pytest.approx(summed.loss / 300)


def test_a_fit_that_runs_out_of_steps_says_so(monkeypatch):
    monkeypatch.setattr(newton, "MAX_HESSIANS", 1)
    assert minimise(objective_of(*sample(6))[0], start=np.full(5, 30.0)).status == Status.NOT_CONVERGED
