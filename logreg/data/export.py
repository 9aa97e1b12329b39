"""Tables as CSV that a spreadsheet opens correctly and cannot be made to run."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from logreg import progress
from logreg.core.products import blocks

Cells = Sequence[str | float | None] | np.ndarray

_FORMULA_STARTS = frozenset("=+-@\t\r")
# A signed number as people write it, such as -2.5, +1e-3, -1.234,5 or -$40. None of these can call anything.
_SIGNED_NUMBER = re.compile(r"[+-][$€£¥]?\s?[.,]?\d[\d.,'\s]*(?:[eE][+-]?\d+)?\s?[%$€£¥]?")

_DOUBTFUL = re.compile(r"\0(?:[=@\t\r]|[+-](?!\d[\d.]*\0))")
# A spreadsheet that splits on semicolons or tabs misses our quotes, and starts a cell after these.
_BREAKS = ";\t\r\n"
_INNER_FORMULA = re.compile(f'([{_BREAKS}]"*)([=+@-][^{_BREAKS}]*)')


def safe(text: str) -> str:
    """Return `text`, with `'` before each part that a spreadsheet would take for a formula."""
    return _INNER_FORMULA.sub(lambda found: found[1] + _prefixed(found[2]), _prefixed(text))


def _prefixed(text: str) -> str:
    return f"'{text}" if text[:1] in _FORMULA_STARTS and not _SIGNED_NUMBER.fullmatch(text) else text


def csv_text(names: Sequence[str] | None, columns: Iterable[Cells]) -> str:
    """Return a header, if any, and the columns as CSV. Numbers keep every digit; None and NaN are empty."""
    out = io.StringIO()
    writer = csv.writer(out)
    if names is not None:
        writer.writerow(map(safe, names))
    writer.writerows(zip(*map(_cells, columns), strict=True))
    return out.getvalue()


def csv_pieces(
    stage: str, names: Sequence[str], rows: int, columns: Callable[[slice], Iterable[Cells]]
) -> Iterator[str]:
    """Yield a long table's CSV a run of rows at a time, and report progress. `columns` gives such a run."""
    for block in blocks(rows, len(names), cells=200_000):
        progress.report(stage, block.start / rows)
        yield csv_text(None if block.start else names, columns(block))


def file_bytes(pieces: Iterable[str]) -> np.ndarray:
    """Return CSV text as bytes for a file, with the mark by which Excel knows UTF-8."""
    return np.frombuffer(b"".join([codecs.BOM_UTF8, *map(str.encode, pieces)]), np.uint8)


def _cells(column: Cells) -> Sequence[str | float | None]:
    values: Sequence[Any] = column.tolist() if isinstance(column, np.ndarray) else column
    with suppress(TypeError):  # One search clears most columns of text, far sooner than a look at each cell.
        joined = "\0".join(["", *values, ""])
        has_inner = any(each in joined for each in _BREAKS) and _INNER_FORMULA.search(joined)
        if joined.count("\0") == len(values) + 1 and not has_inner and not _DOUBTFUL.search(joined):
            return values
    return [safe(cell) if isinstance(cell, str) else cell if cell == cell else None for cell in values]
