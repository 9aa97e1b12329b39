"""Reads a table from a file."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from logreg.data.grid import Grid, split
from logreg.data.kinds import Choices, interpret
from logreg.data.names import unique_names
from logreg.data.receipt import Origin
from logreg.data.table import Table

MAX_BYTES = 2 * 2**30


def read_table(
    source: str | os.PathLike[str] | bytes,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    skip: int | None = None,
    kinds: Mapping[str, str] | None = None,
    missing: Mapping[str, Sequence[str]] | None = None,
    decimals: Mapping[str, str] | None = None,
    keep: Mapping[str, Sequence[str]] | None = None,
    max_bytes: int = MAX_BYTES,
) -> Table:
    """Read a plain CSV file with a header."""
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    lines = data.decode(encoding or "utf-8-sig").splitlines()
    separator = separator or ","
    names, notes = unique_names(next(split(lines, separator)).cells)
    grid = Grid(lines[1:], np.arange(2, len(lines) + 1), separator, len(names))
    columns = interpret(grid, names, [None] * len(names), [Choices(decimal=decimal)] * len(names), separator)
    return Table(grid, columns, Origin("utf-8", separator, header=1, notes=notes))
