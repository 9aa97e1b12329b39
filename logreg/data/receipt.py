"""What was understood of a table, in short, for the user to check."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logreg.data.column import Column, Kind
from logreg.data.numerals import spell
from logreg.messages import Note, Remedy, counted

MOST_LINES = 5  # that a note names
_MISSING_CODES = {sign * code for code in (99, 999, 999.9, 9999, 99999, 999999, 9999999) for sign in (1, -1)}


@dataclass(frozen=True)
class Skipped:
    """A line of the file that is no part of the table."""

    line: int
    reason: str
    text: str
    is_row: bool = False  # it has the cells of one, so that `all_rows` would keep it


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
    decimal: str | None  # that of most columns; None if all numbers are plain whole ones
    header: int | None
    skipped: Sequence[Skipped]
    columns: Sequence[ColumnReceipt]
    notes: Sequence[Note]


def write_receipt(origin: Origin, rows: int, columns: Sequence[Column]) -> Receipt:
    entries = [_entry(column) for column in columns]
    notes = [*origin.notes, *_skipped_rows(origin)]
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


def named_lines(skipped: Sequence[Skipped]) -> str:
    lines = [f"line {each.line:,} ({each.reason})" for each in skipped[:MOST_LINES]]
    more = f" and {len(skipped) - MOST_LINES:,} more" if len(skipped) > MOST_LINES else ""
    return ", ".join(lines) + more


def _skipped_rows(origin: Origin) -> list[Note]:
    """Point out what was skipped below the header, where data would stand."""
    below = [each for each in origin.skipped if each.reason != "above the table"]
    remedies = [Remedy("Keep every row", {"all_rows": True})] * any(each.is_row for each in below)
    return [Note("skipped_rows", f"Skipped as not data: {named_lines(below)}.", remedies)] if below else []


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
    own = column.clues.own
    has_marks = own.mark or own.open or np.any(finite != np.trunc(finite))
    decimal = column.clues.mark() if has_marks else None
    return ColumnReceipt(column.name, "number", missing, low, high, decimal, None, ())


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
