"""What a column's cells are read as."""

import numpy as np
import pandas as pd
import pytest

from logreg import InputError, read_table
from logreg.data.table import Table

NAN = float("nan")
AGES = [str(age) for age in range(20, 50)]


def table_of(cells, separator="\t", beside="1", **overrides):
    """Return a table whose column "x" holds `cells`, from line 2 on."""
    quoted = [f'"{cell}"' if separator in cell else cell for cell in cells]
    rows = [f"{beside}{separator}{cell}{separator}{'ny'[row % 2]}" for row, cell in enumerate(quoted)]
    return read_table("\n".join([separator.join("wxy"), *rows]).encode(), **overrides)


def column_of(cells, *arguments, **overrides):
    return table_of(cells, *arguments, **overrides).column("x")


def levels_of(column):
    levels, codes = column.categories()
    return [levels[code] if code >= 0 else None for code in codes]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,533", "0,435"], [1.533, 0.435]),
        (["1,533", "1,250,000"], [1533, 1_250_000]),
        (["1.533", "2.250,5"], [1533, 2250.5]),
        (["1 533,5", "2\u202f250", "1'000"], [1533.5, 2250, 1000]),
        (["12,34,567.5", "1"], [1234567.5, 1]),
        (["1.5e3", "-2E-2", "+.5", "3."], [1500, -0.02, 0.5, 3]),
        (["1,5E+03", "−2,5"], [1500, -2.5]),
        (["$1,200.50", "-$3", "($4.25)", "$ -"], [1200.5, -3, -4.25, 0]),
        (["88-", "1-", "2.50-"], [-88, -1, -2.5]),
        (["12,5 %", "3 %"], [12.5, 3]),
        (["１．５", "－２"], [1.5, -2]),
        (["1", "", " ", "NA", "NaN", "n/a", "NULL", "?", ".", "#DIV/0!", "Err:502"], [1, *[NAN] * 10]),
    ],
)
def test_numbers(cells, values):
    np.testing.assert_array_equal(column_of(cells).numbers(), values)


@pytest.mark.parametrize(
    ("separator", "beside", "value"),
    [("\t", "0,5", 1.25), ("\t", "0.5", 1250), (";", "1", 1.25), (",", "1", 1250)],
)
def test_the_rest_of_the_file_settles_the_decimal_mark(separator, beside, value):
    assert column_of(["1,250", "2,500"], separator, beside).numbers()[0] == value


@pytest.mark.parametrize(("separator", "cell"), [(";", "1,787"), (",", "1.787")])
def test_whole_hundreds_put_the_usual_mark_in_doubt(separator, cell):
    with pytest.raises(InputError, match="does not settle"):
        column_of(["784", cell], separator).numbers()


def test_when_nothing_settles_the_mark_both_readings_are_offered():
    with pytest.raises(InputError, match=r'Line 3, column "x": "1,250" could be 1250 or 1\.25') as refusal:
        column_of(["950", "1,250"]).numbers()
    answers = [column_of(["950", "1,250"], **remedy.change) for remedy in refusal.value.remedies]
    assert [column.numbers()[1] for column in answers] == [1250, 1.25]
    assert column_of(["950", "1,250"], decimal=",").numbers()[1] == 1.25


@pytest.mark.parametrize(
    ("usual", "late", "first", "last"),
    [
        ("1,250", "0,435", 1.25, 0.435),
        ("7", "2,5", 7, 2.5),
        ("7.5", "1,250.5", 7.5, 1250.5),
        ("7.5", "null", 7.5, NAN),
        ("", "3", NAN, 3),
    ],
)
def test_one_cell_far_down_a_long_file_counts(usual, late, first, last):
    values = column_of([*[usual] * 20_001, late, *[usual] * 9]).numbers()
    np.testing.assert_array_equal(values[[0, 20_001]], [first, last])


@pytest.mark.parametrize(
    ("cell", "problem"),
    [
        ("about 50", "is not a number"),
        ("1_000", "is not a number"),
        ("-Inf", "is not a finite number"),
        ("1e999", "is not a finite number"),
        ("2,5", 'is not a number in a column whose decimal mark is "."'),
    ],
)
def test_a_stray_cell_is_refused_and_can_be_treated_as_missing(cell, problem):
    cells = [f"{age}.5" for age in AGES]
    cells[6] = cell
    with pytest.raises(InputError) as refusal:
        column_of(cells).numbers()
    assert f'Line 8, column "x": "{cell}" {problem}' in str(refusal.value)
    (remedy,) = refusal.value.remedies
    assert np.flatnonzero(np.isnan(column_of(cells, **remedy.change).numbers())).tolist() == [6]


@pytest.mark.parametrize("code", ["999", "-99"])
def test_a_likely_missing_code_is_pointed_out_but_kept(code):
    table = table_of([code, *AGES])
    assert table.column("x").numbers()[0] == float(code)
    (note,) = table.notes
    assert (
        column_of([f"{code}.0", *AGES], **note.remedies[0].change).missing.tolist() == [True] + [False] * 30
    )


def test_999_among_its_like_is_not_pointed_out():
    assert not table_of(["400", "999", "850", "120"]).notes


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["None", "mild", "", "?", "NA"], ["None", "mild", None, None, None]),
        (["EU", "NA", "APAC"], ["EU", "NA", "APAC"]),
        (["EU", "NA", "EU", "eu"], ["EU", "NA", "EU", "EU"]),
        (["YES", "NA", "NO"], ["YES", None, "NO"]),
        (["M", "NA", "F"], ["M", None, "F"]),
        (["Na", "Cl"], ["Na", "Cl"]),
        (["west", " west\u00a0", "West", "ｗｅｓｔ", "west.", "east"], [*["west"] * 5, "east"]),
        (["Köln", "Ko\u0308ln", "l'Aia", "l’Aia"], ["Köln", "Köln", "l'Aia", "l'Aia"]),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"]),
        (["m", "M", "M", "f"], ["M", "M", "M", "f"]),
        (["A+", "A-", "A"], ["A+", "A-", "A"]),
        (["9007199254740992", "9007199254740993"], ["9007199254740992", "9007199254740993"]),
        (["007", "10", "7.0"], ["007", "10", "007"]),
    ],
)
def test_levels(cells, levels):
    assert levels_of(column_of(cells)) == levels


def test_levels_sort_by_code_point_and_numbers_by_value():
    assert column_of(["b", "a", "Z"]).categories()[0] == ("Z", "a", "b")
    assert column_of(["10", "9", "-1"]).categories()[0] == ("-1", "9", "10")


def test_the_na_that_r_leaves_unquoted_is_missing_even_among_codes():
    assert levels_of(read_table(b'"x","y"\n"EU",1\nNA,0\n"US",0\n').column("x")) == ["EU", None, "US"]


@pytest.mark.parametrize("cells", [["west", "West", "west", "east"], ["low", "n/a", "high"]])
def test_a_merge_or_a_doubtful_gap_is_noted_and_can_be_undone(cells):
    (note,) = table_of(cells).notes
    assert levels_of(column_of(cells, **note.remedies[0].change)) == cells


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["0", "1", "2", "3+"] * 3, "category"),
        ([*AGES[:27], "a", "b", "c"], "number"),
        ([*AGES[:26], "a", "b", "c", "d"], "text"),
        ([f"person {age}" for age in AGES], "text"),
        ([f"ward {number % 51}" for number in range(204)], "text"),
        (["2024-01-31", "2024-02-01T10:00:00Z"], "date"),
        (["31.01.2024", "1/2/24", "3 Mar 2024"], "date"),
        (["1", "2-", "2", "2+"] * 2, "category"),
        (["18-25", "26-35"] * 2, "category"),
        (["", "NA"], "empty"),
    ],
)
def test_kinds(cells, kind):
    assert column_of(cells).kind == kind


def test_a_kind_can_be_overridden_under_any_spelling_of_the_name():
    assert column_of(["1", "2"], kinds={" X ": "category"}).kind == "category"
    assert levels_of(column_of(["1.1", "1.10"], kinds={"x": "text"})) == ["1.1", "1.10"]
    column = column_of(["1", "none", "none", "1"], kinds={"x": "number"}, missing={"x": ["None"]})
    np.testing.assert_array_equal(column.numbers(), [1, NAN, NAN, 1])


def test_cells_come_back_as_written():
    assert [row[1] for row in table_of([" $1,200.50", "NA", "007"]).cells()] == [" $1,200.50", "NA", "007"]


@pytest.mark.parametrize("values", [[1.125, 1.25], [1.125, 1.25, "NA"], np.array([1.125, 1.25, np.inf])])
def test_true_numbers_ignore_the_decimal_mark_that_a_model_stored(values):
    stored = column_of(["0,5", "1,5"]).format
    assert Table.from_columns({"x": values}).column("x").numbers_as(stored).values[:2].tolist() == [
        1.125,
        1.25,
    ]


def test_a_data_frame_is_read_like_a_file():
    frame = pd.DataFrame(
        {
            "x": [1.5, np.nan, 3],
            "count": pd.array([1, None, 3], "Int64"),
            "site": ["west ", None, "west"],
            "rank": pd.Categorical([2, 1, 2]),
            "flag": [True, False, True],
            "day": pd.to_datetime(["2024-01-01", None, "2024-03-01"]),
            7: ["$1,200.50", "NA", "$3"],
        },
        index=[9, 4, 2],
    )
    table = Table.from_columns(frame)
    assert [(each.name, each.kind, each.missing) for each in table.receipt.columns] == [
        ("x", "number", 1),
        ("count", "number", 1),
        ("site", "category", 1),
        ("rank", "category", 0),
        ("flag", "category", 0),
        ("day", "date", 1),
        ("7", "number", 1),
    ]
    np.testing.assert_array_equal(table.column("7").numbers(), [1200.5, NAN, 3])
    assert levels_of(table.column("rank")) == ["2", "1", "2"]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({}, "no columns"),
        ({"x": []}, "no rows"),
        ({"x": [1, 2], "y": [1]}, '"y" has 1 value'),
        ({"x": [[1], [2]]}, "flat list"),
        ({"x": [1, np.inf]}, 'Row 2, column "x": "inf" is not a finite number'),
    ],
)
def test_columns_in_memory_are_checked(columns, message):
    with pytest.raises(InputError, match=message):
        Table.from_columns(columns).column("x").numbers()


@pytest.mark.parametrize(
    "codes",
    [["888", "999"], ["998", "999"], ["-99", "-98"], ["99.9"], ["-9", "-9"], ["-1", "-1"], ["77", "77"]],
)
def test_codes_do_not_hide_each_other(codes):
    (note,) = table_of([*codes, *AGES]).notes
    assert note.remedies[0].change == {"missing": {"x": list(dict.fromkeys(codes))}}
    assert "(20 to 49)" in note.text


@pytest.mark.parametrize(
    "cells", [["88", *AGES], ["-1", "-1", "0", *AGES], ["-1", "1", "2"] * 5, list(map(str, range(100))) * 2]
)
def test_an_ordinary_value_is_not_called_a_code(cells):
    assert not table_of(cells).notes


@pytest.mark.parametrize(
    ("cells", "count"),
    [
        ("Y Yes N no", 2),
        ("M male F Female unknown", 3),
        ("TRUE 1 FALSE 0", 2),
        ("M Male S L", 4),
        ("0 1 T F", 4),
    ],
)
def test_short_forms_are_one_level_where_that_is_plain(cells, count):
    column = column_of(cells.split() * 4)
    assert len(column.categories()[0]) == count
    assert bool(column.notes) == (count < 4)


def test_short_forms_are_understood_in_new_rows():
    stored = column_of(["Y", "N"] * 3).format
    assert column_of(["yes", "No", "Y"]).categories_as(["N", "Y"], stored).values.tolist() == [1, 0, 1]


def test_statas_missing_values_are_missing_among_numbers_only():
    assert column_of([".a", ".z", *AGES]).missing.tolist() == [True] * 2 + [False] * 30
    assert column_of([".c", ".h"] * 4).categories()[0] == (".c", ".h")


def test_a_bound_comes_with_a_warning():
    assert "can bias the fit" in str(column_of(["<21", *AGES]).refusal())
    assert "can bias the fit" in column_of(["<21"] * 9 + AGES).notes[0].text


def test_no_remedy_makes_a_whole_column_missing():
    (remedy,) = column_of(["no", "yes"] * 4, kinds={"x": "number"}).refusal().remedies
    assert remedy.change == {"kinds": {"x": "category"}}


def test_a_categorical_keeps_its_order():
    grades = pd.Categorical(["high", "low", "mid", "low"], ["low", "mid", "unused", "high"])
    levels, codes = Table.from_columns(pd.DataFrame({"x": grades})).column("x").categories()
    assert (levels, codes.tolist()) == (("low", "mid", "high"), [2, 0, 1, 0])
