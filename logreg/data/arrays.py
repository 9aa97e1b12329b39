"""Columns that are already in memory, as a source of cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from logreg.data.cells import Spellings
from logreg.data.kinds import Scanned
from logreg.data.numerals import spell
from logreg.messages import InputError, counted


@dataclass(frozen=True)
class Arrays:
    columns: Sequence[np.ndarray]

    @classmethod
    def of(cls, names: Sequence[str], columns: Sequence[Any]) -> "Arrays":
        """Take lists, arrays or pandas columns, all of one length. Arrays of numbers are not copied."""
        if not columns:
            raise InputError("The table has no columns.")
        arrays = [_as_array(column) for column in columns]
        for name, array in zip(names, arrays, strict=True):
            if array.ndim != 1:
                raise InputError(f'Column "{name}" must be a flat list of values, one for each row.')
            if len(array) != len(arrays[0]):
                found = counted(len(array), "value")
                raise InputError(f'Column "{name}" has {found}, but "{names[0]}" has {len(arrays[0]):,}.')
        if not len(arrays[0]):
            raise InputError("The table is empty: it has no rows.")
        return cls(arrays)

    def scanned(self) -> list[Scanned | None]:
        """Return the columns that are numbers already."""
        return [
            Scanned(array.astype(float, copy=False)) if array.dtype.kind in "fiu" else None
            for array in self.columns
        ]

    def has_floats(self, index: int) -> bool:
        """Say whether a column holds true numbers with a fraction, which no decimal mark may change."""
        array = self.columns[index]
        if array.dtype != object:
            return array.dtype.kind == "f"
        return any(isinstance(value, float | np.floating) and value == value for value in array)

    def cells(self, rows: slice | np.ndarray, columns: Sequence[int]) -> np.ndarray:
        return np.array([_texts(self.columns[index][rows]) for index in columns], object).T

    def spellings(self, columns: Sequence[int]) -> list[Spellings]:
        return [Spellings.of(_texts(self.columns[index])) for index in columns]

    def line(self, row: int) -> int:
        return int(row) + 1

    def place(self, row: int) -> str:
        return f"Row {self.line(row)}"

    def quotes(self, row: int, cell: str) -> bool:
        return False


def _as_array(column: Any) -> np.ndarray:
    if isinstance(column, np.ndarray) and hasattr(column, "mask"):
        column = column.tolist()  # What is masked becomes None.
    array = np.asarray(column) if hasattr(column, "dtype") else np.array(column, object)
    if array.dtype != object or array.ndim != 1:
        return array
    if hasattr(column, "isna"):
        array = np.where(np.asarray(column.isna()), np.array(None), array)
    types = set(map(type, array)) - {type(None)}
    if bool not in types and all(issubclass(each, Real) for each in types):
        return array.astype(float)
    return array


def _texts(array: np.ndarray) -> list[str]:
    if array.dtype.kind in "MS":
        array = array.astype(str)
    return [_text(value).replace("\0", "") for value in array.tolist()]


def _text(value: object) -> str:
    if isinstance(value, float):
        return "" if value != value else spell(value)
    return "" if value is None else str(value)
