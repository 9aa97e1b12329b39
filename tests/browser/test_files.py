"""Getting a table in, choosing its columns, and losing nothing when that fails."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.driving import cells, choose, last_weights, press, settle, type_in, unfold, upload

ROWS = [
    (1.5, "a", "no"),
    (2.5, "b", "yes"),
    (3.5, "a", "no"),
    (4.5, "b", "no"),
    (5.5, "a", "yes"),
    (6, "b", "yes"),
]


def table(rows=ROWS, between=","):
    return "".join(between.join(map(str, row)) + "\n" for row in [("dose", "site", "cured"), *rows])


def terms(page):
    return [row[0] for row in cells(page, "Weights")]


def test_a_file_gives_the_same_weights_however_it_arrives(visit):
    page = visit()
    upload(page, "plain.csv", table())
    expected = last_weights(page)
    assert terms(page) == ["Bias", "dose", "site = b"]

    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("dose", "site", "cured"), *ROWS]:
        book.active.append(row)
    book.save(saved)
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "dropped.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    paste = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    for name, arrive in {
        "book.xlsx": lambda: upload(page, "book.xlsx", saved.getvalue()),
        "dropped.csv": lambda: page.evaluate(drop, table(between=";").replace(".", ",")),
        "Pasted table 1": lambda: page.evaluate(paste, table(between="\t")),
    }.items():
        arrive()
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        settle(page)
        assert last_weights(page) == expected


def test_the_outcome_its_positive_value_and_the_predictors_are_chosen(visit):
    page = visit()
    upload(page, "trial.csv", table())
    weights = last_weights(page)
    choose(page, "Positive value", "no")
    assert last_weights(page) == pytest.approx([-weight for weight in weights])
    unfold(page, "Categories and references")
    choose(page, "Reference for site", "b")
    assert terms(page) == ["Bias", "dose", "site = a"]
    unfold(page, "Curves and grouped rows")
    type_in(page, "Squares and interactions", "dose^2")
    assert terms(page) == ["Bias", "dose", "site = a", "dose^2"]
    page.get_by_role("checkbox", name="dose", exact=True).click()
    settle(page)
    assert terms(page) == ["Bias", "site = a"]
    expect(page.get_by_role("combobox", name="Positive value")).to_have_value("no")
    choose(page, "Outcome", "site")
    assert terms(page) == ["Bias", "dose", "cured = yes"]
    assert press(page, "None") == "ready"
    assert terms(page) == ["Bias"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (table() + "7,a,yes,extra\n8,b,no\n", "Line 8"),
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not opened"),
    ],
)
def test_a_refused_file_leaves_the_previous_data_and_settings(visit, content, cause):
    page = visit()
    upload(page, "good.csv", table())
    type_in(page, "Learning rate", 0.01)
    before = last_weights(page)
    assert upload(page, "bad.csv", content) == "error"
    expect(page.get_by_role("alert")).to_contain_text(cause)
    assert last_weights(page) == before
    assert press(page, "Dismiss") == "ready"


def test_a_file_past_the_limit_is_refused_unread(visit, tmp_path):
    with open(tmp_path / "huge.csv", "wb") as huge:
        huge.truncate(256 * 2**20 + 1)
    page = visit()
    page.get_by_label("Open your own table").set_input_files(tmp_path / "huge.csv")
    expect(page.get_by_role("alert")).to_contain_text("limit of 256 MB")


def test_a_stray_word_is_named_and_can_be_treated_as_missing(visit):
    page = visit()
    rows = [(index / 4, site, cured) for index, (_, site, cured) in enumerate(ROWS * 3)]
    assert upload(page, "stray.csv", table([*rows, ("about 5", "a", "yes")])) == "error"
    expect(page.get_by_role("alert")).to_contain_text('Line 20, column "dose": "about 5"')
    page.get_by_role("alert").get_by_role("button").first.click()
    assert settle(page) == "ready"
    expect(page.get_by_text("drops 1 row for missing values in dose (1)")).to_be_visible()


def test_the_receipt_says_how_a_file_was_read_and_that_can_be_overridden(visit):
    page = visit()
    rows = [(dose, "Łódź" if site == "a" else site, cured) for dose, site, cured in ROWS]
    upload(page, "polish.csv", ("Trial export\n" + table(rows, ";").replace(".", ",")).encode("cp1250"))
    expect(page.locator(".preview")).to_contain_text(
        "semicolon between cells · decimal comma · header on line 2"
    )
    unfold(page, "Check or change how it was read")
    choose(page, "Encoding", "Central European")
    assert terms(page)[2] == "site = Łódź"
    type_in(page, "Missing markers of dose", "6")
    assert cells(page, "Columns")[0][2:4] == ["1.5 to 5.5", "1"]
    choose(page, "Kind of dose", "category")
    assert terms(page)[1] == "dose = 2.5"


def test_a_corrected_file_keeps_its_choices_and_another_of_that_name_does_not(visit):
    page = visit()
    upload(page, "data.csv", table())
    choose(page, "Positive value", "no")
    upload(page, "data.csv", table(ROWS * 2))
    expect(page.get_by_role("combobox", name="Positive value")).to_have_value("no")
    assert upload(page, "data.csv", "x,y\n1,0\n2,1\n3,0\n4,1\n") == "ready"
    page.get_by_role("combobox", name="Data set").select_option(index=0)
    settle(page)
    expect(page.locator(".preview")).to_contain_text("12 rows")
    expect(page.get_by_role("combobox", name="Positive value")).to_have_value("no")


def test_an_example_opens_with_its_own_predictors_again(visit):
    page = visit("example=overlap&show=columns")
    page.get_by_role("checkbox", name="hours slept").click()
    choose(page, "Data set", "Two blobs")
    choose(page, "Data set", "Exam results (overlap)")
    unfold(page, "Outcome and predictors")
    expect(page.get_by_role("checkbox", name="hours slept")).to_be_checked()
