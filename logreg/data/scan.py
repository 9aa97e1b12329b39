"""Reads a file's number columns at the speed of `numpy.loadtxt`.

A sample picks the columns that seem to hold numbers, and their decimal marks. Each block of records is
then rewritten as plain numbers and given to NumPy. If NumPy refuses a block, its cells are read with
care; a column that turns out to hold anything but numbers and gaps is given up, to be studied as written.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from logreg import progress
from logreg.data.cells import spread
from logreg.data.decimals import gather
from logreg.data.grid import Grid, blocks, load
from logreg.data.kinds import Choices, Scanned
from logreg.data.numerals import Numerals

SAMPLE_CELLS = 4_000
MOST_GAP_SPELLINGS = 12


@dataclass
class _Scan:
    grid: Grid
    values: np.ndarray  # a row for each column that seemed to hold numbers
    places: dict[int, int]  # which row
    columns: dict[int, Scanned] = field(default_factory=dict)  # those that are not given up
    dressed: set[int] = field(default_factory=set)  # those with thousands marks or units, which NumPy refuses
    gaps: set[str] = field(default_factory=set)  # the spellings of a missing number that were met

    def read(self, block: slice) -> None:
        careful = [index for index in self.columns if index in self.dressed]
        for decimal in {column.decimal for column in self.columns.values()}:
            plain = [
                at
                for at, column in self.columns.items()
                if column.decimal == decimal and at not in self.dressed
            ]
            values = self._read_plain(block, plain, decimal) if plain else None
            if values is None:
                careful += plain
            else:
                self.values[[self.places[index] for index in plain], block] = values.T
        if careful:
            for index, cells in zip(careful, self.grid.cells(block, careful).T.tolist(), strict=True):
                if (values := self.study(index, cells, Numerals(cells))) is not None:
                    self.columns[index].values[block] = values

    def study(self, index: int, cells: list[str], numerals: Numerals) -> np.ndarray | None:
        """Return some cells' values and learn how they are written, or give their column up."""
        column = self.columns[index]
        values, gaps = numerals.values(column.decimal), numerals.gaps()
        evidence = numerals.evidence()
        needs_a_mark = column.decimal is None and (evidence.mark or evidence.open)
        if needs_a_mark or not np.all(np.isfinite(values) | gaps):
            del self.columns[index]
            return None
        column.evidence += evidence
        column.units |= numerals.units()
        if not numerals.are_plain(column.decimal or "."):
            self.dressed.add(index)
        if len(self.gaps) < MOST_GAP_SPELLINGS:
            self.gaps.update(cells[row] for row in np.flatnonzero(gaps))
        return values

    def _read_plain(self, block: slice, columns: Sequence[int], decimal: str | None) -> np.ndarray | None:
        records, separator = self.grid.records[block], self.grid.separator
        # Quoted commas cannot be rewritten until the cells are apart.
        if separator == "," == decimal:
            records = list(map("\x1f".join, self.grid.cells(block, columns).tolist()))
            separator, columns = "\x1f", range(len(columns))
        if self.gaps or decimal != ".":
            records = _rewrite(records, separator, decimal, self.gaps)
            columns = [index + 1 for index in columns]
        try:
            values = load(records, separator, float, columns)
        except ValueError:
            return None
        return None if np.isinf(values).any() or len(values) != len(records) else values


def _rewrite(records: list[str], separator: str, decimal: str | None, gaps: set[str]) -> list[str]:
    """Return records in which gaps are "nan" and the decimal mark is a point. Any other mark spoils its cell.

    Each gains an empty cell at both ends, so that every real cell stands between two separators.
    """
    text = separator + f"{separator}\0{separator}".join(records) + separator
    for gap in gaps | {f'"{gap}"' for gap in gaps if '"' in text}:
        old, new = f"{separator}{gap}{separator}", f"{separator}nan{separator}"
        text = text.replace(old, new).replace(old, new)  # Twice, because neighbours share a separator.
    if decimal != ".":
        text = text.replace(".", "!")
    if decimal == ",":
        text = text.replace(",", ".")
    return text.split("\0")


def scan(grid: Grid, choices: Sequence[Choices], separator: str | None) -> list[Scanned | None]:
    """Return each column that holds only numbers and gaps, and None for any other."""
    rows = len(grid.records)
    sample = grid.cells(spread(rows, max(8, SAMPLE_CELLS // grid.width)), range(grid.width)).T.tolist()
    numerals = {index: Numerals(cells) for index, cells in enumerate(sample)}
    numerals = {
        index: each
        for index, each in numerals.items()
        if choices[index].kind != "text" and np.all(each.numeric() | each.gaps())
    }
    given = [choices[index].decimal for index in numerals]
    clues = gather([each.evidence() for each in numerals.values()], given, separator)
    marks = {
        index: clue.mark()
        for (index, each), clue in zip(numerals.items(), clues, strict=True)
        if not each.gaps().all()
    }
    state = _Scan(grid, np.empty((len(marks), rows)), {index: place for place, index in enumerate(marks)})
    for (index, mark), values in zip(marks.items(), state.values, strict=True):
        state.columns[index] = Scanned(values, mark)
        state.study(index, sample[index], numerals[index])
    for block in blocks(rows, grid.width):
        progress.report("Reading numbers", block.start / rows)
        state.read(block)
    return [state.columns.get(index) for index in range(grid.width)]
