"""Reads a table as people really save one.

The stages: bytes to lines (`decoding`, `workbook`), which lines are the table (`separator`, `layout`), one
record for each row (`records`), the number columns at speed (`scan`), what each column holds (`kinds`), and
which rows only add up others (`totals`).
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from logreg.data import workbook
from logreg.data.cells import shown
from logreg.data.column import Column, Kind
from logreg.data.decimals import WORKBOOK
from logreg.data.decoding import decode
from logreg.data.grid import Grid
from logreg.data.kinds import Choices, interpret
from logreg.data.layout import choose_separator, find_layout, skipped_line
from logreg.data.names import locate, unique_names
from logreg.data.receipt import Origin
from logreg.data.records import collect
from logreg.data.scan import scan
from logreg.data.separator import NO_SEPARATOR, given_separator
from logreg.data.table import Table
from logreg.data.totals import closing_rows, find_totals
from logreg.messages import InputError, Note
from logreg.settings import SETTINGS

MAX_BYTES = 2 * 2**30


def read_table(
    source: str | os.PathLike[str] | bytes,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    skip: int | None = None,
    kinds: Mapping[str, str] | None = None,
    missing: Mapping[str, Sequence[str]] | None = None,
    decimals: Mapping[str, str] | None = None,
    keep: Mapping[str, Sequence[str]] | None = None,
    all_rows: bool | None = None,
    max_bytes: int = MAX_BYTES,
) -> Table:
    """Read a text table or a sheet of an .xlsx workbook, from a path or from bytes.

    All that is not given is worked out from the file, and `Table.receipt` shows the result.

    sheet      the name of a workbook's sheet
    encoding   such as "windows-1250"
    separator  one character, or "tab" or "space"
    decimal    "." or ",", for every column
    header     the line that names the columns, counted from 1; 0 if there is none
    skip       how many lines at the top are no part of the table
    kinds      by column: "number", "category" or "text"
    missing    by column: cells that mean "no value", beside the usual ones
    decimals   by column: its decimal mark
    keep       by column: words that are levels, though they look like a missing marker or another level
    all_rows   take every row of the full width as data, though it looks like units, a total or a blank

    Raises `InputError`, a `ValueError`, for a file that cannot be read.
    """
    header, skip = SETTINGS["header"].check(header), SETTINGS["skip"].check(skip)
    data = _bytes(source, max_bytes)
    page = workbook.read_sheet(data, sheet, max_bytes) if workbook.is_workbook(data) else None
    if sheet is not None and not page:
        raise InputError("This file is not a workbook, so it has no sheet to choose.", option="sheet")
    text = page or decode(data, encoding)
    del data  # The lines are a second copy.
    if isinstance(text, workbook.Sheet):
        between, origin = workbook.SEPARATOR, Origin(sheet=text.name, notes=text.notes)
    else:
        given = given_separator(separator) if separator else None
        between = choose_separator(text.lines, given, header - 1 if header else skip or 0)
        origin = Origin(text.encoding, None if between == NO_SEPARATOR else between, notes=text.notes)
    layout = find_layout(text.lines, between, header, skip, bool(all_rows))
    grid, skipped = collect(text.lines, layout, "Row" if page else "Line")

    names, notes = unique_names(layout.names)
    choices = _choices(names, decimal, kinds=kinds, missing=missing, decimals=decimals, keep=keep)
    if page:  # Whatever mark its text cells have, its true numbers were written with a point.
        choices = [
            replace(each, decimal=".") if at in page.fractional else each for at, each in enumerate(choices)
        ]
    style = WORKBOOK if page else origin.separator
    closing = {} if all_rows else closing_rows(grid)
    data_rows = grid.without(list(closing))
    columns = _columns(data_rows, names, choices, style)
    totals, doubtful = ([], []) if all_rows else find_totals(columns, closing)
    if set(totals) != set(closing):
        del columns
        data_rows = grid.without(totals)
        columns = _columns(data_rows, names, choices, style)
    skipped += [
        skipped_line(grid.line(row), grid.records[row], "a totals row", between, grid.width) for row in totals
    ]
    notes += [_doubtful_total(grid, row) for row in sorted(doubtful)]
    origin = replace(
        origin,
        header=layout.header.start + 1 if layout.header else 0,
        skipped=sorted([*layout.skipped, *skipped], key=lambda each: each.line),
        notes=[*origin.notes, *notes],
    )
    return Table(data_rows, _without_margins(columns, layout.names), origin)


def _doubtful_total(grid: Grid, row: int) -> Note:
    return Note(
        "doubtful_total",
        f"{grid.place(row)} was kept as data, since its numbers do not sum up the other rows: "
        f"{shown(grid.records[row])}. If it is a totals row, remove it from the file.",
    )


def _bytes(source: str | os.PathLike[str] | bytes, max_bytes: int) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        _check_size(len(source), max_bytes)
        return bytes(source)
    try:
        with open(os.fspath(source), "rb") as file:
            size = os.fstat(file.fileno()).st_size
            _check_size(size, max_bytes)
            data = file.read(size or max_bytes + 1)  # A pipe has no size.
    except OSError as error:
        raise InputError(f'Cannot read "{os.fspath(source)[:200]}": {error.strerror}.') from None
    _check_size(len(data), max_bytes)
    return data


def _check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        limit = f"{max_bytes / 2**30:g} GB" if max_bytes >= 2**30 else f"{max_bytes / 2**20:.3g} MB"
        raise InputError(f"The file is larger than the limit of {limit}. Use fewer rows or columns.")


def _columns(
    grid: Grid, names: Sequence[str], choices: Sequence[Choices], separator: str | None
) -> list[Column]:
    return interpret(grid, names, scan(grid, choices, separator), choices, separator)


def _choices(
    names: Sequence[str], decimal: str | None, **by_column: Mapping[str, Any] | None
) -> list[Choices]:
    """Return what the user said about each column, checked."""
    said = {
        setting: {locate(name, names): value for name, value in (mapping or {}).items()}
        for setting, mapping in by_column.items()
    }
    for kind in said["kinds"].values():
        if kind not in ("number", "category", "text"):
            raise InputError(f'A column\'s kind is number, category or text, not "{kind}".', option="kinds")
    return [
        Choices(
            cast(Kind | None, said["kinds"].get(index)),
            SETTINGS["decimal"].check(said["decimals"].get(index, decimal)),
            _texts(said["missing"].get(index, ())),
            _texts(said["keep"].get(index, ())),
        )
        for index in range(len(names))
    ]


def _texts(values: object) -> tuple[str, ...]:
    """Return a list of markers as texts. A lone marker, and numbers, are understood too."""
    return tuple(map(str, values if isinstance(values, list | tuple | set) else [values]))


def _without_margins(columns: Sequence[Column], header: Sequence[str]) -> list[Column]:
    """Drop the blank columns with no name that a spreadsheet has around and between its data."""
    return [
        column
        for column, name in zip(columns, header, strict=True)
        if name.strip() or column.kind != "empty" or any(column.written.words)
    ]
