import pytest

from logreg.data.design import build_design
from logreg.data.table import Table
from logreg.messages import InputError

TABLE = Table.from_columns(
    {
        "a": [1.5, 2.5, None, 4.5, 5.5, 6.5] * 3,
        "b": [3, 10, 4, 10, 5, 9] * 3,
        "g": ["p", "q", "lost", "q", "r", "p"] * 3,
        "y": [0, 1, 0, 1, 1, 0] * 3,
    }
)


def names(**choices):
    return [term.name for term in build_design(TABLE, **choices).formula.terms[1:]]


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({}, ["a", "b", "g = q", "g = r"]),
        ({"terms": ["a^2"]}, ["a", "b", "g = q", "g = r", "a^2"]),
        ({"features": ["a", "g"], "reference": {"G": "Q"}}, ["a", "g = p", "g = r"]),
        ({"features": ["a:b", "b:a", "b"]}, ["b", "a:b"]),
        ({"features": ["a:g"]}, ["a", "g = q", "g = r", "a:g = q", "a:g = r"]),
        ({"features": ["a", "b"], "degree": 2}, ["a", "b", "a^2", "a:b", "b^2"]),
        ({"features": ["b"], "categorical": ["b"]}, ["b = 4", "b = 5", "b = 9", "b = 10"]),
    ],
)
def test_the_terms_follow_the_choices_and_leave_out_levels_of_dropped_rows(choices, expected):
    assert names(**choices) == expected


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"reference": {"g": "lost"}}, 'no level "lost" in the rows used'),
        ({"terms": ["g^2"]}, "multiplies a category by itself"),
        ({"terms": ["a:height"]}, "height"),
        ({"terms": ["a:y"]}, "is the outcome"),
        ({"max_cells": 59}, "15 rows × 4 terms is past the page's limit"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused(choices, words):
    with pytest.raises(InputError, match=words):
        names(target="y", **choices)


def test_a_grouped_row_becomes_its_successes_and_its_failures():
    table = Table.from_columns({"x": [1.5, 2.5, 3.5], "won": [0, 2, 4], "played": [3, 5, 4]})
    cases = build_design(table, "won", trials="played").cases
    found = zip(cases.values["x"], cases.labels, cases.counts, strict=True)
    assert list(found) == [(1.5, 0, 3), (2.5, 1, 2), (2.5, 0, 3), (3.5, 1, 4)]


def test_a_power_that_overflows_is_refused():
    table = Table.from_columns({"x": [1e200, 2.5, 3.5], "y": [0, 1, 0]})
    with pytest.raises(InputError, match="too large"):
        build_design(table, "y", terms=["x^2"]).cases.matrix()
