"""Turns a table's lines into records of one width. Nearly all are that already, and are left as they are."""

from collections.abc import Iterator, Sequence
from itertools import compress, repeat

import numpy as np

from logreg import progress
from logreg.data.cells import shown
from logreg.data.grid import Grid, Row, blocks, join, load, split
from logreg.data.header import filled
from logreg.data.layout import Layout, skipped_line
from logreg.data.numerals import PADDING
from logreg.data.receipt import Skipped
from logreg.messages import InputError, counted


def collect(lines: list[str], layout: Layout, line_noun: str) -> tuple[Grid, list[Skipped]]:
    """Return the table's records, and the lines among them that were skipped. `lines` is used up."""
    separator, width = layout.separator, layout.width
    header_line = lines[layout.header.start] if layout.header else None
    del lines[layout.stop :]
    if layout.trailing:
        ending = separator * layout.trailing
        lines[layout.start :] = [line.rstrip(" ").removesuffix(ending) for line in lines[layout.start :]]
        header_line = header_line and header_line.rstrip(" ").removesuffix(ending)
    kept = np.arange(len(lines)) >= layout.start
    skipped = []
    for index in _suspects(lines, layout, header_line):
        if not kept[index]:  # It continues a cell from an earlier line.
            continue
        row = next(split(lines, separator, index))
        kept[index : row.stop] = False
        if lines[index].startswith("#") and len(row.cells) != width and not lines[index].startswith("#N/A"):
            kept[index + 1 : row.stop] = True
            skipped.append(skipped_line(lines, index, "a comment", separator))
        elif lines[index].lstrip("\ufeff") == header_line and width > 1:
            skipped.append(skipped_line(lines, index, "the header again", separator))
        elif filled(row.cells):
            _check(row, lines, layout, line_noun)
            kept[index] = True
            lines[index] = join(row.cells[:width], separator)
    if not kept.any():
        raise InputError("The table is empty: it has a header but no rows.")
    return Grid(
        list(compress(lines, kept.tolist())), np.flatnonzero(kept) + 1, separator, width, line_noun
    ), skipped


def _suspects(lines: Sequence[str], layout: Layout, header_line: str | None) -> Iterator[int]:
    """Yield the index of each line that may be anything but one whole record."""
    separator, rows = layout.separator, len(lines) - layout.start
    for block in blocks(rows, layout.width):
        progress.report("Checking rows", block.start / rows)
        start = layout.start + block.start
        some = lines[start : layout.start + block.stop]
        odd = np.fromiter(map(str.count, some, repeat(separator)), int) != layout.width - 1
        text = "\n".join(some)
        if '"' in text:
            quoted = np.array(['"' in line for line in some])
            # NumPy sees a quotation mark only at the very start of a cell.
            padded = f'{separator} "' in text or '  "' in text or '\n "' in text or text.startswith(' "')
            is_sound = not padded and _are_records(list(compress(some, quoted.tolist())), layout)
            odd[quoted] = not is_sound
        odd |= ~np.fromiter(map(bool, map(str.lstrip, some, repeat(f'{separator}"{PADDING}'))), bool)
        if header_line and header_line in text:
            odd |= np.array([header_line in line for line in some])
        yield from (start + np.flatnonzero(odd)).tolist()


def _are_records(lines: list[str], layout: Layout) -> bool:
    """Say whether each line is one record of the table's width. A last one shows that every quote closed."""
    try:
        cells = load([*lines, layout.separator.join("0" * layout.width)], layout.separator, "U1")
    except ValueError:
        return False
    return cells.shape == (len(lines) + 1, layout.width)


def _check(row: Row, lines: Sequence[str], layout: Layout, line_noun: str) -> None:
    """Refuse a record that is damaged."""
    place, separators = f"{line_noun} {row.start + 1}", layout.width - 1
    spanned = lines[row.start : min(row.stop, row.start + 20)]
    swallows_rows = len(spanned) > 1 and all(
        line.count(layout.separator) == separators > 0 for line in spanned
    )
    if row.stop > len(lines) or swallows_rows:
        raise InputError(
            f"{place} opens a quotation mark that it does not close: {shown(lines[row.start])}. "
            "Close the mark, or remove it."
        )
    extra = row.cells[layout.width :]
    # Empty cells past the end are a trailing separator, unless a cell was split and pushed an empty one out.
    if (
        len(row.cells) < layout.width
        or filled(extra)
        or (extra and not _last_is_always_filled(lines, layout))
    ):
        hint = (
            "Quote any cell that holds the separator" if extra else "Keep the separator where a cell is empty"
        )
        raise InputError(
            f"{place} has {counted(len(row.cells), 'cell')}, but the table has {counted(layout.width, 'column')}: "
            f"{shown(lines[row.start])}. {hint}, or remove the line."
        )


def _last_is_always_filled(lines: Sequence[str], layout: Layout) -> bool:
    """Say whether no record of the right width, among the first, ends with an empty cell."""
    return not any(
        line.endswith(layout.separator)
        and line.count(layout.separator) == layout.width - 1
        and line.strip(layout.separator)
        for line in lines[layout.start : layout.start + 50]
    )
