"""Turns a table's lines into records of one width. Nearly all are that already, and are left as they are."""

from collections.abc import Iterator, Sequence
from itertools import compress, repeat

import numpy as np

from logreg import progress
from logreg.data.cells import shown
from logreg.data.grid import Grid, Row, blocks, join, split
from logreg.data.header import filled, is_word
from logreg.data.layout import Layout, skipped_line, unclosed_quote
from logreg.data.numerals import PADDING, is_number
from logreg.data.quotes import count_cells, without_padding
from logreg.data.receipt import Skipped
from logreg.data.separator import is_comment
from logreg.messages import InputError, counted


def collect(lines: list[str], layout: Layout, line_noun: str) -> tuple[Grid, list[Skipped]]:
    """Return the table's records, and the lines among them that were skipped. `lines` is used up."""
    separator, width = layout.separator, layout.width
    header_line = lines[layout.header.start] if layout.header else None
    if layout.trailing:
        ending = separator * layout.trailing
        lines[layout.start :] = [line.rstrip(" ").removesuffix(ending) for line in lines[layout.start :]]
        header_line = header_line and header_line.rstrip(" ").removesuffix(ending)
    kept = np.arange(len(lines)) >= layout.start
    kept[[each.line - 1 for each in layout.skipped]] = False
    skipped, ends_filled = [], _last_is_always_filled(lines, layout)
    for index in _suspects(lines, layout, header_line):
        if not kept[index]:  # It is a footnote, or continues a cell from an earlier line.
            continue
        row = next(split(lines, separator, index))
        kept[index : row.stop] = False
        is_wanted = layout.all_rows and index < layout.stop and max(len(row.cells), 1) == width
        if is_wanted and not filled(row.cells):
            kept[index], lines[index] = True, separator.join(['""'] * width)
        elif not is_wanted and is_comment(lines[index]) and (len(row.cells) != width or _is_prose(row)):
            kept[index + 1 : row.stop] = True
            skipped.append(skipped_line(index + 1, lines[index], "a comment", separator, width))
        elif not is_wanted and lines[index].lstrip("\ufeff") == header_line and width > 1:
            skipped.append(skipped_line(index + 1, lines[index], "the header again", separator, width))
        elif filled(row.cells):
            _check(row, lines, layout, line_noun, ends_filled)
            kept[index] = True
            lines[index] = join(row.cells[:width], separator)
    if not kept.any():
        raise InputError("The table is empty: it has a header but no rows.")
    return Grid(
        list(compress(lines, kept.tolist())), np.flatnonzero(kept) + 1, separator, width, line_noun
    ), skipped


def _is_prose(row: Row) -> bool:
    """Say whether a comment has the table's width only by the commas in its sentence."""
    return row.cells[0].startswith("# ") and all(map(is_word, row.cells[1:])) and " " in row.cells[0][2:]


def _suspects(lines: list[str], layout: Layout, header_line: str | None) -> Iterator[int]:
    """Yield the index of each line that may be anything but one whole record."""
    separator, rows = layout.separator, len(lines) - layout.start
    for block in blocks(rows, layout.width):
        progress.report("Checking rows", block.start / rows)
        start = layout.start + block.start
        some = lines[start : layout.start + block.stop]
        cells = count_cells(some, separator)
        if np.mean(cells == 0) > 0.1:  # A few lines are sooner mended one by one.
            tight = without_padding(some, separator)
            if (recount := count_cells(tight, separator)).all():
                cells, lines[start : start + len(some)] = recount, tight
        odd, text = cells != layout.width, "\n".join(some)
        if "#" in text:
            odd |= np.array([line.startswith("# ") for line in some])
        odd |= ~np.fromiter(map(bool, map(str.lstrip, some, repeat(f'{separator}"{PADDING}'))), bool)
        if header_line and header_line in text:
            odd |= np.array([header_line in line for line in some])
        yield from (start + np.flatnonzero(odd)).tolist()


def _check(row: Row, lines: Sequence[str], layout: Layout, line_noun: str, ends_filled: bool) -> None:
    """Refuse a record that is damaged."""
    place = f"{line_noun} {row.start + 1}"
    if row.stop > len(lines) or _are_rows(lines[row.start : min(row.stop, row.start + 20)], layout):
        raise unclosed_quote(place, lines[row.start])
    extra = row.cells[layout.width :]
    # Empty cells past the end are a trailing separator, unless a cell was split and pushed an empty one out.
    if len(row.cells) < layout.width or filled(extra) or (extra and not ends_filled):
        hint = (
            "Quote any cell that holds the separator" if extra else "Keep the separator where a cell is empty"
        )
        found, wanted = counted(len(row.cells), "cell"), counted(layout.width, "column")
        raise InputError(
            f"{place} has {found}, but the table has {wanted}: "
            f"{shown(lines[row.start])}. {hint}, or remove the line."
        )


def _are_rows(spanned: Sequence[str], layout: Layout) -> bool:
    """Say whether the lines of one record are whole rows, which a stray quotation mark has swallowed."""
    rows = [line.split(layout.separator) for line in spanned]
    if len(rows) < 2 or any(len(cells) != layout.width for cells in rows):
        return False
    return any(all(map(is_number, column)) for column in zip(*rows, strict=True))


def _last_is_always_filled(lines: Sequence[str], layout: Layout) -> bool:
    """Say whether no record of the right width, among the first, ends with an empty cell."""
    return not any(
        line.endswith(layout.separator)
        and line.count(layout.separator) == layout.width - 1
        and line.strip(layout.separator)
        for line in lines[layout.start : layout.start + 50]
    )
