"""`logreg.train`: the methods, the history that a run keeps, and the verdicts."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import logreg
from logreg.teach.run import FIRST_KEPT, LATER_KEPT

random = np.random.default_rng(0)
X = random.normal(size=(200, 2)) * [1, 3] + [5, -2]
y = random.random(200) < 1 / (1 + np.exp(-(X @ [1, 0.3] - 4)))


@pytest.mark.parametrize("l2", [0, 4])
@pytest.mark.parametrize(
    ("settings", "within"),
    [
        ({"method": "batch"}, 1e-5),
        ({"method": "batch", "loss": "sum"}, 1e-5),
        ({"method": "momentum"}, 1e-5),
        ({"method": "adam"}, 1e-5),
        ({"method": "newton", "steps": 10}, 1e-5),
        ({"method": "mini-batch", "rate": 0.02, "steps": 5000}, 0.03),
    ],
)
def test_every_method_reaches_scikit_learns_optimum(settings, within, l2):
    spreads = X.std(axis=0)
    oracle = LogisticRegression(C=1 / l2 if l2 else np.inf, tol=1e-12).fit(X / spreads, y)
    expected = [*oracle.intercept_, *oracle.coef_[0] / spreads]
    assert logreg.train(X, y, l2=l2, **settings).weights == pytest.approx(expected, abs=within)


def test_without_standardising_it_is_the_textbook_function():
    run = logreg.train(X, y, standardise=False, rate=0.05, steps=30)
    assert run.weights == pytest.approx(logreg.train_logistic_regression(X, y, 0.05, 30), rel=1e-12)


def test_a_seed_repeats_a_run_and_another_changes_it():
    first, again, other = (logreg.train(X, y, method="mini-batch", holdout=0.2, seed=s) for s in (3, 3, 4))
    assert first.held_out_losses.tolist() == again.held_out_losses.tolist() != other.held_out_losses.tolist()


def test_a_long_run_keeps_few_steps_and_can_still_show_any_exactly():
    settings = {"method": "momentum", "rate": 1e-4}
    long = logreg.train(X, y, steps=20_000, **settings)
    assert len(long.steps) <= FIRST_KEPT + LATER_KEPT + 1
    assert 7777 not in long.steps
    short = logreg.train(X, y, steps=7777, **settings)
    assert long._run.at(7777)[0].weights.tolist() == short._run.states[-1].weights.tolist()


def test_an_unknown_or_senseless_setting_is_refused():
    with pytest.raises(ValueError, match='no setting "lr"'):
        logreg.train(X, y, lr=0.1)
    with pytest.raises(ValueError, match="Steps must be a whole number from 1 to 1,000,000"):
        logreg.train(X, y, steps=1_000_001)


# Two columns that are nearly one: the loss is soon flat, but the weights have far to go.
TWINS = np.column_stack([X[:, 0], X[:, 0] + 0.001 * X[:, 1]])
VERDICTS = [
    ("converged", X, y, {}),
    ("converged", np.column_stack([X, 2 * X[:, 0]]), y, {"start": [0, 1, 0, -3]}),
    ("converged", X, y, {"bias": False}),
    ("descending", X, y, {"steps": 3}),
    ("descending", X, y, {"rate": 1e-3}),
    ("descending", X * [1, 1000], y, {"standardise": False}),
    ("descending", TWINS, y, {}),
    ("bouncing", X, y, {"rate": 15}),
    ("bouncing", X, y, {"rate": 1e6}),
    ("bouncing", X, y, {"method": "mini-batch", "batch": 2, "rate": 1}),
    ("bouncing", X, y, {"method": "newton", "rate": 2.5}),
    ("separated", X, X[:, 0] > 5, {}),
    ("separated", np.column_stack([X, y & (X[:, 1] > 0)]), y, {}),
]


@pytest.mark.parametrize(("expected", "features", "labels", "settings"), VERDICTS)
def test_the_verdict_on_a_constructed_run(expected, features, labels, settings):
    assert logreg.train(features, labels, **settings).verdict().id == expected


@pytest.mark.parametrize(
    ("seen", "features", "labels", "settings"), [v for v in VERDICTS if v[0] != "converged"]
)
def test_following_the_remedies_ends_in_convergence(seen, features, labels, settings):
    for _ in range(3):
        remedy = logreg.train(features, labels, **settings).verdict().remedies[-1]
        settings = {**settings, **remedy.change}
        if logreg.train(features, labels, **settings).verdict().id == "converged":
            return
    pytest.fail(f"A run that was {seen} has not converged under {settings}.")


def test_a_flat_loss_is_not_taken_for_convergence():
    run = logreg.train(TWINS, y)
    assert run.losses[-100] - run.losses[-1] < 1e-3
    assert "1 weight still has the wrong sign" in run.verdict().text


@pytest.mark.parametrize("standardise", [True, False])
def test_without_a_bias_the_model_goes_through_the_origin(standardise):
    oracle = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-12).fit(X, y)
    run = logreg.train(X, y, bias=False, standardise=standardise, steps=2000)
    assert run.weights == pytest.approx([0, *oracle.coef_[0]], abs=1e-6)
