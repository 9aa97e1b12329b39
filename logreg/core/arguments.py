"""Checks on the arrays and numbers that a caller passes in. Each refusal names its cause."""

import math
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from logreg.core.borrowed import FEWEST_FEATURES, BorrowedObjective
from logreg.core.objective import Objective, signs_of
from logreg.core.products import quickest_order, with_bias
from logreg.messages import InputError, counted


def features(X: ArrayLike) -> np.ndarray:
    array = _finite("X", X)
    if array.ndim != 2 or 0 in array.shape:
        raise InputError(
            "X must have two dimensions, with at least one row and one column, "
            f"but its shape is {array.shape}. A single feature is written [[1], [2], [3]]."
        )
    return array


def labels(y: ArrayLike, rows: int) -> np.ndarray:
    array = _finite("y", y)
    if array.shape != (rows,):
        raise InputError(
            f"y must hold one label for each row of X, which has {counted(rows, 'row')}, "
            f"but its shape is {array.shape}."
        )
    strays = (array != 0) & (array != 1)
    if strays.any():
        first = strays.argmax()
        raise InputError(f"Labels must be 0 or 1, but y[{first}] is {array[first]:g}.")
    return array


def objective(X: ArrayLike, y: ArrayLike) -> Objective:
    """Return the summed objective of `X` and `y`, for full-batch descent. Neither is changed."""
    array = features(X)
    width, outcomes = array.shape[1], labels(y, len(array))
    if width >= FEWEST_FEATURES:
        return BorrowedObjective(signs=signs_of(outcomes), columns=np.ascontiguousarray(array).T)
    return Objective.of(with_bias(array, quickest_order(width + 1)), outcomes)


def weights(name: str, w: ArrayLike, terms: int) -> np.ndarray:
    array = _finite(name, w)
    if array.shape != (terms,):
        raise InputError(
            f"{name} must hold {terms} weights, the bias and then one for each feature, "
            f"but its shape is {array.shape}."
        )
    return array


def rate(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise InputError(f"{name} is the learning rate and must be a finite number above 0, not {value!r}.")
    return float(value)


def steps(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 0:
        raise InputError(f"{name} counts the steps and must be a whole number, 0 or more, not {value!r}.")
    return int(value)


def _finite(name: str, values: ArrayLike) -> np.ndarray:
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"it holds {array.dtype.type.__name__.rstrip('_')} values")
        array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as problem:
        raise InputError(f"{name} must hold real numbers, in rows of equal length: {problem}") from None
    finite = np.isfinite(array)
    if not finite.all():
        where = np.unravel_index(finite.argmin(), array.shape)
        place = "".join(f"[{index}]" for index in where)
        raise InputError(
            f"{name} must be finite, without NaN or infinity, but {name}{place} is {array[where]}."
        )
    return array
