from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg.core import products
from logreg.core.descent import State, descend, estimate, full_batch, mini_batches, steepest_curvature
from logreg.core.objective import Objective
from logreg.core.products import with_bias
from logreg.core.rules import Adam, Momentum, Plain

seeds = st.integers(0, 10**6)


def random_objective(seed, rows=40, features=3):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, features)) * 10.0 ** random.integers(-1, 2, features)
    return Objective.of(with_bias(X), random.integers(0, 2, rows).astype(float), l2=seed % 3)


def weights_after(objective, rule, steps):
    run = descend(full_batch(objective), rule, State(0, np.zeros(objective.terms)))
    return [state.weights for state, _ in islice(run, steps + 1)]


@pytest.mark.parametrize("has_blas", [True, False])
def test_the_derivatives_are_those_of_the_loss(monkeypatch, has_blas):
    monkeypatch.setattr(products, "HAS_BLAS", has_blas)
    objective, weights = random_objective(5, rows=2000).mean(), np.array([0.3, -0.2, 0.1, 0.05])
    pairs = [(objective.at(weights + nudge), objective.at(weights - nudge)) for nudge in 1e-6 * np.eye(4)]
    point = objective.at(weights)
    assert point.gradient == pytest.approx([(a.loss - b.loss) / 2e-6 for a, b in pairs], abs=1e-7)
    assert point.hessian == pytest.approx(
        np.array([(a.gradient - b.gradient) / 2e-6 for a, b in pairs]), abs=1e-6
    )


def test_a_counted_row_is_that_row_repeated():
    objective, counts, weights = random_objective(1), np.arange(40) % 4, np.full(4, 0.1)
    counted = replace(objective, counts=counts.astype(float)).at(weights)
    repeated = objective.subset(np.repeat(np.arange(40), counts)).at(weights)
    for quantity in ("loss", "gradient", "hessian"):
        assert getattr(counted, quantity) == pytest.approx(getattr(repeated, quantity))


@given(seeds, st.sampled_from([1, 3, 30]))
def test_every_step_below_the_safe_rate_lowers_the_loss(seed, features):
    objective = random_objective(seed, features=features)
    exact = np.linalg.norm(objective.signed, 2) ** 2 / 4 + objective.l2
    curvature = steepest_curvature(objective)
    assert exact * (1 - 1e-9) <= curvature <= 1.03 * exact
    losses = [
        objective.at(weights).loss for weights in weights_after(objective, Plain(1.999 / curvature), 20)
    ]
    assert all(after <= before + 1e-12 for before, after in pairwise(losses))


@given(st.integers(2, 60), st.integers(1, 60), seeds)
def test_each_pass_of_mini_batches_deals_every_row_once(rows, size, seed):
    deal, per_pass = mini_batches(random_objective(0, rows), size, seed), -(-rows // size)
    for first in (0, per_pass):
        hands = [deal(step) for step in range(first, first + per_pass)]
        assert sorted(np.concatenate(hands)) == list(range(rows))
        assert max(map(len, hands)) <= size


def test_the_batches_gradients_average_to_the_whole_gradient():
    objective, weights = random_objective(2).mean(), np.full(4, 0.1)
    deal = mini_batches(objective, 8, seed=1)
    gradients = [estimate(objective, deal(step)).at(weights).gradient for step in range(5)]
    assert np.mean(gradients, axis=0) == pytest.approx(objective.at(weights).gradient)


def test_momentum_adds_a_share_of_the_last_step():
    objective = random_objective(3)
    _, first, second = weights_after(objective, Momentum(1e-3, 0.8), 2)
    assert second - first == pytest.approx(0.8 * first - 1e-3 * objective.at(first).gradient)


def test_adams_first_step_moves_every_weight_by_the_rate():
    objective = random_objective(4)
    start, first = weights_after(objective, Adam(0.1), 1)
    assert first == pytest.approx(-0.1 * np.sign(objective.at(start).gradient))
