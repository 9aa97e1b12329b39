"""Counts the cells on many lines at once, minding quotation marks, without splitting the lines."""

import re
from collections.abc import Sequence
from itertools import repeat

import numpy as np

_QUOTE, _END, _BETWEEN = b'"\0\x1f'  # A workbook's cell may hold a line break, so lines end in a zero.


def count_cells(lines: Sequence[str], separator: str) -> np.ndarray:
    """Return how many cells each line has, or 0 if its quotation marks are not plainly around cells."""
    text = "\0".join(["", *lines, ""])
    if '"' not in text:
        return np.array([count + 1 for count in map(str.count, lines, repeat(separator))])
    data = (text if separator.isascii() else text.replace(separator, chr(_BETWEEN))).encode(errors="replace")
    between = ord(separator) if separator.isascii() else _BETWEEN
    others = bytes(set(range(256)) - {_QUOTE, _END, between})
    signs = np.frombuffer(data.translate(None, others), np.uint8)
    is_quote, ends = signs == _QUOTE, np.flatnonzero(signs == _END)
    inside = np.logical_xor.accumulate(is_quote)
    if (left_open := inside[ends[1:]] != inside[ends[:-1]]).any():
        closed = ["" if is_open else line for line, is_open in zip(lines, left_open.tolist(), strict=True)]
        return np.where(left_open, 0, count_cells(closed, separator))
    cells = np.diff(np.flatnonzero(signs[~(inside | is_quote)] == _END))

    # A mark that opens stands at the start of a cell, or is the second of a doubled one.
    everything = np.frombuffer(data, np.uint8)
    opening = np.flatnonzero(everything == _QUOTE)[::2]
    before = everything[opening - 1]
    astray = opening[(before != between) & (before != _END) & (before != _QUOTE)]
    if len(astray):
        cells[np.searchsorted(np.flatnonzero(everything == _END), astray) - 1] = 0
    return cells


def without_padding(lines: Sequence[str], separator: str) -> list[str]:
    """Return lines without the spaces between a separator and a quoted cell, which NumPy would not skip."""
    parts = "\0".join(lines).split('"')
    outside = '"'.join(parts[::2]).replace(f'{separator} "', f'{separator}"')
    if ' "' in outside:
        outside = re.sub(f'{re.escape(separator)} +"', lambda _: f'{separator}"', outside)
    parts[::2] = outside.split('"')
    return '"'.join(parts).split("\0")
