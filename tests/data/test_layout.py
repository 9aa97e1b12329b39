"""Which lines of a file are the table, and where its cells part."""

import gzip

import pytest

from logreg import InputError, read_table

HEADER = "dose,age,site,cured\n"
ROWS = """\
1.5,34,north,no
0.25,51,west,yes
2.75,29,north,yes
1.25,62,east,no
0.5,45,west,no
3.5,38,east,yes
"""
CLEAN = HEADER + ROWS
CELLS = [line.split(",") for line in ROWS.splitlines()]


def each_line(form, text=CLEAN):
    return "".join(form.format(line) + "\n" for line in text.splitlines())


def read(text, **overrides):
    return read_table(text.encode() if isinstance(text, str) else text, **overrides)


SAME = {
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "doubled carriage returns": CLEAN.replace("\n", "\r\r\n"),
    "DOS end of file": CLEAN + "\x1a",
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "runs of spaces": each_line("  {}", CLEAN.replace(",", "   ")),
    "a second tab in one row": CLEAN.replace(",", "\t").replace("51\t", "51\t\t"),
    "margins of a sheet": ",,,,,\n" + each_line(",{},") + ",,,,,\n",
    "separators after the rows only": HEADER + each_line("{},", ROWS),
    "each line saved as one cell": each_line('"{}"'),
    "one column saved with empty ones": each_line("{};;;"),
    "Markdown": each_line("| {} |", (HEADER + "---,---,---,---\n" + ROWS).replace(",", " | ")),
    "code fence": f"```csv\n{CLEAN}```\n",
    "database client": (HEADER + "----+---+----+-----\n" + ROWS).replace(",", " | ") + "(6 rows)\n",
    "numpy.savetxt": "# " + CLEAN,
    "title with the table's width": "Trial, phase two, all sites, 2024\n" + CLEAN,
    "export details": "Exported,2024-01-01,,\nRows,6,,\n,,,\n" + CLEAN,
    "merged headings": "Treatment,,Place,Result\n" + CLEAN,
    "units": HEADER + "mg,years,,\n" + ROWS,
    "survey questions": HEADER + "How much?,How old?,Where?,Cured?\nQID1,QID2,QID3,QID4\n" + ROWS,
    "comment among the rows": CLEAN.replace("2.75", "# second batch\n2.75"),
    "comment with the table's width": CLEAN.replace("2.75", "# from here, dose, age, and site\n2.75"),
    "header again": CLEAN.replace("2.75", HEADER + "2.75"),
    "labelled total": CLEAN + "9.75,259,,Total\n",
    "total beside a remark": CLEAN + "Total (n=6),259,,3 cured\n",
    "total with no label": CLEAN + "9.75,259,,\n",
    "total in any language": CLEAN + "9.75,259,Yhteensä,\n",
    "statistics": CLEAN + "\n1.625,43.2,Mean,\n1.27,12.1,SD,\n",
    "footnote": CLEAN + "\nSource: the trial office\n",
}


@pytest.mark.parametrize("file", SAME.values(), ids=SAME)
def test_gives_the_same_table_as_the_clean_file(file):
    table = read(file)
    assert table.names == ("dose", "age", "site", "cured")
    assert [[cell.strip() for cell in row] for row in table.cells()] == CELLS
    assert table.column("dose").numbers().tolist() == [1.5, 0.25, 2.75, 1.25, 0.5, 3.5]


def test_the_receipt_lists_the_lines_skipped():
    receipt = read("Trial\n\n" + CLEAN.replace(",", ";") + "9.75;259;;\n").receipt
    assert (receipt.encoding, receipt.separator, receipt.decimal, receipt.header) == ("utf-8", ";", ".", 3)
    assert [(each.line, each.reason) for each in receipt.skipped] == [
        (1, "above the table"),
        (10, "a totals row"),
    ]


def test_rows_know_their_lines_past_blank_ones_and_cells_of_several():
    table = read('x,note\n1,"a\nb, c"\n\n2,c\n3,d\n')
    assert [table.line(row) for row in range(3)] == [2, 5, 6]


@pytest.mark.parametrize(
    "rows",
    [
        "Total,9,40\nA,1,10\nB,3,12\nC,5,18\n",
        "A,1,10\nB,3,12\nC,5,18\nAll,9,40\n",
        "A,1,10\nB,3,12\nEast total,4,22\nC,5,18\nWest total,5,18\nGrand total,9,40\n",
    ],
)
def test_sums_of_grouped_rows_are_not_counted_twice(rows):
    assert read("group,events,trials\n" + rows).column("events").numbers().tolist() == [1, 3, 5]


@pytest.mark.parametrize(
    "rows",
    [
        "Ann,31,0\nBob,45,1\nCy,28,0\nMax,33,1\n",
        "NY,31,0\nCA,45,1\nTX,28,0\nSD,33,1\n",
        "A,1,0\nB,2,0\nC,3,1\nD,6,1\n",
        "partial,31,0\ntotal,45,1\npartial,28,0\ntotal,33,1\n",
        "Alien,31,0\nHeat,45,1\nUp,28,0\nTotal Recall,33,1\n",
        "#1,31,0\n#2,45,1\n#3,28,0\n#4,33,1\n",
    ],
)
def test_a_row_that_only_looks_like_a_total_or_a_comment_is_kept(rows):
    assert read("name,x,y\n" + rows).rows == 4


@pytest.mark.parametrize(("outcome", "rows"), [("1", 6), ("0", 6), ("2", 5), ("", 5)])
def test_a_last_row_that_adds_up_by_chance_is_kept_when_it_has_an_outcome(outcome, rows):
    assert read(f"dose,y\n1,0\n2,0\n3,1\n4,0\n5,1\n15,{outcome}\n").rows == rows


@pytest.mark.parametrize("first", ["", "NA,NA,north,yes\n", "1.5,?,south,yes\n"])
def test_a_table_without_a_header_keeps_its_first_row(first):
    table = read(first + ROWS)
    assert table.names == ("column_1", "column_2", "column_3", "column_4")
    assert table.rows == 6 + bool(first)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (",age,age,Age", ("column_1", "age", "age_2", "Age")),
        ("2019,2020,site,cured", ("2019", "2020", "site", "cured")),
        ("0,1,2,3", ("0", "1", "2", "3")),
        ('"dose\n(mg)", age ,site,cured', ("dose (mg)", "age", "site", "cured")),
        ("# of doses,age,site,cured", ("# of doses", "age", "site", "cured")),
    ],
)
def test_names(header, names):
    table = read(f"{header}\n{ROWS}")
    assert (table.names, table.rows) == (names, 6)


@pytest.mark.parametrize(
    "file", ['"x" "y"\n"a" 1.5 0\n"b" 2.5 1\n"c" 3.5 1\n', "   x y\n1 1.5 0\n2 2.5 1\n3 3.5 1\n"]
)
def test_r_writes_no_name_over_its_row_names(file):
    table = read(file)
    assert table.names == ("column_1", "x", "y")
    assert table.column("x").numbers().tolist() == [1.5, 2.5, 3.5]


def test_aligned_columns_may_have_spaces_in_their_cells():
    table = read("daily dose   city        y\n1.5          New York    0\n2.5          San Jose    1\n")
    assert table.names == ("daily dose", "city", "y")
    assert table.cells()[1] == ["2.5", "San Jose", "1"]


@pytest.mark.parametrize("cells", [["New York", "Rome", "San Jose"], ["1,5", "2,25", "0,5"]])
def test_a_single_column_is_not_split(cells):
    assert read("\n".join(["x", *cells])).cells() == [[cell] for cell in cells]


def test_a_file_that_is_not_unicode_says_so_and_offers_other_code_pages():
    file = "город,y\nМосква,1\nТверь,0\n".encode("windows-1251")
    (note,) = read(file).notes
    assert "Windows-1252" in note.text
    (remedy,) = [each for each in note.remedies if "Cyrillic" in each.label]
    table = read(file, **remedy.change)
    assert (table.names[0], list(table.notes)) == ("город", [])


def test_the_layout_can_be_overridden():
    file = "a:b\n10:20\n1:2\n3:4\n"
    assert read(file, separator=":", header=2).names == ("10", "20")
    assert read(file, separator=":", skip=2).cells() == [["1", "2"], ["3", "4"]]
    assert read(file, separator=":", header=1, skip=2).names == ("a", "b")
    assert read(file, separator=":", header=0).cells()[0] == ["a", "b"]
    assert read('a§b\n1§"x§y"\n2§z\n', separator="§").cells() == [["1", "x§y"], ["2", "z"]]


REFUSED = {
    "short row": (
        CLEAN.replace("29,", ""),
        'Line 4 has 3 cells, but the table has 4 columns: "2.75,north,yes"',
    ),
    "long row": (CLEAN.replace("2.75", "2,75"), "Line 4 has 5 cells"),
    "quotes hide a short row": (CLEAN.replace("29,north", '"29,north"'), "Line 4 has 3 cells"),
    "inch marks hide a long row": (CLEAN.replace("29,north", '29,5",6"'), "Line 4 has 5 cells"),
    "short row far down": (HEADER + ROWS * 3000 + "1,2,no\n" + ROWS, "Line 18002 has 3 cells"),
    "cut off": (CLEAN + "1.5,3", "Line 8 has 2 cells"),
    "open quote": (CLEAN.replace("29,north", '29,"north'), "Line 4 opens a quotation mark"),
    "ditto marks": (CLEAN.replace("29,north", '29,"').replace("62,east", '62,"'), "Line 4 opens a quotation"),
    "decimal commas without quotes": (
        CLEAN.replace(".", ","),
        "Line 2 has 5 cells, but the header on line 1",
    ),
    "unnamed last column": ("id,x,y\n1,5,0,a\n2,7,1,b\n3,6,1,a\n4,8,0,a\n", "the header on line 1 has 3"),
    "a name too many": ("id," + CLEAN, "Line 2 has 4 cells, but the header on line 1 has 5"),
    "empty": ("", "empty"),
    "blank": ("\n  \n,,\n", "empty"),
    "header only": (HEADER, "no rows"),
    "binary": (bytes(range(256)) * 8, "binary"),
    "zero byte": (CLEAN.replace("east", "ea\0st"), "Line 5 holds a zero byte"),
    "compressed": (gzip.compress(CLEAN.encode(), mtime=0), "compressed"),
    "old workbook": (b"\xd0\xcf\x11\xe0" + bytes(100), ".xls workbook"),
    "web page": ("<!DOCTYPE html>\n<html>\n", "web page"),
    "JSON": ('[{"x": 1, "y": 0},\n{"x": 2, "y": 1}]', "JSON"),
    "another code page": ("x,y\n東京、あ,1\n大阪,0\n".encode("cp932"), "Choose its encoding"),
}


@pytest.mark.parametrize(("file", "message"), REFUSED.values(), ids=REFUSED)
def test_refusals_name_the_cause(file, message):
    with pytest.raises(InputError) as refusal:
        read(file)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ({"encoding": "klingon"}, 'no encoding "klingon"'),
        ({"separator": "ab"}, "cannot separate cells"),
        ({"header": 99}, "Line 99 is empty"),
        ({"skip": -1}, "Lines to skip must be"),
        ({"decimal": ";"}, "Decimal mark must be"),
        ({"kinds": {"age": "whole"}}, "number, category or text"),
        ({"missing": {"aeg": ["9"]}}, 'Did you mean "age"'),
    ],
)
def test_a_wrong_override_is_refused(override, message):
    with pytest.raises(InputError, match=message):
        read(CLEAN, **override)


@pytest.mark.parametrize(
    "header", ["churned,2023,2022,2021", "churned,2020,2010,2000", "churned,2021,2023,2019"]
)
@pytest.mark.parametrize("first", [["yes", "no"] * 4, list("abcdefgh"), range(8)])
def test_years_in_any_order_are_names(header, first):
    if header.endswith("2019") and first[0] == "a":
        header = "churned,2021,2022,2023"  # Over distinct words, only a run of years tells.
    table = read(header + "".join(f"\n{cell},{row}.5,0.{row},7" for row, cell in enumerate(first)))
    assert (table.names, table.rows) == (tuple(header.split(",")), 8)


def test_years_over_years_are_data():
    assert read("Ann,2003,2002\nBob,1999,1990\nCy,2011,2004\nDi,1987,1985\n").rows == 4


@pytest.mark.parametrize(
    ("header", "end"), [("name,,plan", "\n"), ("name,city,", "\n"), ("name,city,plan", "\r\r\n")]
)
def test_a_first_row_with_a_rare_level_is_not_the_header(header, end):
    rows = [f"p{row},c{row},{plan}" for row, plan in enumerate(["trial", *["gold", "basic"] * 9])]
    table = read(end.join([header, *rows]))
    assert (table.names[0], table.rows) == ("name", 19)


@pytest.mark.parametrize(("last", "decimal"), [("3", None), ("3,5", ","), ("3,0", ",")])
def test_whole_numbers_have_no_decimal_mark(last, decimal):
    assert read(f"x;y\n1;0\n2;1\n{last};1\n").receipt.decimal == decimal
