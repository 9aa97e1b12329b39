"""Works out which lines of a file are the table, and how they are laid out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice, takewhile

from logreg.data.cells import shown
from logreg.data.grid import Row, split
from logreg.data.header import Body, filled, find_start, has_row_names, is_rule
from logreg.data.receipt import Skipped
from logreg.data.separator import (
    NO_SEPARATOR,
    aligned,
    common_width,
    declared_separator,
    find_separator,
    is_aligned,
    is_comment,
    is_wrapped,
    single_spaced,
    unwrapped,
)
from logreg.data.totals import label_of
from logreg.messages import InputError, counted

SAMPLE_LINES, SAMPLE_CHARACTERS = 500, 100_000
MOST_FOOTER_LINES, MOST_UNIT_ROWS = 30, 3


@dataclass(frozen=True)
class Layout:
    separator: str
    header: Row | None
    width: int
    start: int  # the index of the first line of data, and of the first of the blank lines at the end
    stop: int
    trailing: int  # how many separators end each line, with nothing after them
    skipped: list[Skipped]
    all_rows: bool  # every row of the full width is data

    @property
    def names(self) -> list[str]:
        """The header's cells, one for each column. R writes none over its row names."""
        cells = self.header.cells[: self.width] if self.header else []
        return [""] * (self.width - len(cells)) + cells


def skipped_line(line: int, text: str, reason: str, separator: str, width: int) -> Skipped:
    cells = next(split([text], separator)).cells
    is_row = _used(cells) <= width <= len(cells) and not is_rule(filled(cells))
    return Skipped(line, reason, " ".join(text.strip(separator).split())[:80], is_row)


def choose_separator(lines: list[str], given: str | None, top: int) -> str:
    """Return the separator, and rewrite `lines` so that it stands once between each two cells."""
    declared = declared_separator(lines[0]) if lines else None
    top = max(top, bool(declared))
    sample = slice(top, _sample_end(lines, top))
    if not (given or declared) and is_wrapped(lines[sample]):
        lines[top:] = unwrapped(lines[top:])
    separator = given or declared or find_separator(lines[sample])
    if separator in (" ", NO_SEPARATOR) and is_aligned(lines[sample]):
        lines[top:] = aligned(lines[top:])
        return " "
    if separator == " ":
        lines[top:] = single_spaced(lines[top:])
    return separator


def find_layout(
    lines: Sequence[str], separator: str, header: int | None, skip: int | None, all_rows: bool
) -> Layout:
    """Lay out the lines, given the `header`'s line (0 for none) and how many to `skip` if the user knows."""
    top = header - 1 if header else skip or int(bool(lines and declared_separator(lines[0])))
    rows = _rows(lines, separator, top, _sample_end(lines, top))
    if header and (not rows or rows[0].start != top):
        raise InputError(f"Line {header} is empty, so it cannot be the header.", option="header")
    if not rows:
        after = f" after the {counted(skip, 'line')} skipped" if skip else ""
        raise InputError(f"The file is empty{after}.")
    uncommented = [row for row in rows if not is_comment(row.cells[0])] or rows
    width, trailing = _measure(uncommented, rows[0] if header else None)
    rows = [_without_trailing(row, width) for row in rows] if trailing else rows
    body = Body(rows, width)

    head: Row | None
    if header or (skip is not None and header is None and not body.is_data(rows[0].cells)):
        head, start = rows[0], rows[0].stop
    else:
        head, start = find_start(rows, body) if skip is None else (None, rows[0].start)
        below = [row for row in rows if row.start >= start]
        if head and below and _is_title_over(lines[head.start], below[0], lines, body, separator):
            head, start = below[0], below[0].stop
    if header == 0 and head is not None:
        start, head = head.start, None
    reasons = dict.fromkeys(range(head.start if head else start), "above the table")
    start = max(start, skip or 0)
    if head:
        head = _fit_header(head, width)
        below = [row for row in rows if row.start >= start]
        _check_header(head, below, lines, width, separator)
        for row in below[:-1][:MOST_UNIT_ROWS]:
            if not is_rule(filled(row.cells)) and (all_rows or not body.is_units(row.cells)):
                break
            start = row.stop
    reasons |= dict.fromkeys(range(head.stop if head else start, start), "under the header")
    stop = len(lines)
    while stop > start and not lines[stop - 1].strip(separator + ' \t"'):
        stop -= 1
    tail = range(start + 1, stop)[-MOST_FOOTER_LINES:]
    if tail and not _is_usual(lines[tail[-1]], separator, body):
        reasons |= _footer(lines, separator, tail, rows, width, all_rows)
    skipped = [
        skipped_line(index + 1, lines[index], reason, separator, width)
        for index, reason in sorted(reasons.items())
        if index < len(lines) and lines[index].strip(separator + ' \t"')
    ]
    return Layout(separator, head, width, start, stop, trailing, skipped, all_rows)


def _sample_end(lines: Sequence[str], top: int) -> int:
    sizes = accumulate(map(len, islice(lines, top, top + SAMPLE_LINES)))
    return top + max(40, sum(size <= SAMPLE_CHARACTERS for size in sizes))


def _rows(lines: Sequence[str], separator: str, start: int, stop: int) -> list[Row]:
    """Return the records that start on these lines and are not blank."""
    rows = takewhile(lambda row: row.start < stop, split(lines, separator, start))
    return [row for row in rows if any(map(str.strip, row.cells)) and filled(row.cells)]


def _measure(rows: Sequence[Row], header: Row | None) -> tuple[int, int]:
    """Return the table's width, and how many separators trail each row."""
    cells = common_width(rows)
    if len(rows) <= 3 and len(rows[0].cells) > 1 and len({len(row.cells) for row in rows}) == len(rows):
        # With no majority the header decides, unless it is one name short, as R writes it.
        cells = len(rows[0].cells) + (len(rows[0].cells) + 1 == len(rows[-1].cells))
    used = max(_used(row.cells) for row in rows if len(row.cells) == cells) if cells > 1 else 1
    # A header with no trailing separator, over rows that have one, still names a last column that is empty.
    names = [len(row.cells) for row in ([header] if header else rows[:1]) if used <= len(row.cells) < cells]
    width = max([used, *names])
    return width, cells - width


def _used(cells: Sequence[str]) -> int:
    return next((index + 1 for index in reversed(range(len(cells))) if cells[index].strip()), 0)


def _without_trailing(row: Row, width: int) -> Row:
    return replace(row, cells=row.cells[:width]) if _used(row.cells) <= width else row


def _fit_header(header: Row, width: int) -> Row:
    """Return the header without a comment sign or a trailing separator."""
    cells = _without_trailing(header, width).cells
    if cells[0].startswith("# ") and not cells[0].startswith("# of "):  # numpy.savetxt
        cells = [cells[0].removeprefix("# "), *cells[1:]]
    elif cells[0] == "#" and len(cells) == width + 1:
        cells = cells[1:]
    return replace(header, cells=cells)


def _is_title_over(line: str, row: Row, lines: Sequence[str], body: Body, separator: str) -> bool:
    """Say whether a line is a sentence that splits like the table by chance, over a `row` that names it."""
    like = body.compare(row.cells)
    if len(filled(row.cells)) != body.width or like.numbers or like.familiar or not like.misplaced:
        return False
    if separator == " ":
        return like.novel > 0 and row.cells[-1][:1].isalpha()
    return f"{separator} " in line and f"{separator} " not in lines[row.start] and '"' not in line


def _check_header(
    header: Row, below: Sequence[Row], lines: Sequence[str], width: int, separator: str
) -> None:
    """Refuse a header that does not fit the rows, since its names would land on the wrong columns."""
    if header.stop > len(lines):
        raise unclosed_quote(f"Line {header.start + 1}", lines[header.start])
    rows = [row for row in below if len(row.cells) == width]
    if len(header.cells) == width or not rows:
        return
    if len(header.cells) == width - 1 and has_row_names(header, rows, lines[rows[0].start], separator):
        return
    hint = "Keep the separator where a cell is empty"
    if len(header.cells) < width:
        hint = "Name every column, and quote any cell that holds the separator"
    raise InputError(
        f"Line {rows[0].start + 1} has {counted(width, 'cell')}, but the header on line {header.start + 1} "
        f"has {len(header.cells):,}: {shown(lines[rows[0].start])}. {hint}.",
        option="header",
    )


def unclosed_quote(place: str, line: str) -> InputError:
    return InputError(
        f"{place} opens a quotation mark that it does not close: {shown(line)}. Close the mark, or remove it."
    )


def _is_usual(line: str, separator: str, body: Body) -> bool:
    """Say whether a line is plainly a row, with several numbers and no label of a total."""
    cells = next(split([line], separator)).cells
    return len(body.compare(cells).numbers) > 1 and not label_of(cells)


def _footer(
    lines: Sequence[str], separator: str, tail: range, sample: Sequence[Row], width: int, all_rows: bool
) -> dict[int, str]:
    """Return the lines of the `tail` that are remarks, each with the reason. Totals are judged later."""
    rows = {index: _without_trailing(next(split([lines[index]], separator)), width) for index in tail}
    blanks = [index for index, row in rows.items() if not filled(row.cells)]
    body = Body([*(row for index, row in rows.items() if index >= sample[-1].stop), *sample], width)
    footer: dict[int, str] = {}
    for index in reversed(tail):
        cells = rows[index].cells
        if index in blanks:
            continue
        if lines[index].count('"') % 2:  # It ends a cell of several lines.
            break
        label, is_full = label_of(cells), len(cells) == width
        is_plain = bool(label and label.is_plain)
        is_remark = body.is_footnote(cells, apart=0 < len(blanks) <= 5 and blanks[0] < index)
        if is_full and (is_plain or all_rows or not is_remark):
            if not (label or is_remark):
                break
        elif is_remark:
            footer[index] = "below the table"
        elif label and is_plain and not body.compare(cells).familiar:
            if label.is_name and not (footer or (index - 1 in rows and label_of(rows[index - 1].cells))):
                break
            footer[index] = "a totals row"
        else:
            break
    return footer
