"""Each row's probability at one step of a run: a page to look at, or all of them to download."""

from dataclasses import dataclass

import numpy as np

from logreg.core.objective import sigmoid
from logreg.core.products import blocks, combine
from logreg.data.design import Design

PAGE_ROWS = 10
MOST_COLUMNS = 6


@dataclass(frozen=True)
class Page:
    names: list[str]  # the outcome and the first few predictors
    lines: list[int]
    cells: list[list[str]]
    probabilities: np.ndarray


def page(design: Design, weights: np.ndarray, number: int) -> Page:
    """Return a page of the rows that are used, counted from 0. `weights` are in the data's own units."""
    chosen, table = design.selection, design.selection.table
    part = slice(number * PAGE_ROWS, (number + 1) * PAGE_ROWS)
    rows, names = chosen.rows[part], [chosen.target, *chosen.features[:MOST_COLUMNS]]
    places = [table.names.index(name) for name in names]
    cells = [[row[place] for place in places] for row in table.cells(rows)]
    return Page(names, [table.line(row) for row in rows], cells, _probabilities(design, weights, part))


def download(design: Design, weights: np.ndarray) -> np.ndarray:
    """Return the whole table as CSV, with each row's probability and the class that it predicts."""
    # The page starts without these.
    from logreg.data.export import file_bytes
    from logreg.model.scoring import Scored

    chosen, table = design.selection, design.selection.table
    probabilities = np.full(table.rows, np.nan)
    for part in blocks(len(chosen.rows), len(weights)):
        probabilities[chosen.rows[part]] = _probabilities(design, weights, part)
    unused = np.isnan(probabilities)
    classes = np.array([chosen.negative, chosen.positive or chosen.target, ""], object)
    reasons = dict.fromkeys(np.flatnonzero(unused).tolist(), "not used: a value is missing")
    scored = Scored(table, probabilities, classes[np.where(unused, 2, probabilities >= 0.5)], reasons)
    return file_bytes(scored.csv())


def _probabilities(design: Design, weights: np.ndarray, part: slice) -> np.ndarray:
    values = {name: column[part] for name, column in design.values.items()}
    return sigmoid(combine(weights, design.formula.encode(values, len(design.selection.rows[part]))))
