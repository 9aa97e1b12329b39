"""The matrix products that nearly all the time goes into, each done in the way that is fastest here.

A matrix is stored one term to a row, so that every product runs along contiguous memory. Natively `@`
calls BLAS. NumPy in the browser has no BLAS, and there `einsum` is several times faster than `@`.
"""

import math
import sys
from collections.abc import Iterator
from typing import Literal

import numpy as np

HAS_BLAS = sys.platform != "emscripten"
BLOCK_CELLS = 1 << 20
# Below this size, the cost of calling `einsum` outweighs its speed.
FEW_CELLS = math.inf if HAS_BLAS else 4096


def quickest_order(terms: int) -> Literal["C", "F"]:
    """Return the best layout for products with a vector. Without BLAS, wide data is best kept by row."""
    return "F" if terms > 40 and not HAS_BLAS else "C"


def blocks(rows: int, terms: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Split the rows into runs of about `cells` cells, which bounds the memory that temporaries take."""
    size = max(cells // terms, 1)
    return (slice(start, start + size) for start in range(0, rows, size))


def combine(weights: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return X·w: one number for each row of data."""
    is_direct = columns.size < FEW_CELLS
    product: np.ndarray = weights @ columns if is_direct else np.einsum("t,tr->r", weights, columns)
    return product


def correlate(columns: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return Xᵀ·v: one number for each term."""
    is_direct = columns.size < FEW_CELLS
    product: np.ndarray = columns @ values if is_direct else np.einsum("tr,r->t", columns, values)
    return product


def gram(columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return Xᵀ·diag(weights)·X, for weights that are not negative."""
    terms, rows = columns.shape
    roots = np.sqrt(weights)
    total = np.zeros((terms, terms))
    for block in blocks(rows, terms):
        scaled = columns[:, block] * roots[block]
        if HAS_BLAS:
            total += scaled @ scaled.T
        else:
            for term in range(terms):  # The matrix is symmetric, so one triangle is enough.
                total[term, term:] += correlate(scaled[term:], scaled[term])
    return np.triu(total) + np.triu(total, 1).T


def with_bias(X: np.ndarray, order: Literal["C", "F"] = "C") -> np.ndarray:
    """Return a copy of the rows × features array `X`, one term to a row, under a row of ones."""
    rows, features = X.shape
    columns = np.empty((features + 1, rows), order=order)
    columns[0] = 1
    for block in blocks(rows, features + 1, cells=1 << 17):  # Transposing is quick only within the cache.
        columns[1:, block] = X[block].T
    return columns


def multiply(matrix: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return `matrix @ columns`: a new term for each row of `matrix`, combined from the old ones."""
    product: np.ndarray = matrix @ columns if HAS_BLAS else np.einsum("nt,tr->nr", matrix, columns)
    return product


def squared_lengths(root: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return ‖root·x‖² for each row x of data, where `root` is lower triangular."""
    terms, rows = columns.shape
    total = np.zeros(rows)
    for block in blocks(rows, terms):
        if HAS_BLAS:
            product = root @ columns[:, block]
            total[block] = np.einsum("tr,tr->r", product, product)
        else:
            for term in range(terms):
                total[block] += combine(root[term, : term + 1], columns[: term + 1, block]) ** 2
    return total
