"""Finds the rows that add up other rows, by their arithmetic, whatever their language and place."""

import re
from collections.abc import Sequence

import numpy as np

from logreg.data.cells import all_but
from logreg.data.column import Column

_LABEL = re.compile(r"total|gesamt|summe|totaal|итого|合計|合计|小計|\b(sum|all|overall)\b", re.IGNORECASE)
MOST_GROUPS = 10_000
ROUNDING = 2e-4  # A sheet shows rounded numbers, and adds up the whole ones.


def find_totals(columns: Sequence[Column]) -> list[int]:
    """Return the rows that hold sums: the last, labelled or not, and any other with a total's label."""
    numbers = [column.values for column in columns if column.values is not None]
    rows = len(columns[0].missing)
    totals = _labelled(columns)
    if not _are_subtotals(numbers, totals, rows):
        totals = []  # "total" is a level like any other, or "All Saints" a name.
    if rows - 1 not in totals and not any(_has_usual_level(column, rows - 1) for column in columns):
        totals += [rows - 1] if _adds_up(numbers, rows - 1, all_but([*totals, rows - 1], rows), 5) else []
    return totals


def _labelled(columns: Sequence[Column]) -> list[int]:
    """Return the rows whose first or second cell speaks of a total."""
    found = np.zeros(len(columns[0].missing), bool)
    for levels in (column.levels for column in columns[:2]):
        if levels and len(levels.names) <= MOST_GROUPS:
            found |= np.array([*map(bool, map(_LABEL.search, levels.names)), False])[levels.codes]
    return np.flatnonzero(found).tolist()


def _are_subtotals(numbers: Sequence[np.ndarray], labelled: list[int], rows: int) -> bool:
    """Say whether each labelled row adds up the rows above it, those below it, or the whole table."""
    proven = False
    for before, row, after in zip([-1, *labelled], labelled, [*labelled[1:], rows], strict=False):
        groups: list[slice | np.ndarray] = [slice(before + 1, row), slice(row + 1, after)]
        groups += [all_but(labelled, rows)] if row in (0, rows - 1) else []
        if any(_adds_up(numbers, row, group, 2) for group in groups):
            proven = True
        elif row - before != 2 or not _adds_up(numbers, row, groups[0], 0):  # A group of one is no proof.
            return False
    return proven


def _has_usual_level(column: Column, row: int) -> bool:
    """Say whether a row has a label that others have too: a word, or one of two numbers that is no sum."""
    if column.values is not None and not column.missing[row] and column.has_at_most(2):
        value, others = column.values[row], np.delete(column.values, row)
        return bool(value in others and value != np.nansum(others))
    if not column.levels or column.missing[row]:
        return False
    return bool(np.count_nonzero(column.levels.codes == column.levels.codes[row]) > 1)


def _adds_up(numbers: Sequence[np.ndarray], row: int, parts: slice | np.ndarray, least: int) -> bool:
    """Say whether half of a row's numbers are sums of `parts`, with `least` terms or more between them.

    The other half may be means or shares.
    """
    filled = [values for values in numbers if np.isfinite(values[row])]
    sums = terms = 0
    for checked, values in enumerate(filled):
        if 2 * (checked - sums) > len(filled):
            return False
        total, each = values[row], values[parts]
        each = each[np.isfinite(each)]
        with np.errstate(over="ignore", invalid="ignore"):
            error = abs(each.sum() - total)
        if error == 0 or (error <= ROUNDING * abs(total) and np.any(each % 1)):
            sums += 1
            # A 1 under many a 1 and -1 is their sum by chance, but it is no larger than they are.
            terms += int(np.count_nonzero(each)) if abs(total) > abs(each).max(initial=0) else 0
    return 2 * sums >= len(filled) and terms >= least
