"""One column of a table, as numbers or as categories."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from logreg.data.cells import Source, Spellings, shown, spread
from logreg.data.decimals import Clues
from logreg.data.levels import (
    Levels,
    distinct,
    fold,
    fold_all,
    gaps_among,
    merge,
    short_forms,
    tidy,
    tidy_all,
)
from logreg.data.numerals import Numerals, is_gap, is_infinity, is_number, spell
from logreg.messages import InputError, Note, Remedy, counted

Kind = Literal["number", "category", "text", "date", "empty"]
MOST_MARKERS = 200  # that one remedy adds
_TRUTHS = {"false": 0.0, "true": 1.0}


@dataclass(frozen=True)
class Format:
    """How a column was read, for a saved model to read new rows alike. Models store it field by field."""

    decimal: str | None = None  # None when nothing showed it
    unusual_decimal: bool = False  # the rest of the file suggested the other mark
    missing: Sequence[str] = ()  # the user's own markers
    numeric_levels: bool = False  # levels are compared by value, so that 2 is 2.0
    match_case: bool = False


@dataclass(frozen=True)
class Reading:
    """New rows of a column, read under a stored format."""

    values: np.ndarray  # numbers with NaN, or indices into the stored levels with -1
    problems: dict[int, str]  # for each row without a value, why: '"income" is missing'


@dataclass(frozen=True)
class Written:
    """A column's cells as written, fetched from the source only when they are needed."""

    source: Source
    index: int
    fetched: Spellings | None = None

    @cached_property
    def spellings(self) -> Spellings:
        return self.fetched or self.source.spellings([self.index])[0]

    @cached_property
    def numerals(self) -> Numerals:
        return Numerals(self.spellings.texts)

    @cached_property
    def words(self) -> list[str]:
        return tidy_all(self.spellings.texts)

    def among(self, markers: Sequence[str]) -> np.ndarray:
        """Return which spellings are one of the user's `markers`."""
        if not markers:
            return np.zeros(len(self.spellings.texts), bool)
        return np.fromiter(map(set(map(fold, markers)).__contains__, fold_all(self.words)), bool)

    def at(self, rows: np.ndarray) -> list[str]:
        cells: list[str] = self.source.cells(rows, [self.index])[:, 0].tolist()
        return cells

    def read(self, decimal: str | None, markers: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return each row's number or NaN, and whether it is missing."""
        values = self.numerals.values(decimal)
        missing = self.numerals.gaps() | marked(values, markers, decimal) | self.among(markers)
        values[missing] = np.nan
        return values[self.spellings.codes], missing[self.spellings.codes]


def marked(values: np.ndarray, markers: Sequence[str], decimal: str | None) -> np.ndarray:
    """Return which values equal a missing marker, so that the marker 999 also finds 999.0."""
    found = np.zeros(len(values), bool)
    if markers:
        numerals = Numerals(markers)
        codes = numerals.values(decimal)
        for code in distinct(np.where(np.isnan(codes), numerals.values(None), codes)):
            found |= values == code
    return found


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    missing: np.ndarray = field(repr=False)  # True for each row without a value
    written: Written = field(repr=False)
    clues: Clues = field(repr=False)
    markers: Sequence[str] = ()  # the user's own, beside the usual ones
    # A column of numbers has `values`, with NaN for a gap or a stray word. Any other has `levels`.
    values: np.ndarray | None = field(default=None, repr=False)
    levels: Levels | None = field(default=None, repr=False)
    notes: Sequence[Note] = field(default=(), repr=False)

    @property
    def format(self) -> Format:
        return Format(
            self.clues.mark(),
            self.clues.is_unusual(),
            tuple(self.markers),
            numeric_levels=self._has_numeric_levels,
            match_case=not self._has_numeric_levels and self._levels.match_case,
        )

    def numbers(self) -> np.ndarray:
        """Return the values, with NaN where they are missing. The array is shared: do not change it."""
        if self.values is None:
            remedy = Remedy("Read it as numbers", {"kinds": {self.name: "number"}})
            remedies = [remedy] if self.written.numerals.numeric().any() else []
            raise InputError(f'Column "{self.name}" holds words or dates, not numbers.', *remedies)
        if refusal := self.refusal():
            raise refusal
        return self.values

    def categories(self) -> tuple[tuple[str, ...], np.ndarray]:
        """Return the levels in order, and each row's index into them, or -1 where it is missing."""
        levels = self._levels if self._has_numeric_levels else self._levels.in_order
        return tuple(levels.names), levels.codes

    def refusal(self) -> InputError | None:
        """Return what stands in the way of using this number column, if anything does."""
        if not len(self._strays):
            return None
        cells = self.written.at(self._strays[: 50 * MOST_MARKERS])
        where = f'{self.written.source.place(self._strays[0])}, column "{self.name}"'
        decimal = self.clues.mark()
        problem = f"{where}: {_why_no_number(cells[0], decimal)}"
        if decimal is None and is_number(cells[0]) and self.clues.own.open:
            point, comma = _readings(cells[0])
            return InputError(
                f"{problem}, and the file does not settle which. Choose the decimal mark.",
                Remedy(f"Read it as {point}", {"decimals": {self.name: "."}}),
                Remedy(f"Read it as {comma}", {"decimals": {self.name: ","}}),
                option="decimal",
            )
        if len(self._strays) == np.count_nonzero(~self.missing):
            remedy = Remedy("Read it as categories", {"kinds": {self.name: "category"}})
            return InputError(f"{problem}, and neither is any other cell of the column.", remedy)
        more = len(self._strays) - 1
        others = f" ({counted(more, 'more cell')} cannot be read either)" if more else ""
        markers = [*self.markers, *list(dict.fromkeys(map(tidy, cells)))[:MOST_MARKERS]]
        return InputError(
            f"{problem}{others}. Correct it, or treat such cells as missing.{about_bounds(cells)}",
            Remedy("Treat such cells as missing", {"missing": {self.name: markers}}),
            option="missing",
        )

    def numbers_as(self, stored: Format) -> Reading:
        """Read new rows as numbers, the way that the column of this name was read for a model."""
        decimal = self.clues.mark_beside(stored.decimal, stored.unusual_decimal)
        markers = [*stored.missing, *self.markers]
        if self.values is not None and decimal == self.clues.mark() and not len(self._strays):
            missing = self.missing | marked(self.values, markers, decimal)
            values = np.where(missing, np.nan, self.values)
        else:
            values, missing = self.written.read(decimal, markers)
            if self.levels and all(fold(level) in _TRUTHS for level in self.levels.names):
                truths = np.array([*(_TRUTHS[fold(level)] for level in self.levels.names), np.nan])
                values = np.where(missing, np.nan, truths[self.levels.codes])
        strays = np.flatnonzero(~np.isfinite(values) & ~missing)
        values[strays] = np.nan
        problems = dict.fromkeys(np.flatnonzero(missing).tolist(), f'"{self.name}" is missing')
        for row, cell in zip(strays.tolist(), self.written.at(strays), strict=True):
            problems[row] = f'"{self.name}": {_why_no_number(cell, decimal)}'
        return Reading(values, problems)

    def categories_as(self, levels: Sequence[str], stored: Format) -> Reading:
        """Read new rows as indices into a model's `levels`."""
        words, rows = self.written.words, self.written.spellings.codes
        is_marker = self.written.among([*stored.missing, *self.markers]).tolist()
        if stored.numeric_levels:
            by_value = {float(level): code for code, level in enumerate(levels)}
            values = np.empty(len(words))
            values[rows] = self.numbers_as(stored).values
            codes = [by_value.get(value, -1) for value in values.tolist()]
        else:
            exact = {level: code for code, level in enumerate(levels)}
            folded = {} if stored.match_case else {fold(level): code for level, code in exact.items()}
            for short, full in short_forms(folded).items():
                if (code := folded.get(full, folded.get(short))) is not None:
                    folded = {short: code, full: code} | folded
            gaps = gaps_among(words)
            codes = [
                exact.get(word, -1 if word in gaps else folded.get(key, -1))
                for word, key in zip(words, fold_all(words), strict=True)
            ]
        reasons = {}
        for index, word in enumerate(words):
            if is_marker[index] or (codes[index] < 0 and is_gap(word)):
                codes[index], reasons[index] = -1, f'"{self.name}" is missing'
            elif codes[index] < 0:
                reasons[index] = f'"{self.name}": {shown(word)} is a level that the model has not seen'
        found = np.array(codes, np.int32)[rows]
        failed = np.flatnonzero(found < 0)
        return Reading(
            found, dict(zip(failed.tolist(), map(reasons.__getitem__, rows[failed].tolist()), strict=True))
        )

    def has_at_most(self, count: int) -> bool:
        """Say whether the column has no more than `count` different values. A sample often settles it."""
        if not self._has_numeric_levels:
            return len(self._levels.names) <= count
        sample = self.numbers()[spread(len(self.missing), 10 * count)]
        return len(distinct(sample)) <= count and len(self._distinct) <= count

    @cached_property
    def _has_numeric_levels(self) -> bool:
        """Whether cells of equal value are one level. Account numbers can be too long for a float to tell."""
        if self.values is None or len(self._strays):
            return False
        first = np.argmin(self.missing, keepdims=True)
        return not (self.values[first[0]] >= 2**53 and tidy(self.written.at(first)[0]).isdecimal())

    @cached_property
    def _distinct(self) -> np.ndarray:
        return distinct(self.numbers())

    @cached_property
    def _strays(self) -> np.ndarray:
        """The rows of a number column that are neither a finite number nor missing."""
        if self.values is None:
            return np.empty(0, int)
        return np.flatnonzero(~(np.isfinite(self.values) | self.missing))

    @cached_property
    def _levels(self) -> Levels:
        if self.levels:
            return self.levels
        if not self._has_numeric_levels:
            spellings, words = self.written.spellings, self.written.words
            gaps = np.flatnonzero(np.bincount(spellings.codes[self.missing]))
            return merge(spellings, words, {words[index] for index in gaps}, keep=())
        codes = np.where(self.missing, -1, np.searchsorted(self._distinct, self.numbers())).astype(np.int32)
        first = np.full(len(self._distinct) + 1, len(codes))
        np.minimum.at(first, codes, np.arange(len(codes)))
        return Levels(tuple(map(_level_name, self.written.at(first[:-1]), self._distinct.tolist())), codes)


def about_bounds(cells: Sequence[str]) -> str:
    """Return a sentence of warning if cells such as <21 are about to be treated as missing."""
    bound = next((cell for cell in cells if re.match(r"\s*[<>≤≥]=?\s*[-.,]?\d", cell)), None)
    warning = "is a bound: dropping such rows drops the lowest or highest values, which can bias the fit."
    return f" {shown(bound)} {warning}" if bound else ""


def _level_name(cell: str, value: float) -> str:
    """Return a number as it was written (007, 2.0), unless only its own file could read that."""
    word = tidy(cell)
    is_plain = word.removeprefix("-").replace(".", "", 1).isdecimal()
    return word if is_plain and float(word) == value else spell(value)


def _readings(cell: str) -> tuple[str, str]:
    """Return a cell's value under a decimal point and under a decimal comma."""
    numerals = Numerals([cell])
    return spell(numerals.values(".")[0]), spell(numerals.values(",")[0])


def _why_no_number(cell: str, decimal: str | None) -> str:
    if is_infinity(cell) or np.isinf(Numerals([cell]).values(decimal)[0]):
        return f"{shown(cell)} is not a finite number"
    if not is_number(cell):
        return f"{shown(cell)} is not a number"
    if decimal is None:
        return "{} could be {} or {}".format(shown(cell), *_readings(cell))
    return f'{shown(cell)} is not a number in a column whose decimal mark is "{decimal}"'
