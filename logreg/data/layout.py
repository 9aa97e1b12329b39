"""Works out which lines of a file are the table, and how they are laid out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice, takewhile

from logreg.data.grid import Row, split
from logreg.data.header import Body, filled, find_start
from logreg.data.receipt import Skipped
from logreg.data.separator import common_width, declared_separator, find_separator, single_spaced
from logreg.messages import InputError, counted

SAMPLE_LINES, SAMPLE_CHARACTERS = 500, 100_000
MOST_FOOTER_LINES = 30


@dataclass(frozen=True)
class Layout:
    separator: str
    header: Row | None
    width: int
    start: int  # the index of the first line of data, and of the line after the last
    stop: int
    trailing: int  # how many separators end each line, with nothing after them
    skipped: list[Skipped]

    @property
    def names(self) -> list[str]:
        """The header's cells, one for each column. R writes none over its row names."""
        cells = self.header.cells[: self.width] if self.header else []
        return [""] * (self.width - len(cells)) + cells


def skipped_line(lines: Sequence[str], index: int, reason: str, separator: str) -> Skipped:
    return Skipped(index + 1, reason, " ".join(lines[index].strip(separator).split())[:80])


def choose_separator(lines: list[str], given: str | None, top: int) -> str:
    """Return the separator, and rewrite `lines` so that it stands once between each two cells."""
    declared = declared_separator(lines[0]) if lines else None
    top = max(top, bool(declared))
    separator = given or declared or find_separator(lines[top : _sample_end(lines, top)])
    if separator == " ":
        lines[top:] = single_spaced(lines[top:])
    return separator


def find_layout(lines: Sequence[str], separator: str, header: int | None, skip: int | None) -> Layout:
    """Lay out the lines, given the `header`'s line (0 for none) and how many to `skip` if the user knows."""
    top = header - 1 if header else skip or int(bool(lines and declared_separator(lines[0])))
    rows = _rows(lines, separator, top, _sample_end(lines, top))
    if header and (not rows or rows[0].start != top):
        raise InputError(f"Line {header} is empty, so it cannot be the header.", option="header")
    if not rows:
        after = f" after the {counted(skip, 'line')} skipped" if skip else ""
        raise InputError(f"The file is empty{after}.")
    uncommented = [row for row in rows if not row.cells[0].startswith("#")] or rows
    width, trailing = _measure(uncommented, rows[0] if header else None)
    rows = [_without_trailing(row, width) for row in rows] if trailing else rows
    body = Body(rows, width)

    if header or (skip is not None and header is None and not body.is_data(rows[0].cells)):
        head, start = rows[0], rows[0].stop
    else:
        head, start = find_start(rows, body) if skip is None else (None, rows[0].start)
        if header == 0 and head:
            head, start = None, head.start
    reasons = dict.fromkeys(range(head.start if head else start), "above the table")
    start = max(start, skip or 0)
    below = next((row for row in rows if row.start >= start), None)
    if head and below and below is not rows[-1] and body.is_units(below.cells):
        start = below.stop
    reasons |= dict.fromkeys(range(head.stop if head else start, start), "under the header")
    footer = _footer(lines, separator, start, body)
    skipped = [
        skipped_line(lines, index, reason, separator)
        for index, reason in sorted((reasons | footer).items())
        if index < len(lines) and lines[index].strip(separator + ' \t"')
    ]
    head = head and _fit_header(head, width)
    return Layout(separator, head, width, start, min(footer, default=len(lines)), trailing, skipped)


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
    """Return the header without a comment sign or a trailing separator. One of another width is refused."""
    cells = _without_trailing(header, width).cells
    if cells[0].startswith("# "):  # numpy.savetxt
        cells = [cells[0].removeprefix("# "), *cells[1:]]
    elif cells[0] == "#" and len(cells) == width + 1:
        cells = cells[1:]
    return replace(header, cells=cells)


def _footer(lines: Sequence[str], separator: str, start: int, body: Body) -> dict[int, str]:
    """Return the lines at the end that are totals or remarks, each with the reason."""
    end = len(lines)
    while end > start and not lines[end - 1].strip(separator + ' \t"'):
        end -= 1
    tail = range(max(start + 1, end - MOST_FOOTER_LINES), end)
    rows = {index: next(split([lines[index]], separator)) for index in tail}
    blanks = [index for index, row in rows.items() if not filled(row.cells)]
    footer = {}
    for index in reversed(tail):
        cells = _without_trailing(rows[index], body.width).cells
        if index in blanks:
            continue
        if lines[index].count('"') % 2:  # It ends a cell of several lines.
            break
        if body.is_total(cells):
            footer[index] = "a totals row"
        elif body.is_footnote(cells, apart=0 < len(blanks) <= 5 and blanks[0] < index):
            footer[index] = "below the table"
        else:
            break
    return footer
