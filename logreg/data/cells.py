"""Cells as they were written: where they come from, and a column of them in compact form."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol

import numpy as np


class Coder:
    """Numbers each distinct text in the order of first sight."""

    def __init__(self) -> None:
        self._codes: defaultdict[str, int] = defaultdict(count().__next__)

    def code(self, cells: Sequence[str]) -> np.ndarray:
        return np.frombuffer(array("i", list(map(self._codes.__getitem__, cells))), np.int32)

    @property
    def texts(self) -> list[str]:
        return list(self._codes)


@dataclass(frozen=True)
class Spellings:
    """A column as its distinct texts and an index for each row, so that each text is studied once."""

    texts: list[str]
    codes: np.ndarray

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Spellings":
        coder = Coder()
        codes = coder.code(cells)
        return cls(coder.texts, codes)

    def renamed(self, texts: Sequence[str]) -> "Spellings":
        """Return the column with each text replaced by its counterpart in `texts`, which may repeat."""
        new = Spellings.of(texts)
        return Spellings(new.texts, new.codes[self.codes])

    def counts(self) -> np.ndarray:
        """Return how many rows hold each text."""
        return np.bincount(self.codes, minlength=len(self.texts))


class Source(Protocol):
    """What a table's cells are fetched from: a file's records, or arrays in memory."""

    def cells(self, rows: slice | np.ndarray, columns: Sequence[int]) -> np.ndarray:
        """Return the cells as written, in an array of `str` with one row for each of `rows`."""

    def spellings(self, columns: Sequence[int]) -> list[Spellings]:
        """Return these columns whole."""

    def line(self, row: int) -> int:
        """Return the line that a row starts on, counted from 1."""

    def place(self, row: int) -> str:
        """Return the words that point a user to a row, such as "Line 8"."""

    def quotes(self, row: int, cell: str) -> bool:
        """Say whether a row writes this cell in quotation marks."""


def spread(rows: int, most: int) -> slice:
    """Return about `most` rows from all over a table, since its top is often not typical."""
    return slice(0, rows, rows // most | 1)  # An odd step does not keep time with pairs or round numbers.


def all_but(left_out: list[int], rows: int) -> np.ndarray:
    """Return True for each row that is not left out."""
    kept = np.ones(rows, bool)
    kept[left_out] = False
    return kept


def shown(cell: str, most: int = 60) -> str:
    """Return a cell as a message quotes it: on one line, and not too long."""
    text = " ".join(cell.split())
    return f'"{text}"' if len(text) <= most else f'"{text[:most]}…"'
