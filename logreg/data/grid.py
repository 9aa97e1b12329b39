"""A file's records, each known to have the same number of cells."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, repeat
from typing import Any

import numpy as np

from logreg import progress
from logreg.data.cells import Coder, Spellings, all_but

BLOCK_CELLS = 50_000  # Work goes block by block, which bounds its memory and lets it report progress.
LONGEST_CELL = 2**31 - 1


def load(
    records: Sequence[str], separator: str, dtype: Any, columns: Sequence[int] | None = None
) -> np.ndarray:
    """Split records into an array of cells. NumPy does it several times faster than `csv`."""
    return np.loadtxt(
        records, dtype, comments=None, delimiter=separator, quotechar='"', usecols=columns, ndmin=2
    )


@dataclass(frozen=True)
class Row:
    """A record, with the indices of its first line and of the line after its last."""

    start: int
    stop: int
    cells: list[str]


def split(lines: Sequence[str], separator: str, start: int = 0) -> Iterator[Row]:
    """Yield the records from line `start` on. One whose quotation mark never closes stops past the end."""
    csv.field_size_limit(LONGEST_CELL)
    ended = (lines[index] + "\n" for index in range(start, len(lines)))
    reader = csv.reader(chain(ended, ["\n"]), delimiter=separator, skipinitialspace=True)
    first = start
    for cells in reader:
        if first < len(lines):
            yield Row(first, start + reader.line_num, cells)
        first = start + reader.line_num


def join(cells: Sequence[str], separator: str) -> str:
    """Return the record that `load` and `split` read as these cells."""
    record = separator.join(cells)
    if (
        record.count(separator) == len(cells) - 1
        and '"' not in record
        and "\n" not in record
        and "\r" not in record
        and separator != " "
    ):
        return record
    return separator.join(map('"{}"'.format, map(str.replace, cells, repeat('"'), repeat('""'))))


def blocks(rows: int, width: int) -> Iterator[slice]:
    size = max(16, BLOCK_CELLS // width)
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


@dataclass(frozen=True)
class Grid:
    records: list[str]
    lines: np.ndarray  # on which each record starts, counted from 1
    separator: str
    width: int
    line_noun: str = "Line"

    def cells(self, rows: slice | np.ndarray, columns: Sequence[int]) -> np.ndarray:
        records = self.records[rows] if isinstance(rows, slice) else [self.records[row] for row in rows]
        return (
            load(records, self.separator, object, columns) if records else np.empty((0, len(columns)), object)
        )

    def spellings(self, columns: Sequence[int]) -> list[Spellings]:
        if not columns:
            return []
        coders = [Coder() for _ in columns]
        codes = np.empty((len(columns), len(self.records)), np.int32)
        for block in blocks(len(self.records), self.width):
            progress.report("Reading text", block.start / len(self.records))
            for index, cells in enumerate(self.cells(block, columns).T.tolist()):
                codes[index, block] = coders[index].code(cells)
        return [Spellings(coder.texts, each) for coder, each in zip(coders, codes, strict=True)]

    def without(self, rows: list[int]) -> "Grid":
        if not rows:
            return self
        kept = all_but(rows, len(self.records))
        return replace(self, records=list(compress(self.records, kept.tolist())), lines=self.lines[kept])

    def line(self, row: int) -> int:
        return int(self.lines[row])

    def place(self, row: int) -> str:
        return f"{self.line_noun} {self.line(row)}"

    def quotes(self, row: int, cell: str) -> bool:
        return f'"{cell}"' in self.records[row]
