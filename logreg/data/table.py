"""A table that has been read: its columns, its cells as written, and a receipt."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from logreg.data.arrays import Arrays
from logreg.data.cells import Source
from logreg.data.column import Column
from logreg.data.kinds import Choices, interpret
from logreg.data.names import locate, unique_names
from logreg.data.receipt import Origin, Receipt, write_receipt
from logreg.messages import Note, counted, listed


class NamedColumns(Protocol):
    """A mapping from names to lists or arrays, or a pandas DataFrame."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


class Table:
    def __init__(self, source: Source, columns: Sequence[Column], origin: Origin) -> None:
        self.columns = tuple(columns)
        self.names = tuple(column.name for column in columns)
        self.rows = len(columns[0].missing)
        self._by_name = dict(zip(self.names, columns, strict=True))
        self._source = source
        self._origin = origin

    @classmethod
    def from_columns(cls, columns: NamedColumns) -> "Table":
        """Make a table of columns in memory. None and NaN are missing, and text is read as in a file."""
        items = list(columns.items())
        names, notes = unique_names([str(name) for name, _ in items])
        source = Arrays.of(names, [values for _, values in items])
        choices = [
            Choices(
                kind="category" if str(getattr(values, "dtype", "")) == "category" else None,
                decimal="." if source.has_floats(index) else None,
                order=list(map(str, getattr(getattr(values, "dtype", None), "categories", ()))),
            )
            for index, (_, values) in enumerate(items)
        ]
        return cls(source, interpret(source, names, source.scanned(), choices, None), Origin(notes=notes))

    def __repr__(self) -> str:
        return f"<Table of {counted(self.rows, 'row')}: {listed(self.names)}>"

    def column(self, name: str) -> Column:
        """Return the column of this name, whatever its letter case and padding."""
        return self._by_name.get(name) or self.columns[locate(str(name), self.names)]

    def line(self, row: int) -> int:
        """Return the line of the file, counted from 1, on which a row, counted from 0, starts."""
        return self._source.line(row)

    def cells(self, rows: slice | np.ndarray = slice(None)) -> list[list[str]]:
        """Return these rows, each as a list of its cells as they were written."""
        cells: list[list[str]] = self._source.cells(
            rows, [each.written.index for each in self.columns]
        ).tolist()
        return cells

    @property
    def may_lack_rows(self) -> bool:
        """Whether `all_rows` could find more: a row was skipped, or some line among the rows starts none."""
        lines = self.line(self.rows - 1) - (self._origin.header or 0)
        return lines > self.rows or any(each.is_row for each in self._origin.skipped)

    @cached_property
    def receipt(self) -> Receipt:
        return write_receipt(self._origin, self.rows, self.columns)

    @property
    def notes(self) -> Sequence[Note]:
        return self.receipt.notes
