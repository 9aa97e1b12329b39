"""Random tables, written in random dialects, read back equal."""

import csv
import io
import unicodedata
from dataclasses import dataclass

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from logreg import InputError, read_table
from logreg.data.quotes import count_cells

seeded = settings(
    max_examples=200, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)

NAMES = ["age", "Größe", "dose (mg)", "price, net", "a;b", 'the "score"', "x1", "% change", "# of visits"]
LEVELS = ["north", "None", "São Paulo", "Köln, Süd", "a;b", "x|y", '5" nail', "O'Neil", "3+", "#1 fan", "Max"]
GAPS = ["", "NA", "NaN", "n/a", "null", "?", ".", "#N/A", "#DIV/0!"]


@dataclass
class Dialect:
    encoding: str
    line_end: str
    separator: str
    decimal: str
    grouped: bool
    unit: str
    gap: str
    quoting: str
    padding: str
    trailing: bool
    decomposed: bool
    above: list[str]
    blank_after: int | None
    total: bool
    final_end: bool


dialects = st.builds(
    Dialect,
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "windows-1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    separator=st.sampled_from(",;\t| "),
    decimal=st.sampled_from(".,"),
    unit=st.sampled_from(["{}", "{}", "${}", "{} €", "{}%"]),
    gap=st.sampled_from(GAPS),
    quoting=st.sampled_from(["needed", "text", "all"]),
    padding=st.sampled_from(["", "", " ", "  "]),
    above=st.sampled_from([[], [], ["Clinic study"], ["# Exported by a tool, v2", ""], ["Results 2024", ""]]),
    blank_after=st.none() | st.integers(0, 5),
)


@st.composite
def tables(draw):
    """Return columns by name. Numbers are in hundredths, and None is a gap."""
    rows = draw(st.integers(8, 16))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    table = {}
    for name in draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=4, unique=True)):
        if table and draw(st.booleans()):
            levels = draw(st.lists(st.sampled_from(LEVELS), min_size=2, max_size=3, unique=True))
            values = [levels[row % len(levels)] for row in random.permutation(rows)]
        else:
            size = 10 ** draw(st.integers(2, 9))
            values = (random.integers(-size, size, rows) / 100).tolist()
        for row in draw(st.sets(st.integers(0, rows - 1), max_size=2)):
            values[row] = None
        table[name] = values
    return table | {"cured": [["no", "yes"][row % 2] for row in range(rows)]}


def is_text(values):
    return any(isinstance(value, str) for value in values)


def write(table, dialect):
    def cell(value, gap=dialect.gap):
        if isinstance(value, float):
            digits = f"{value:,.2f}" if dialect.grouped else f"{value:.2f}"
            text = dialect.unit.format(digits.translate({44: ".", 46: ","} if dialect.decimal == "," else {}))
        else:
            text = gap if value is None else value
        needed = dialect.separator in text or '"' in text or (dialect.separator == " " and not text)
        if needed or dialect.quoting == "all" or (dialect.quoting == "text" and isinstance(value, str)):
            return '"' + text.replace('"', '""') + '"'
        return text

    def line(cells):
        return (dialect.separator + dialect.padding).join(cells) + dialect.separator * dialect.trailing

    columns = [[cell(each, "" if is_text(all_) else dialect.gap) for each in all_] for all_ in table.values()]
    rows = list(map(line, zip(*columns, strict=True)))
    if dialect.blank_after is not None:
        rows.insert(dialect.blank_after, "")
    if dialect.total:
        sums = [None if is_text(all_) else sum(filter(None, all_), 0.0) for all_ in table.values()]
        rows.append(line([cell(each, "") for each in [*sums[:-1], "Total"]]))
    text = dialect.line_end.join([*dialect.above, line(map(cell, table)), *rows, *[""] * dialect.final_end])
    if dialect.decomposed and dialect.encoding != "windows-1252":
        text = unicodedata.normalize("NFD", text)
    return text.encode(dialect.encoding)


@seeded
@given(tables(), dialects)
def test_a_table_reads_back_equal_from_any_dialect(written, dialect):
    table = read_table(write(written, dialect))
    assert table.names == tuple(written)
    for name, values in written.items():
        if is_text(values):
            levels, codes = table.column(name).categories()
            assert [levels[code] if code >= 0 else None for code in codes] == values
        else:
            np.testing.assert_array_equal(table.column(name).numbers(), np.array(values, float))


@seeded
@given(st.lists(st.lists(st.text('a1 ,;"\n#é', max_size=5), min_size=2, max_size=2), min_size=1, max_size=6))
def test_any_cell_comes_back_as_it_was_written(cells):
    rows = [[str(number), *row, "7"] for number, row in enumerate(cells, 100)]
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows([["n", "a", "b", "c"], *rows])
    assert read_table(file.getvalue().encode()).cells() == rows


@seeded
@given(st.lists(st.text('a ,"', min_size=1, max_size=8), min_size=1, max_size=5))
def test_the_quick_count_of_cells_agrees_with_csv_or_declines(lines):
    for line, count in zip(lines, count_cells(lines, ","), strict=True):
        assert count == 0 or [count, 1] == [len(row) for row in csv.reader([line + "\n", "next\n"])]


@seeded
@given(
    st.lists(st.sampled_from([*'\n\n\n,,;\t| "#.-%é\r', "1", "25", "a", "NA", "Total", "inf"]), max_size=40)
)
def test_any_text_is_read_whole_or_refused(parts):
    try:
        table = read_table("".join(parts).encode())
    except InputError:
        return
    assert np.shape(table.cells()) == (table.receipt.rows, len(table.receipt.columns))
