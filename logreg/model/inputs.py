"""Whatever a Python user holds their data in, as a table."""

import os
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from logreg.core.products import with_bias
from logreg.data.reader import read_table
from logreg.data.table import Table
from logreg.messages import InputError, counted, listed


def as_table(data: Any, names: Sequence[str] | None = None) -> Table:
    """Take a table, a file, named columns, one case, a list of cases, or an array of the columns `names`."""
    if isinstance(data, Table):
        return data
    if isinstance(data, str | bytes | os.PathLike):
        return read_table(data, all_rows=names is not None)  # Each row to be scored must come out.
    return Table.from_columns(_columns(data, names))


def training_table(data: Any, outcome: Any) -> tuple[Table, str, list[str] | None]:
    """Return the table, the outcome's name, and the predictors if an array has made it plain which they are.

    A model goes back to its table for the slower statistics, so the caller's own columns are copied.
    """
    if isinstance(outcome, str):
        return as_table(deepcopy(data) if hasattr(data, "items") else data), outcome, None
    if np.ndim(outcome) != 1 or isinstance(data, Table | str | bytes | os.PathLike):
        raise InputError("The outcome must be a column's name or, beside an array X, one label for each row.")
    is_named = hasattr(data, "items")
    columns = _columns(deepcopy(data) if is_named else data, None)
    named = {str(name): values for name, values in columns.items()}
    target = name if isinstance(name := getattr(outcome, "name", None), str) else "y"
    while target in named:
        target += "_"
    table = Table.from_columns(named | {target: deepcopy(outcome)})
    return table, table.names[-1], None if is_named else list(named)


def _columns(data: Any, names: Sequence[str] | None) -> Any:
    if hasattr(data, "items"):
        is_one_case = all(np.isscalar(value) or value is None for _, value in data.items())
        return {name: [value] for name, value in data.items()} if is_one_case else data
    if isinstance(data, Sequence) and data and all(isinstance(case, Mapping) for case in data):
        keys = dict.fromkeys(key for case in data for key in case)
        return {key: [case.get(key) for case in data] for key in keys}
    array = data if isinstance(data, np.ndarray) else np.array(data, object)
    if array.ndim != 2 or 0 in array.shape:
        raise InputError(
            f"X must have two dimensions, with rows of equal length, but its shape is {array.shape}. "
            "A single feature is written [[1], [2], [3]]."
        )
    if names is None:
        names = [f"x{number}" for number in range(1, array.shape[1] + 1)]
    if len(names) != array.shape[1]:
        raise InputError(f"X has {counted(array.shape[1], 'column')}, but the model needs {listed(names)}.")
    is_plain = type(array) is np.ndarray and array.dtype.kind in "biuf"
    return dict(zip(names, with_bias(array)[1:] if is_plain else array.T.copy(), strict=True))
