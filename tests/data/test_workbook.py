"""Workbooks."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from logreg import InputError, read_table

ROWS = [["dose", "cured"], [1.533, True], [2.761, False], [1.504, True]]


def workbook(formats=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cell, number_format in dict(formats).items():
        sheet[cell].number_format = number_format
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format", "cell"),
    [
        (0.15, "0%", "15%"),
        (0.07, "0.0%", "7%"),
        (15, '0"%"', "15"),
        (1234.5678, "#,##0.0", "1234.5678"),
        (7, "000", "007"),
        (datetime.datetime(2024, 1, 31), "dd/mm/yy", "2024-01-31"),
        ('a\tb "c"\nd', "General", 'a\tb "c"\nd'),
    ],
)
def test_cells(value, number_format, cell):
    file = workbook({"B2": number_format}, Data=[["n", "x"], [1.5, value], [2.5, value]])
    assert read_table(file).cells()[0] == ["1.5", cell]


def test_a_title_a_margin_and_a_total_are_skipped():
    rows = [["Trial"], [], *([None, *row] for row in ROWS), [None, 5.798, "Total"]]
    table = read_table(workbook(Data=rows))
    assert table.cells() == [["1.533", "TRUE"], ["2.761", "FALSE"], ["1.504", "TRUE"]]
    assert (table.receipt.sheet, table.receipt.header) == ("Data", 3)


def test_the_first_sheet_with_a_table_is_read_and_the_others_are_named():
    table = read_table(workbook(Cover=[["Trial"], ["Exported today"]], Data=ROWS, More=ROWS[:3]))
    assert (table.receipt.sheet, table.rows) == ("Data", 3)
    assert '"Cover" and "More"' in table.notes[0].text


@pytest.mark.parametrize("decimal", [None, ","])
def test_decimal_commas_in_text_cells_do_not_change_true_numbers(decimal):
    rows = [[*row, text] for row, text in zip(ROWS, ["typed", "0,5", "1,5", "2,5"], strict=True)]
    table = read_table(workbook(Data=rows), decimal=decimal)
    assert (table.column("dose").numbers()[0], table.column("typed").numbers()[0]) == (1.533, 0.5)


@pytest.mark.parametrize("cell", ["1,250", "1.250"])
def test_true_numbers_do_not_settle_the_mark_of_text_cells(cell):
    table = read_table(workbook(Data=[["x", "typed"], [0.5, cell], [1.5, cell]]))
    with pytest.raises(InputError, match=f'Row 2, column "typed": "{cell}" could be'):
        table.column("typed").numbers()


def test_true_numbers_ignore_the_decimal_mark_that_a_model_stored():
    stored = read_table(b"dose;y\n0,5;0\n1,5;1\n").column("dose").format
    assert read_table(workbook(Data=ROWS)).column("dose").numbers_as(stored).values[0] == 1.533


def test_text_cells_settle_one_another():
    table = read_table(workbook(Data=[["x", "a", "b"], [0.5, "0,5", "1.250"], [1.5, "1,5", "2.500"]]))
    assert table.column("b").numbers().tolist() == [1250, 2500]


def test_a_damaged_or_empty_workbook_is_refused():
    with pytest.raises(InputError, match="damaged workbook"):
        read_table(workbook(Data=ROWS)[:-100])
    with pytest.raises(InputError, match="empty"):
        read_table(workbook(Data=[]))


def test_a_workbook_that_unpacks_past_the_limit_is_refused_unopened():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(5_000_000))
    with pytest.raises(InputError, match="too large once unpacked"):
        read_table(file.getvalue(), max_bytes=1_000_000)


def test_another_sheet_can_be_chosen():
    file = workbook(Codebook=[["name", "meaning"], ["dose", "mg"]], Data=ROWS)
    (remedy,) = read_table(file).notes[0].remedies
    assert (
        read_table(file, **remedy.change).names == read_table(file, sheet="data").names == ("dose", "cured")
    )
    with pytest.raises(InputError, match=r'no sheet "Date"\. It has "Codebook" and "Data"'):
        read_table(file, sheet="Date")
    with pytest.raises(InputError, match="not a workbook"):
        read_table(b"x,y\n1,0\n", sheet="Data")
