"""An objective that skips the zeros of categories with many levels.

Each row of data has at most one level of a category, so all that category's terms fit in one *layer*: for
each row, the term that is not zero and its value. A product then costs the same for 500 levels as for 5.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logreg.core import products
from logreg.core.objective import Objective

# With fewer terms than this in a layer, multiplying by the zeros is quicker than looking the terms up.
FEWEST = 30 if products.HAS_BLAS else 10


def is_sparse(values: np.ndarray) -> bool:
    return bool(np.count_nonzero(values) <= len(values) / 4)


@dataclass(frozen=True)
class Layer:
    terms: np.ndarray  # the terms that it holds
    places: np.ndarray  # for each row, an index into `terms`
    values: np.ndarray  # for each row, that term's value; 0 if the row has none of them

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Return the sum of `values` over each term's rows."""
        return np.bincount(self.places, values, len(self.terms))


def _layers(columns: np.ndarray) -> list[Layer]:
    """Gather runs of sparse terms that share no row."""
    rows = columns.shape[1]
    runs: list[dict[int, np.ndarray]] = []
    taken = np.zeros(rows, bool)
    for term, column in enumerate(columns):
        if is_sparse(marks := column != 0):
            found = np.flatnonzero(marks)
            if not runs or taken[found].any():
                runs.append({})
                taken[:] = False
            runs[-1][term], taken[found] = found, True
    layers = []
    for run in (run for run in runs if len(run) >= FEWEST):
        layers.append(layer := Layer(np.array(list(run)), np.zeros(rows, np.intp), np.zeros(rows)))
        for place, (term, found) in enumerate(run.items()):
            layer.places[found], layer.values[found] = place, columns[term, found]
    return layers


class SparseObjective(Objective):
    """The same values as `Objective`, from its dense terms and its layers."""

    @cached_property
    def _parts(self) -> tuple[np.ndarray, np.ndarray, list[Layer]]:
        """The dense terms, their columns, and the layers."""
        layers, is_dense = _layers(self.signed), np.ones(self.terms, bool)
        for layer in layers:
            is_dense[layer.terms] = False
        return np.flatnonzero(is_dense), self.signed[is_dense] if layers else self.signed, layers

    def combine(self, weights: np.ndarray) -> np.ndarray:
        dense, columns, layers = self._parts
        scores = products.combine(weights[dense], columns)
        for layer in layers:
            scores += weights[layer.terms].take(layer.places) * layer.values
        return scores

    def correlate(self, values: np.ndarray) -> np.ndarray:
        dense, columns, layers = self._parts
        sums = np.empty(self.terms)
        sums[dense] = products.correlate(columns, values)
        for layer in layers:
            sums[layer.terms] = layer.sums(layer.values * values)
        return sums

    def gram(self, weights: np.ndarray) -> np.ndarray:
        dense, columns, layers = self._parts
        total = np.zeros((self.terms, self.terms))
        total[np.ix_(dense, dense)] = products.gram(columns, weights)
        for index, layer in enumerate(layers):
            weighted = layer.values * weights
            total[layer.terms, layer.terms] = layer.sums(weighted * layer.values)
            for term, column in zip(dense, columns, strict=True):
                total[term, layer.terms] = total[layer.terms, term] = layer.sums(weighted * column)
            for other in layers[:index]:
                height, width = len(layer.terms), len(other.terms)
                pairs = np.bincount(
                    layer.places * width + other.places, weighted * other.values, height * width
                )
                total[np.ix_(layer.terms, other.terms)] = block = pairs.reshape(height, width)
                total[np.ix_(other.terms, layer.terms)] = block.T
        return total

    def squared_lengths(self, root: np.ndarray) -> np.ndarray:
        """‖root·x‖² is xᵀ·C·x with C = rootᵀ·root, of which each row needs only a few entries."""
        dense, columns, layers = self._parts
        if not layers:
            return super().squared_lengths(root)
        by_term = np.ascontiguousarray(root.T)
        with_dense = products.multiply(by_term[dense], root)
        total: np.ndarray = (products.multiply(with_dense[:, dense], columns) * columns).sum(axis=0)
        for index, layer in enumerate(layers):
            own = by_term[layer.terms]
            shared = (with_dense[:, layer.terms].take(layer.places, axis=1) * columns).sum(axis=0)
            for other in layers[:index]:
                shared += (
                    products.multiply(own, root[:, other.terms])[layer.places, other.places] * other.values
                )
            total += layer.values * (
                2 * shared + np.square(own).sum(axis=1).take(layer.places) * layer.values
            )
        return total
