"""Decides a column's decimal mark: once for the column, with the rest of the file as evidence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from logreg.data.numerals import OTHER_MARK, Evidence

# Where the comma is the decimal mark, spreadsheets separate cells with semicolons.
_USUAL_MARK = {",": ".", ";": ","}
WORKBOOK = "workbook"  # in place of a separator


@dataclass(frozen=True)
class Clues:
    """All that bears on one column's decimal mark."""

    given: str | None = None  # by the user
    own: Evidence = field(default_factory=Evidence)
    others: frozenset[str] = frozenset()  # the marks that the file's other columns show
    separator: str | None = None

    @property
    def _file_mark(self) -> str | None:
        return next(iter(self.others)) if len(self.others) == 1 else None

    @property
    def _usual_mark(self) -> str | None:
        return _USUAL_MARK.get(self.separator or "")

    def mark(self) -> str | None:
        """Return the column's decimal mark, or None if nothing settles it."""
        own, expected = self.own, self._file_mark or self._usual_mark
        if self.given:
            return self.given
        if own.mark:
            # One mistyped "2,5" must not turn a column of "1.533" into thousands.
            could_be_slip = 10 * max(own.point, own.comma) < own.open and expected == OTHER_MARK[own.mark]
            return None if could_be_slip else own.mark
        if self._file_mark:
            return None if own.open_points and expected == "," == self.separator else expected
        if own.hundreds and (own.open_commas if expected == "," else own.open_points):
            return None  # Beside 784, a 1.787 may well be thousands, whatever is usual.
        if self.separator == ";" and (own.open_points or self.others):
            return None  # Plenty of files with semicolons have decimal points.
        if self.separator not in (",", ";", "\t", "|", WORKBOOK) and own.open_points and not own.open_commas:
            return "."  # No spreadsheet wrote this, and programs do not group thousands.
        return expected

    def is_unusual(self) -> bool:
        """Say whether the column's mark is not the one that the rest of its file suggests."""
        return OTHER_MARK.get(self.mark() or "") in {*self.others, None if self.others else self._usual_mark}

    def mark_beside(self, stored: str | None, unusual: bool) -> str | None:
        """Return the mark for new rows of a column that had the `stored` mark when a model was fitted.

        The stored mark holds unless the new file speaks against it. Then the file's own mark is taken if
        two signs agree on it, and otherwise None, under which only cells with one reading have a value.
        """
        if self.given or not stored:
            return self.mark()
        other = OTHER_MARK[stored]
        cells = {".": self.own.point, ",": self.own.comma}
        if cells[stored]:
            return None if cells[other] else stored
        if unusual:
            return None if cells[other] else stored
        shown = [cells[other] > 0, self._file_mark == other]
        if sum(shown) + (self._usual_mark == other) >= 2:
            return self.mark()
        return None if any(shown) or (other == "," and self.separator == ";") else stored


def gather(evidence: Sequence[Evidence], given: Sequence[str | None], separator: str | None) -> list[Clues]:
    """Return each column's clues, from every column's evidence and the marks that the user gave."""
    shown = [mark or own.mark for own, mark in zip(evidence, given, strict=True)]
    if separator in (WORKBOOK, None):  # True numbers are given a point, which says nothing of text cells.
        shown = [None if mark else each for mark, each in zip(given, shown, strict=True)]
    columns = Counter(shown)
    return [
        Clues(mark, own, frozenset(each for each in ".," if columns[each] > (each == mine)), separator)
        for own, mark, mine in zip(evidence, given, shown, strict=True)
    ]
