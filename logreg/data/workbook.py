"""Writes a sheet of an .xlsx workbook as lines of text, for the one reader to take from there."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any

from logreg import progress
from logreg.data.cells import shown
from logreg.data.grid import join
from logreg.data.levels import find
from logreg.data.numerals import spell
from logreg.messages import InputError, Note, Remedy, listed

SEPARATOR = "\t"
MOST_OFFERS = 12
MOST_UNPACKED = 4  # times the limit on a file's size; a sheet's XML is several times as long as its CSV


@dataclass(frozen=True)
class Sheet:
    name: str
    lines: list[str]  # one for each row
    fractional: set[int]  # the columns in which a number has a fraction
    notes: list[Note]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_sheet(data: bytes, name: str | None, max_bytes: int) -> Sheet:
    import zipfile

    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED * max_bytes:
                raise InputError("The workbook is too large once unpacked. Save the sheet as CSV.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, not about cells.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [each for each in book.worksheets if each.sheet_state == "visible"]
            chosen = _choose(sheets, name)
            fractional: set[int] = set()
            rows = list(_rows(chosen, max_bytes, fractional))
    except (InputError, MemoryError):
        raise
    except Exception as error:  # A damaged workbook fails in as many ways as zip and XML can.
        raise InputError(
            "This is a damaged workbook, or a zip file of another kind. Save the data as CSV or .xlsx."
        ) from error
    width = max((cells for _, cells in rows), default=0)
    if width * len(rows) > max_bytes:
        raise InputError(
            "The sheet is too large. Delete any stray cells far from the table, or save it as CSV."
        )
    lines = [line + SEPARATOR * (width - cells) if cells else "" for line, cells in rows]
    unread = [each.title for each in sheets if each is not chosen]
    text = f'Only the sheet "{chosen.title}" was read, and not {listed(unread)}.'
    notes = [Note("other_sheets", text, _offers(unread))] if unread else []
    return Sheet(chosen.title, lines, fractional, notes)


def _choose(sheets: list[Any], name: str | None) -> Any:
    if name is None:
        return next(filter(_holds_a_table, sheets), sheets[0]) if sheets[1:] else sheets[0]
    titles = [each.title for each in sheets]
    if (index := find(str(name), titles)) is None:
        message = f"The workbook has no sheet {shown(str(name))}. It has {listed(titles)}."
        raise InputError(message, *_offers(titles), option="sheet")
    return sheets[index]


def _offers(titles: list[str]) -> list[Remedy]:
    return [Remedy(f'Read "{title}"', {"sheet": title}) for title in titles[:MOST_OFFERS]]


def _holds_a_table(sheet: Any) -> bool:
    """Say whether a sheet is more than a cover, which has no two rows of two cells."""
    rows = sheet.iter_rows(max_row=1000, max_col=100, values_only=True)
    wide = (row for row in rows if len(row) - row.count(None) > 1)
    return len(list(islice(wide, 2))) == 2


def _rows(sheet: Any, max_bytes: int, fractional: set[int]) -> Iterator[tuple[str, int]]:
    """Yield each row as a line, with the number of its cells up to the last that is filled."""
    expected, size = sheet.max_row or 0, 0
    sheet.reset_dimensions()  # Some programs state a wrong size, which would cut rows off.
    for index, row in enumerate(sheet.iter_rows()):
        if index % 500 == 0:
            progress.report("Reading the workbook", index / max(expected, index + 500))
        cells = list(map(_text, row))
        fractional.update(at for at, cell in enumerate(row) if "." in cells[at] and cell.data_type == "n")
        while cells and not cells[-1]:
            cells.pop()
        line = join(cells, SEPARATOR)
        size += len(line)
        if size > max_bytes:
            raise InputError("The workbook is too large once unpacked. Save fewer rows or columns.")
        yield line, len(cells)


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def _number(value: float, number_format: str) -> str:
    """Return a number in full, but as a percentage or with leading zeros if the sheet shows it so."""
    if _is_percentage(number_format):
        text, unit = f"{Decimal(repr(value)).scaleb(2):f}", "%"
    else:
        text, unit = str(value) if isinstance(value, int) else spell(value), ""
    if text.isdecimal() and set(number_format) == {"0"}:
        return text.zfill(len(number_format))
    return text + unit


@lru_cache
def _is_percentage(number_format: str) -> bool:
    """Say whether a format multiplies by 100. A % in quotes or after a backslash is only a label."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format)
