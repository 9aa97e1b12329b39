"""The outcome, its positive value and the default predictors."""

import pytest

from logreg import InputError
from logreg.data.selection import select
from logreg.data.table import Table

ROWS = range(120)
DOSES = [row * 7 % 13 / 4 for row in ROWS]


def table_of(outcome=("no", "yes"), **columns):
    return Table.from_columns({**columns, "dose": DOSES, "y": [outcome[row % len(outcome)] for row in ROWS]})


@pytest.mark.parametrize(
    ("negative", "positive"),
    [("0", "1"), ("1", "2"), ("-1", "1"), ("9", "10"), ("FALSE", "TRUE"), ("control", "case"), ("nein", "ja"),
     ("survived", "died"), ("not hired", "hired"), ("cat", "dog")],
)  # fmt: skip
def test_the_positive_value(negative, positive):
    selection = select(table_of([positive, negative]), " Y ")
    assert (selection.positive, selection.negative) == (positive, negative)
    assert selection.successes[:2].tolist() == [1, 0]


def test_one_value_can_be_set_against_the_rest():
    assert select(table_of(["a", "b", "c"]), "y", positive="B").successes[:3].tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("PassengerId", [row // 2 for row in ROWS], "an identifier"),
        ("custid", [row * 3 for row in ROWS], "an identifier"),
        ("", list(ROWS), "an identifier"),
        ("zip code", [2100 + row % 9 for row in ROWS], "an identifier"),
        ("name", [f"person {row}" for row in ROWS], "text that is mostly distinct"),
        ("ward", [f"ward {row % 55}" for row in ROWS], "text with over 50 levels"),
        ("visit", [f"2024-01-{row % 28 + 1:02}" for row in ROWS], "dates or times"),
        ("visit", [20240101 + row % 28 for row in ROWS], "dates or times"),
        ("visit date", [45300 + row for row in ROWS], "dates or times"),
        ("country", ["UK"] * 120, "constant"),
        ("weight", [None if row % 3 else row for row in ROWS], "mostly missing"),
        ("age", [row if row % 5 else "unknown" for row in ROWS], "a mix of numbers and words"),
        ("paid", [row * 3 for row in ROWS], None),
        ("income", [45300 + row for row in ROWS], None),
        ("has id", [row // 60 for row in ROWS], None),
    ],
)
def test_columns_left_out_of_the_default_predictors(name, values, reason):
    table = table_of(**{name: values})
    selection = select(table, "y")
    assert selection.left_out.get(table.names[0]) == reason
    assert len(selection.features) == (1 if reason else 2)


def test_the_only_predictor_is_not_taken_for_an_identifier():
    assert select(Table.from_columns({"": [1, 2, 3, 4], "y": [0, 1, 0, 1]})).features == ("column_1",)


def test_the_outcome_is_guessed_by_its_name_or_else_at_an_end_past_any_identifier():
    columns = {"id": [1, 2, 3, 4], "low": [0, 1, 0, 1], "smokes": [0, 0, 1, 1], "age": [30, 41, 25, 52]}
    assert select(Table.from_columns(columns)).target == "low"
    assert select(Table.from_columns({**columns, "died": [1, 0, 0, 1], "x": [1, 2, 3, 5]})).target == "died"


def test_small_codes_are_suggested_as_categories():
    table = table_of(rank=[row % 4 + 1 for row in ROWS])
    (note,) = select(table).notes
    assert select(table, **note.remedies[0].change).categorical == ("rank",)


def test_only_columns_in_use_drop_rows_or_are_refused():
    table = table_of(age=[None, None, *range(118)], weight=["heavy", *range(119)])
    selection = select(table, "y", features=["age"])
    assert (selection.dropped, selection.rows[0], len(selection.rows)) == ({"age": 2}, 2, 118)
    assert len(select(table, "y", features=["dose"]).rows) == 120


def test_numbers_with_many_words_do_not_become_categories_unasked():
    table = table_of(age=[row if row % 5 else "unknown" for row in ROWS])
    with pytest.raises(InputError, match='"unknown" in row 1') as refusal:
        select(table, "y", features=["age"])
    assert select(table, "y", features=["age"], **refusal.value.remedies[-1].change).categorical == ("age",)


@pytest.mark.parametrize(
    ("table", "choice", "message"),
    [
        (table_of(["yes"]), {}, '"y" is "yes" in every row'),
        (table_of(["a", "b", "c"]), {}, "Choose the positive value"),
        (table_of([*["no", "yes"] * 59, "no", "yse"]), {}, 'Row 120 has "yse"'),
        (table_of(), {"positive": "maybe"}, 'no value "maybe"'),
        (table_of(), {"features": ["dsoe"]}, 'Did you mean "dose"'),
        (table_of(), {"features": ["y"]}, "cannot be a predictor"),
        (table_of(Age=DOSES, AGE=DOSES), {"features": ["age"]}, '"Age" or "AGE"'),
        (table_of(age=[None, 1] * 60), {"features": ["age"]}, '"age" is missing in 60 rows'),
        (table_of([0, 5], n=[4] * 120), {"trials": "n"}, 'Row 2: "y" is 5, which is more'),
        (table_of([0, 0.5], n=[4] * 120), {"trials": "n"}, "0.5 is not a count"),
    ],
)
def test_refusals(table, choice, message):
    with pytest.raises(InputError, match=message):
        select(table, "y", **choice)


@pytest.mark.parametrize("form", ["{}. {}", "{} - {}", "({}) {}", "{}={}"])
def test_a_number_in_front_of_the_outcome_is_ignored(form):
    assert select(table_of([form.format(1, "Yes"), form.format(2, "No")]), "y").positive.endswith("Yes")


@pytest.mark.parametrize(
    ("table", "change"),
    [
        (table_of(["Yes", "No", "unknown"]), {"missing": {"y": ["unknown"]}}),
        (Table.from_columns({"dose": [10, 20, 40], "n": [20, 20, 20], "y": [1, 4, 9]}), {"trials": "n"}),
        (table_of([1, 2, 3], age=[20 + row % 50 for row in ROWS]), {"positive": "1"}),
    ],
)
def test_the_likeliest_remedy_for_many_outcomes_comes_first(table, change):
    with pytest.raises(InputError) as refusal:
        select(table, "y")
    assert refusal.value.remedies[0].change == change


def test_zero_padded_distinct_numbers_are_an_identifier():
    table = table_of(mrn=[f"{row * 9001:07}" for row in ROWS], pay=[str(row * 9001) for row in ROWS])
    assert select(table, "y").left_out == {"mrn": "an identifier"}


def test_a_frequency_table_is_pointed_out():
    table = Table.from_columns({"sex": list("FFMM"), "y": ["No", "Yes"] * 2, "Freq": [80, 10, 20, 15]})
    assert select(table, "y").notes[0].id == "frequency_table"
    with pytest.raises(InputError, match="reshape it"):
        select(table, "y", trials="Freq")
    assert not select(table_of(count=[row % 11 for row in ROWS]), "y").notes
