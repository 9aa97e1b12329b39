"""Finds the rows that sum up other rows. A label only raises the question, and the row's cells answer it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from logreg.data.cells import all_but
from logreg.data.column import Column
from logreg.data.grid import Grid
from logreg.data.header import filled, is_word
from logreg.data.levels import fold, fold_all
from logreg.data.numerals import Numerals

MOST_GROUPS, MOST_CLOSING_ROWS = 10_000, 30
ROUNDING = 2e-4  # A sheet shows rounded numbers, and adds up the whole ones.

_SUM = (
    r"(grand |sub-?)?(totals?|totale|totaal)|(ins)?gesamt\w*|(zwischen)?summe|итого|合計|合计|小計"
    r"|\b(sum|somme|suma|soma|summa|razem|all|overall)\b"
)
# Each label, with what its row may hold beside sums.
_STATISTICS: dict[str, Sequence[Callable[[np.ndarray], float]]] = {
    _SUM: [np.mean, len],
    "mean|average|avg|mittelwert|moyenne": [np.mean],
    "median": [np.median],
    "count": [len],
    "std|stdev|sd": [np.std, lambda parts: np.std(parts, ddof=1)],
    "min": [np.min],
    "max": [np.max],
}
_ALSO_NAMES = {"max", "min", "sd", "soma", "suma", "all"}  # of people, places and diseases


@dataclass(frozen=True)
class Label:
    """The first word of a row, when it speaks of a total."""

    column: int
    word: str
    pattern: str  # a key of `_STATISTICS`
    is_plain: bool  # "Total", but not "East total" or "Total Recall"

    @property
    def is_name(self) -> bool:
        return self.word in _ALSO_NAMES


def label_of(cells: Sequence[str]) -> Label | None:
    for column, cell in enumerate(cells):
        if is_word(cell) and cell.strip(" -–"):
            word = fold(cell)
            for pattern in _STATISTICS:
                if re.fullmatch(rf"({pattern})( général| general)?\s*(:|\(.*\):?)?", word):
                    return Label(column, word, pattern, True)
            return Label(column, word, _SUM, False) if re.search(_SUM, word) else None
    return None


def closing_rows(grid: Grid) -> dict[int, tuple[Label, list[str]]]:
    """Return the labelled rows at the end of a table, which are held back while its columns are read."""
    closing = {}
    for row in range(len(grid.records))[:0:-1][:MOST_CLOSING_ROWS]:
        (cells,) = grid.cells(slice(row, row + 1), range(grid.width)).tolist()
        if not (label := label_of(cells)):
            break
        closing[row] = label, cells
    return closing


def find_totals(
    columns: Sequence[Column], closing: dict[int, tuple[Label, list[str]]]
) -> tuple[list[int], list[int]]:
    """Return the rows that are totals, and those that are labelled as one but do not bear it out.

    `columns` hold the rows above the `closing` ones.
    """
    numbers = [column.values for column in columns if column.values is not None]
    rows = len(columns[0].missing)
    totals = _labelled(columns)
    if not _are_subtotals(numbers, totals, rows):
        totals = []  # "total" is a level like any other, or "All Saints" a name.
    data = all_but(totals, rows)
    if not closing:
        return totals + [rows - 1] * bool(data[-1] and _last_adds_up(columns, numbers, data)), []

    groups = [data, *([np.arange(rows) > totals[-1]] if totals else [])]
    uses = Counter(label.word for label, _ in closing.values())
    doubtful = []
    for row, (label, cells) in closing.items():
        words = [(column, cell) for column, cell in zip(columns, cells, strict=True) if is_word(cell)]
        is_alien = columns[label.column].kind in ("number", "date", "empty")
        if (uses[label.word] > 1 and not is_alien) or any(_holds(*word, data) for word in words):
            continue
        is_sure = label.is_plain and not (label.is_name and len(uses) == 1)
        if (is_sure and is_alien) or any(_sums_up(columns, label, cells, each, is_sure) for each in groups):
            totals.append(row)
        elif is_sure:
            doubtful.append(row)
    return totals, doubtful


def _holds(column: Column, word: str, rows: np.ndarray) -> bool:
    """Say whether a word stands in any of these rows of a column."""
    if column.values is not None and np.all(np.isfinite(column.values) | column.missing):
        return False
    is_word_itself = np.array(list(map(fold(word).__eq__, fold_all(column.written.words))))
    return bool(np.any(is_word_itself[column.written.spellings.codes] & rows))


def _sums_up(
    columns: Sequence[Column], label: Label, cells: Sequence[str], rows: np.ndarray, is_sure: bool
) -> bool:
    """Say whether more of a row's cells speak for a total of `rows` than for one more row like them.

    Unless the label `is_sure` to mean a total, only true sums speak for it.
    """
    votes = len(cells) - len(filled(cells)) if is_sure else 0
    for column, cell in zip(columns, cells, strict=True):
        if column.values is None:
            continue
        (value,) = Numerals([cell]).values(column.clues.mark())
        parts = column.values[rows & np.isfinite(column.values)]
        if not (np.isfinite(value) and len(parts)):
            continue
        with np.errstate(all="ignore"):
            if label.pattern == _SUM and _is_sum(value, parts):
                # The sum of a single row proves nothing, unless subtotals came before it.
                votes += 2 if is_sure and _terms(value, parts) > 2 else len(parts) > 1 or not rows.all()
            elif np.all(parts == value):
                votes -= label.pattern == _SUM
            else:
                votes += 1 if is_sure and len(parts) > 1 and _is_statistic(label, value, parts) else -1
    return votes > 0


def _is_statistic(label: Label, value: float, parts: np.ndarray) -> bool:
    """Say whether a number is what its label says, rounded, or else is like no number of its column."""
    last_digit = 10.0 ** -len(np.format_float_positional(value).partition(".")[2])
    error = max(min(last_digit / 2, np.ptp(parts) / 20), ROUNDING * abs(value))
    if any(abs(statistic(parts) - value) <= error for statistic in _STATISTICS[label.pattern]):
        return True
    # A sum that is out of date is still nearer to the true one than to any of its terms.
    largest, whole = abs(parts).max(), abs(parts).sum()
    least = max(1.25 * largest, np.sqrt(largest * abs(parts.sum())))
    is_stale = label.pattern == _SUM and len(parts) > 2 and least < abs(value) < 1.5 * whole
    return bool(is_stale or (value % 1 and not np.any(parts % 1)))


def _labelled(columns: Sequence[Column]) -> list[int]:
    """Return the rows whose first or second cell speaks of a sum."""
    found, search = np.zeros(len(columns[0].missing), bool), re.compile(_SUM, re.IGNORECASE).search
    for levels in (column.levels for column in columns[:2]):
        if levels and len(levels.names) <= MOST_GROUPS:
            found |= np.array([*map(bool, map(search, levels.names)), False])[levels.codes]
    return np.flatnonzero(found).tolist()


def _are_subtotals(numbers: Sequence[np.ndarray], labelled: list[int], rows: int) -> bool:
    """Say whether each labelled row adds up the rows above it, those below it, or the whole table."""
    proven = False
    spare = len(labelled) > 1 or labelled == [0]  # One row amid the others needs a majority of sums.
    for before, row, after in zip([-1, *labelled], labelled, [*labelled[1:], rows], strict=False):
        groups: list[slice | np.ndarray] = [slice(before + 1, row), slice(row + 1, after)]
        groups += [all_but(labelled, rows)] if row in (0, rows - 1) else []
        if any(_adds_up(numbers, row, group, 2, spare) for group in groups):
            proven = True
        elif row - before != 2 or not _adds_up(numbers, row, groups[0], 0, spare):  # One row is no proof.
            return False
    return proven


def _last_adds_up(columns: Sequence[Column], numbers: Sequence[np.ndarray], data: np.ndarray) -> bool:
    """Say whether the last row is a total by its arithmetic alone, whatever the language of its label."""
    others = np.append(data[:-1], False)
    if not _adds_up(numbers, -1, others, 5, spare=False):
        return False
    if len(numbers) < 2 and not any(column.missing[-1] for column in columns):
        return False
    return not any(_has_usual_level(column, others) for column in columns)


def _has_usual_level(column: Column, others: np.ndarray) -> bool:
    """Say whether the last row has a label that others have too: a word, or one of two numbers."""
    if column.missing[-1]:
        return False
    if column.levels:
        return column.levels.codes[-1] in column.levels.codes[others]
    if column.values is None or not column.has_at_most(2):
        return False
    value, parts = column.values[-1], column.values[others]
    return bool(value in parts and value != np.nansum(parts))


def _adds_up(
    numbers: Sequence[np.ndarray], row: int, rows: slice | np.ndarray, least: int, spare: bool
) -> bool:
    """Say whether most of a row's numbers are sums of `rows`, with `least` terms or more between them.

    With one to `spare`, half of them will do. The rest may be means or shares.
    """
    present = [values for values in numbers if np.isfinite(values[row])]
    misses = terms = 0
    for values in present:
        parts = values[rows]
        parts = parts[np.isfinite(parts)]
        if _is_sum(values[row], parts):
            terms += _terms(values[row], parts)
        elif 2 * (misses := misses + 1) >= len(present) + spare:
            return False
    return terms >= least


def _is_sum(value: float, parts: np.ndarray) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        error = abs(parts.sum() - value)
    return bool(error == 0 or (error <= ROUNDING * abs(value) and np.any(parts % 1)))


def _terms(total: float, parts: np.ndarray) -> int:
    """Count a sum's terms. A 1 under many a 1 and -1 is their sum by chance, but is no larger than they."""
    return int(np.count_nonzero(parts)) if abs(total) > abs(parts).max(initial=0) else 0
