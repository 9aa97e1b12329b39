"""Numbers as people write them: 1,5 and 1.5, $59,737.66, (12), 15 %, and the words for a missing one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from logreg.data.cells import Spellings

OTHER_MARK = {".": ",", ",": "."}
PADDING = " \t\r\n\u00a0\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"

# fmt: off
GAPS = frozenset({  # in lower case
    "", "?", ".", "na", "nan", "+nan", "-nan", "n/a", "n.a", "n.a.", "<na>", "nat", "null", "\\n", "#null!",
    "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#spill!", "#calc!", "#error!", "#nv", "#wert!",
    "#zahl!", "#bezug!", "#valeur!", "#nombre!", "#nom?", "#n/d", "#¡div/0!", "#¡valor!",
    "#valor!", "#valore!", *(f"err:{code}" for code in range(501, 541)),
    "#div/1!", "#¡div/1!", "err:111",  # The shapes that `Numerals` makes of those with digits.
})
# fmt: on
_NUMBER_GAPS = GAPS | {f".{letter}" for letter in ascii_lowercase}  # Stata's and SAS's .a to .z
_INFINITY = re.compile(r"[-+−]?(inf|infinity|∞)", re.IGNORECASE)
_UNIT = (
    r"[A-Z]{0,2}\$|[%‰¢£¤¥₠-₿￥円元]|kr\.?|zł|Kč|Ft|Fr\.|Rs\.?"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR"
)
_THOUSANDS = "'’ \u00a0\u2009\u202f"  # and whichever of point and comma is not the decimal mark
_SIGNS = {"": 1.0, "+": 1.0, "-": -1.0, "−": -1.0, "–": -1.0, "()": -1.0}

# A zero in front is kept in a cell's shape, because 0,435 cannot be thousands.
_LEADING_ZERO = re.compile(rb"0(?<![0-9.,]0)(?=[0-9]*[.,])")
_TO_SHAPE = bytes.maketrans(b"0123456789\xff", b"11111111110")
_TO_NARROW = str.maketrans("０１２３４５６７８９．，－＋％＄", "0123456789.,-+%$")


class Numeral(NamedTuple):
    """Where a cell's digits are, and what stands around them."""

    sign: float
    start: int
    stop: int
    unit: str


@lru_cache
def _grammar(decimal: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d?\d?(?P<mark>[{OTHER_MARK[decimal]}{_THOUSANDS}])(?:\d\d\d?(?P=mark))*\d\d\d"
    digits = rf"(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    around = rf"(?:[-+−–(){PADDING}]|{_UNIT})*+"
    return re.compile(rf"(?P<before>{around})(?P<digits>{digits})?(?P<after>{around})", re.ASCII)


@lru_cache(maxsize=4096)
def numeral(cell: str, decimal: str) -> Numeral | None:
    """Return the parts of a cell that is a number under this decimal mark, or None."""
    match = _grammar(decimal).fullmatch(cell)
    if not match:
        return None
    before, digits, after = match["before"], match["digits"], match["after"]
    signs = re.sub(r"[^-+−–()]", "", before + after)
    unit = re.sub(rf"[-+−–(){PADDING}]", "", before + after)
    if not digits:  # An accountant's zero is "$ -".
        return Numeral(1.0, 0, 0, unit) if unit and signs == "-" else None
    if signs not in _SIGNS or "+" in after:
        return None  # "3+" is a grade, but a ledger's "88-" is negative.
    return Numeral(_SIGNS[signs], *match.span("digits"), unit)


def is_number(cell: str) -> bool:
    """Say whether a cell is a number under either decimal mark."""
    if cell.isascii() and cell.removeprefix("-").replace(".", "", 1).isdecimal():
        return True  # Most are this plain.
    cell = cell.translate(_TO_NARROW)
    return bool(numeral(cell, ".") or numeral(cell, ","))


def is_gap(cell: str) -> bool:
    """Say whether a cell is one of the usual ways to write that there is no value."""
    return cell.strip(PADDING).lower() in _NUMBER_GAPS


def is_infinity(cell: str) -> bool:
    return bool(_INFINITY.fullmatch(cell.strip(PADDING)))


@dataclass(frozen=True)
class Evidence:
    """How many cells show which decimal mark a column uses, and how many leave it open."""

    point: int = 0  # such as 1.5 and 1,250,000
    comma: int = 0  # such as 0,435 and 1.250,5
    open_points: int = 0  # such as 1.250
    open_commas: int = 0  # such as 1,250
    hundreds: int = 0  # such as 784

    def __add__(self, other: "Evidence") -> "Evidence":
        return Evidence(*map(sum, zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def open(self) -> int:
        return self.open_points + self.open_commas

    @property
    def mark(self) -> str | None:
        """The mark that most of the telling cells show."""
        return "," if self.comma > self.point else "." if self.point else None


class Numerals:
    """Many cells, read as numbers.

    Cells that differ only in their digits have one shape, "$11,111.11", and the grammar runs once a shape.
    """

    def __init__(self, cells: Sequence[str]) -> None:
        self._cells, text = cells, "\0".join(cells)
        if not text.isascii() and re.search("[０-９]", text):  # As East Asian keyboards type them.
            text = text.translate(_TO_NARROW)
            self._cells = text.split("\0")
        joined = _LEADING_ZERO.sub(b"\xff", text.encode(errors="replace"))
        self._shapes = Spellings.of(joined.translate(_TO_SHAPE).decode().split("\0") if cells else ())
        self._parts = {mark: [numeral(shape, mark) for shape in self._shapes.texts] for mark in ".,"}

    def _each(self, by_shape: Sequence[object], dtype: type = bool) -> np.ndarray:
        by_cell: np.ndarray = np.array(by_shape, dtype)[self._shapes.codes]
        return by_cell

    def gaps(self) -> np.ndarray:
        """Return which cells say that there is no value."""
        return self._each([is_gap(shape) for shape in self._shapes.texts])

    def numeric(self) -> np.ndarray:
        """Return which cells are meant as numbers, whatever their decimal mark, infinities included."""
        return self._each([is_number(shape) or is_infinity(shape) for shape in self._shapes.texts])

    def units(self) -> set[str]:
        """Return the currency and percent signs in use, and "" if some number has none."""
        return {part.unit for parts in self._parts.values() for part in parts if part}

    def are_plain(self, decimal: str) -> bool:
        """Say whether no number has a unit, a thousands mark or an unusual sign."""
        plain = re.compile(rf" *[-+]?[\d{decimal}]+([eE][-+]?\d+)? *")
        return all(plain.fullmatch(shape) for shape in self._shapes.texts if not is_gap(shape))

    def evidence(self, counts: np.ndarray | None = None) -> Evidence:
        """Count the cells for each decimal mark. `counts` says how many rows each cell stands for."""
        tally = [0, 0, 0, 0, 0]
        totals = np.bincount(self._shapes.codes, counts).tolist()
        for shape, point, comma, total in zip(self._shapes.texts, *self._parts.values(), totals, strict=True):
            if point and comma:
                digits = shape[point.start : point.stop]
                tally[2] += int(total) * ("." in digits)
                tally[3] += int(total) * ("," in digits)
                tally[4] += int(total) * (digits == "111")
            elif point or comma:
                tally[0 if point else 1] += int(total)
        return Evidence(*tally)

    def values(self, decimal: str | None) -> np.ndarray:
        """Return each cell's value, or NaN. With no decimal mark, a cell with two readings has none."""
        if decimal is None:
            point, comma = self.values("."), self.values(",")
            return np.where(
                np.isnan(point), comma, np.where(np.isnan(comma) | (point == comma), point, np.nan)
            )
        parts = self._parts[decimal]
        spans = [slice(part.start, part.stop) if part else slice(0) for part in parts]
        digits = "\0".join(
            map(str.__getitem__, self._cells, map(spans.__getitem__, self._shapes.codes.tolist()))
        )
        for mark in OTHER_MARK[decimal] + _THOUSANDS:
            digits = digits.replace(mark, "")
        # A zero goes in front of each, so that a cell with no digits is a number too until its sign is NaN.
        texts = ("0" + digits.replace(",", ".").replace("\0", "\0" + "0")).split("\0")
        signs = self._each([part.sign if part else np.nan for part in parts], float)
        values: np.ndarray = signs * np.fromiter(map(float, texts), float, len(signs))
        return values


def spell(value: float) -> str:
    """Return the shortest text that reads back as `value`: "2" and "2.5"."""
    return repr(float(value) + 0.0).removesuffix(".0")
