import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg.core import products
from logreg.core.basis import inverse_root
from logreg.core.objective import Objective
from logreg.core.sparse import FEWEST, SparseObjective


@settings(max_examples=25)
@given(
    st.integers(0, 2**32 - 1),
    st.lists(st.sampled_from([3, FEWEST + 1, 2 * FEWEST]), max_size=3),
    st.booleans(),
)
def test_every_product_is_that_of_the_plain_matrix(seed, categories, has_blas):
    random, rows = np.random.default_rng(seed), 500
    parts = [np.ones((1, rows)), random.normal(size=(2, rows))]
    parts += [
        np.eye(size)[1:, random.integers(0, size, rows)] * random.normal(size=rows) for size in categories
    ]
    columns, labels = np.vstack(parts), random.integers(0, 2, rows)
    terms, values = len(columns), random.random(rows)
    weights, root = random.normal(size=terms), np.tril(random.normal(size=(terms, terms)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(products, "HAS_BLAS", has_blas)
        patch.setattr(products, "FEW_CELLS", np.inf if has_blas else 0)
        for kind in (Objective, SparseObjective):
            objective = kind.of(columns.copy(), labels)
            X = objective.signed.T
            np.testing.assert_allclose(objective.combine(weights), X @ weights, atol=1e-10)
            np.testing.assert_allclose(objective.correlate(values), values @ X, atol=1e-10)
            np.testing.assert_allclose(objective.gram(values), (X.T * values) @ X, atol=1e-10)
            np.testing.assert_allclose(objective.squared_lengths(root), np.square(X @ root.T).sum(axis=1))


@pytest.mark.parametrize("size", [1, 48, 49, 131])
def test_the_inverse_root_is_triangular_and_squares_to_the_inverse(size):
    X = np.random.default_rng(size).normal(size=(3 * size, size))
    root = inverse_root(X.T @ X)
    assert not np.triu(root, 1).any()
    np.testing.assert_allclose(root.T @ root, np.linalg.inv(X.T @ X), atol=1e-12)
