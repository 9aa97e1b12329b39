"""What was understood of a table, in short, for the user to check."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logreg.data.cells import spread
from logreg.data.column import Column, Kind
from logreg.data.kinds import FEW_VALUES
from logreg.data.levels import distinct
from logreg.data.numerals import spell
from logreg.messages import Note, Remedy, counted

MOST_LINES = 5  # that a note names
_NINES = {sign * code for code in (99, 99.9, 999, 999.9, 9999, 99999, 999999, 9999999) for sign in (1, -1)}
# Surveys tell "refused" from "not asked" with codes such as 998 and 888. Alone and once, they are numbers.
_MISSING_CODES = {*_NINES, -1, -7, -8, -9} | {
    sign * int(code)
    for width in range(1, 5)
    for code in ("9" * width + "8", "9" * width + "7", "8" * width + "8", "7" * width + "7")
    for sign in (1, -1)
}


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
    """Point out a 999, a -99 or their like that lies far from the column's other values."""
    if column.values is None or _MISSING_CODES.isdisjoint({entry.low, entry.high}):
        return []
    values = column.values[np.isfinite(column.values)]
    is_code = np.isin(values, list(_MISSING_CODES))
    rest, rows = values[~is_code], Counter(values[is_code].tolist())
    low, high = (rest.min(), rest.max()) if len(rest) else (0, 0)

    def is_far(code: float) -> bool:
        if code == -1:  # Beside 0, or on a short scale, it is the next value down.
            return low > 0 and len(distinct(rest[spread(len(rest), 200)])) > FEW_VALUES
        return max(code - high, low - code) > (high - low) / min(rows[code], 2) or code < 0 <= low

    codes = sorted(filter(is_far, rows)) if low < high else []
    if not any(code in _NINES or rows[code] > 1 for code in codes):
        return []
    rest, words = values[~np.isin(values, codes)], list(map(spell, codes))
    found = " and ".join(f"{spell(code)} in {counted(rows[code], 'row')}" for code in codes)
    text = (
        f'Column "{column.name}" has {found}, far from its other values ({rest.min():g} to {rest.max():g}). '
        f"{'Each' if codes[1:] else 'It'} may be a code for a missing value."
    )
    change = {"missing": {column.name: [*column.markers, *words]}}
    return [Note("missing_code", text, [Remedy(f"Treat {' and '.join(words)} as missing", change)])]
