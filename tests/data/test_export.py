import csv
import io

import numpy as np
import pytest

from logreg.data.export import csv_text, file_bytes


def read_back(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+cmd|' /C calc'!A0", "-2+3", "@SUM(A1)", "\t1", "\r1", "-A1"])
def test_text_that_begins_like_a_formula_is_prefixed_in_cells_and_names(text):
    assert read_back(csv_text([text], [[text]])) == [[f"'{text}"], [f"'{text}"]]


@pytest.mark.parametrize(
    "text", ["-2.5", "+3", "-1e-3", "-1.234,5", "-.5", "-12%", "-$40", "00123", 'a,"b"\nc', "a;b", "1;-2.5"]
)
def test_numbers_and_plain_text_are_left_alone(text):
    assert read_back(csv_text(["x"], [[text]]))[1] == [text]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("text", ["q;=1+1;", "q\t@A1", "q\n-A1", 'q;"=1"', "\t=1", "\r=1", "=1;+A1"])
def test_no_cell_is_a_formula_whatever_separator_a_spreadsheet_expects(text, separator):
    written = io.StringIO(csv_text(["a", text], [["x"], [text]]), newline="")
    cells = [cell for row in csv.reader(written, delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_numbers_keep_every_digit_and_gaps_are_empty():
    text = csv_text(["a", "b"], [np.array([-1 / 3, np.nan]), [None, 2]])
    assert read_back(text)[1:] == [[repr(-1 / 3), ""], ["", "2"]]


def test_a_download_is_marked_as_utf8():
    assert file_bytes([csv_text(["Zürich"], [[1]])]).tobytes() == b"\xef\xbb\xbfZ\xc3\xbcrich\r\n1\r\n"
