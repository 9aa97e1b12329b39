"""What was understood of a table, in short, for the user to check."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logreg.data.column import Column, Kind
from logreg.data.numerals import spell
from logreg.messages import Note, Remedy, counted

_MISSING_CODES = {sign * code for code in (99, 999, 999.9, 9999, 99999, 999999, 9999999) for sign in (1, -1)}


@dataclass(frozen=True)
class Skipped:
    """A line of the file that is no part of the table."""

    line: int
    reason: str
    text: str


@dataclass(frozen=True)
class Origin:
    """How a file was read. All is None for a table that was made in memory."""

    encoding: str | None = None  # None for a workbook
    separator: str | None = None  # None for a workbook or a single column; " " is any run of spaces
    sheet: str | None = None
    header: int | None = None  # its line, or 0 if there is none
    skipped: Sequence[Skipped] = ()  # blank lines are not listed
    notes: Sequence[Note] = ()


@dataclass(frozen=True)
class ColumnReceipt:
    name: str
    kind: Kind
    missing: int
    low: float | None  # the range and the decimal mark of a number column
    high: float | None
    decimal: str | None
    levels: int | None  # how many a column of another kind has, and the first few
    examples: Sequence[str]


@dataclass(frozen=True)
class Receipt:
    rows: int
    encoding: str | None
    separator: str | None
    sheet: str | None
    decimal: str | None  # that of most columns
    header: int | None
    skipped: Sequence[Skipped]
    columns: Sequence[ColumnReceipt]
    notes: Sequence[Note]


def write_receipt(origin: Origin, rows: int, columns: Sequence[Column]) -> Receipt:
    entries = [_entry(column) for column in columns]
    notes = list(origin.notes)
    for column, entry in zip(columns, entries, strict=True):
        notes += [*column.notes, *_missing_codes(column, entry)]
        if column.kind == "number" and (refusal := column.refusal()):
            notes.append(Note("unreadable", str(refusal), refusal.remedies))
    marks = [entry.decimal for entry in entries if entry.decimal]
    decimal = max(".,", key=marks.count) if marks else None
    return Receipt(
        rows,
        origin.encoding,
        origin.separator,
        origin.sheet,
        decimal,
        origin.header,
        origin.skipped,
        entries,
        notes,
    )


def _entry(column: Column) -> ColumnReceipt:
    missing = int(np.count_nonzero(column.missing))
    if column.kind != "number" or column.values is None:
        # Free text is not sorted just to show a few of its cells.
        levels = (
            column.levels.names if column.levels and column.kind != "category" else column.categories()[0]
        )
        examples = [level[:60] for level in levels[:5]]
        return ColumnReceipt(column.name, column.kind, missing, None, None, None, len(levels), examples)
    finite = column.values[np.isfinite(column.values)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (None, None)
    return ColumnReceipt(column.name, "number", missing, low, high, column.clues.mark(), None, ())


def _missing_codes(column: Column, entry: ColumnReceipt) -> list[Note]:
    """Point out a 999 or a -99 that lies far from the column's other values."""
    codes = sorted(_MISSING_CODES & {entry.low, entry.high})
    if not codes or column.values is None:
        return []
    rest = column.values[
        np.isfinite(column.values) & (column.values != codes[0]) & (column.values != codes[-1])
    ]
    low, high = (rest.min(), rest.max()) if len(rest) else (0, 0)
    return [
        Note(
            "missing_code",
            f'Column "{column.name}" has {spell(code)} in {counted(np.sum(column.values == code), "row")}, '
            f"far from its other values ({low:g} to {high:g}). It may be a code for a missing value.",
            [
                Remedy(
                    f"Treat {spell(code)} as missing",
                    {"missing": {column.name: [*column.markers, spell(code)]}},
                )
            ],
        )
        for code in codes
        if low < high and (max(code - high, low - code) > high - low or code < 0 <= low)
    ]
