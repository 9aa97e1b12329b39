"""Finds where a table starts, by comparing the rows at the top of a file with those below them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from logreg.data.cells import spread
from logreg.data.grid import Row
from logreg.data.numerals import PADDING, Numerals, is_gap, is_infinity, is_number

_YEAR = re.compile(r"(19|20)\d\d")
_RULE = re.compile(r"[-=+:_` ]{2,}")


def filled(cells: Sequence[str]) -> list[str]:
    """Return the cells that are not empty, without their padding."""
    return [word for cell in cells if (word := cell.strip(PADDING))]


def is_word(cell: str) -> bool:
    return not (is_gap(cell) or is_number(cell) or is_infinity(cell))


def is_rule(words: Sequence[str]) -> bool:
    """Say whether a row is a line drawn with dashes."""
    return all(map(_RULE.fullmatch, words))


@dataclass(frozen=True)
class Likeness:
    """How a row's cells compare with what their columns usually hold."""

    numbers: list[str]  # in number columns
    misplaced: int  # words in number columns
    familiar: int  # words that their columns repeat
    novel: int  # words not seen again, in columns whose words repeat


class Body:
    """What the columns of a table usually hold, from a sample of its rows."""

    def __init__(self, rows: Sequence[Row], width: int) -> None:
        self.width = width
        even = [tuple(map(str.strip, row.cells)) for row in rows if len(row.cells) == width]
        self._rows = Counter(even)
        self._words: dict[int, Counter[str]] = {}  # for each column that is not of numbers
        lower = even[len(even) // 2 :]
        for index, cells in enumerate(zip(*lower[spread(len(lower), 4)], strict=True)):
            if not any(map(is_number, cells)) or sum(map(is_word, cells)) > len(cells) / 2:
                self._words[index] = Counter(row[index] for row in self._rows)

    def holds_numbers(self, index: int) -> bool:
        return index not in self._words

    def repeats(self, index: int, word: str) -> bool:
        return index in self._words and self._words[index][word] > 1

    def compare(self, cells: Sequence[str]) -> Likeness:
        numbers, misplaced, familiar, novel = [], 0, 0, 0
        for index, cell in enumerate(map(str.strip, cells[: self.width])):
            if is_gap(cell):
                continue
            if self.holds_numbers(index):
                numbers += [] if is_word(cell) else [cell]
                misplaced += is_word(cell)
            elif self.repeats(index, cell):
                familiar += 1
            else:
                novel += 2 * len(self._words[index]) <= len(self._rows) + 2
        return Likeness(numbers, misplaced, familiar, novel)

    def is_data(self, cells: Sequence[str]) -> bool:
        """Say whether a row is more like the table's rows than like a header, a title or a note."""
        like = self.compare(cells)
        if not like.familiar and self._numbers_are_names(like):
            return False
        usual, odd = len(like.numbers) + like.familiar, like.misplaced + like.novel
        if (
            is_word(cells[0])
            and 2 * len(filled(cells)) <= self.width
            and not self.repeats(0, cells[0].strip())
        ):
            odd += 2  # Rows exported, 80
        return usual > odd or (usual == odd > 0 and not like.misplaced)

    def is_names(self, cells: Sequence[str]) -> bool:
        """Say whether a row cannot be data, not even with rare levels in it."""
        like = self.compare(cells)
        return not like.familiar and (like.misplaced > 0 or self._numbers_are_names(like))

    def _numbers_are_names(self, like: Likeness) -> bool:
        """Say whether a row's numbers label columns: pandas' 0, 1, 2, years, or a run of wavelengths."""
        if not like.numbers:
            return False
        values = Numerals(like.numbers).values(None).tolist()
        steps = {after - before for before, after in pairwise(values)}
        has_odd_word = like.misplaced + like.novel > 0
        if all(map(_YEAR.fullmatch, like.numbers)) and len(set(values)) == len(values):
            if steps and (like.misplaced or (steps in ({1}, {-1}) and (like.novel or len(values) > 5))):
                return True
            is_run = len(steps) == 1 and abs(min(steps)) <= 10
            return (has_odd_word or is_run) and self._years_are_rare(len(values))
        if like.misplaced and steps:
            if min(steps) > 0:
                return len(values) > 3 or all(value % 1 == 0 for value in values)
            return len(values) > 3 and len(steps) == 1 and 0 not in steps
        counts_up = steps == {1} and values[0] in (0, 1)
        return counts_up and (has_odd_word or len(values) == self.width > (2 if values[0] == 0 else 5))

    def _years_are_rare(self, own: int) -> bool:
        """Say whether hardly a number but a row's `own` could be a year."""
        years = sum(bool(_YEAR.fullmatch(cell)) for row in self._rows for cell in row)
        return len(self._rows) > 2 and 20 * (years - own) < own * len(self._rows)

    def is_units(self, cells: Sequence[str]) -> bool:
        """Say whether the row under a header gives units: words over every number column, and no level."""
        like = self.compare(cells)
        words = filled(cells)
        bracketed = all(re.fullmatch(r"[(\[].*[)\]]", word) for word in words)
        named = bracketed or like.misplaced >= 2 or like.misplaced == len(words) < self.width
        return named and len(cells) == self.width and not (like.numbers or like.familiar)

    def is_footnote(self, cells: Sequence[str], apart: bool) -> bool:
        """Say whether a row at the end, perhaps set `apart` by a blank line, is a remark, not damage."""
        words, like = filled(cells), self.compare(cells)
        if is_rule(words):
            return True
        if self.width == 1 or not is_word(words[0]) or like.familiar or len(like.numbers) > 1:
            return False
        is_full = len(cells) == self.width
        if is_full and len(words) > max(1, self.width / 2):
            return apart and not like.numbers and like.misplaced > 0
        out_of_place = self.holds_numbers(0) and is_word(cells[0]) and not (is_full and like.numbers)
        return apart or out_of_place or words[0].endswith(":") or (len(cells) == 1 and " " in words[0])


def find_start(rows: Sequence[Row], body: Body) -> tuple[Row | None, int]:
    """Return the header, if there is one, and the first line that could hold data."""
    first = next((index for index, row in enumerate(rows) if _opens_data(row.cells, body)), None)
    above = rows if first is None else rows[:first]
    scores = [_header_score(row.cells, body) for row in above]
    if not any(scores):
        return (rows[0], rows[0].stop) if first is None else (None, _first_without_header(above, rows[first]))
    best = scores.index(max(scores))
    if best and _heads(rows[best - 1], rows[best], body):
        best -= 1
    if first is not None:  # Export details can be as wide as the table; a blank line or the data ends them.
        runs = [at for at in range(best + 1, first) if _opens_run(rows[at - 1 : at + 2], body)]
        best = max((at for at in runs if scores[at] == scores[best]), default=best)
    return rows[best], rows[best].stop


def _heads(row: Row, below: Row, body: Body) -> bool:
    """Say whether a row is the header, for all its empty names, since the fuller one `below` may be data."""
    names = filled(row.cells)
    is_detail = any(name.endswith(":") or name[0].isdigit() or name[0] == "#" for name in names)
    is_wide = len(row.cells) == body.width < 2 * len(names)
    return is_wide and not is_detail and row.stop == below.start and not body.is_names(below.cells)


def _opens_run(rows: Sequence[Row], body: Body) -> bool:
    """Say whether the second of three rows follows a blank line, and not just because every row does."""
    before, after = (second.start - first.stop for first, second in pairwise(rows))
    return before > after or (before > 0 and body.is_names(rows[1].cells))


def has_row_names(header: Row, rows: Sequence[Row], first_line: str, separator: str) -> bool:
    """Say whether a header is one name short because R wrote none over the row names, and not by mistake."""
    labels = [row.cells[0] for row in rows]
    if len(set(labels)) < len(labels):
        return False
    if first_line.startswith('"'):
        return True
    if re.search(r"(?i)(id|name|\bno|\bnr)\W*$", header.cells[0]):
        return False  # The labels have a name, so it is the last column that lacks one.
    if separator in " \t":
        return all(label.isdecimal() or is_word(label) for label in labels)
    return labels == [str(number + 1) for number in range(len(labels))]


def _opens_data(cells: Sequence[str], body: Body) -> bool:
    return 2 * len(cells) > body.width and not cells[0].startswith("# ") and body.is_data(cells)


def _header_score(cells: Sequence[str], body: Body) -> float:
    """Return how well a row would serve as the header, or 0. The first name is often left empty."""
    names = len(filled(cells[1:])) + 1
    if body.width > 1 and (names < 2 or 2 * names < body.width):
        return 0
    if len(cells) != body.width and (4 * names < 3 * body.width - 1 or cells[0].startswith("#")):
        return 0
    fit = -abs(len(cells) - body.width) - (cells[0].rstrip().endswith(":") or cells[0].startswith("#")) / 2
    return max(0.1, min(names, body.width) + fit)


def _first_without_header(above: Sequence[Row], first: Row) -> int:
    """Return the line that a table with no header starts on. A row that opens with a number is no title."""
    return next((row.start for row in above if not is_word(filled(row.cells)[0])), first.start)
