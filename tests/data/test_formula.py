import numpy as np
import pytest

from logreg.data.formula import Formula, Predictor, parse, spell
from logreg.messages import InputError

NAMES = ["a", "b", "x^2", "time: start"]


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("a", ("a",)),
        ("a^3", ("a", "a", "a")),
        ("a^2:b", ("a", "a", "b")),
        ("x^2", ("x^2",)),
        ("time: start:a", ("time: start", "a")),
        ("a:unknown", ("a", "unknown")),
    ],
)
def test_a_term_is_split_into_columns_even_when_their_names_hold_its_signs(text, effect):
    assert parse(text, NAMES) == effect
    assert spell(effect) == text


def test_terms_are_treatment_coded_and_ordered_as_in_r():
    predictors = (Predictor("x"), Predictor("g", ("a", "b", "c"), "b"), Predictor("h", ("p", "q", "r"), "p"))
    formula = Formula(predictors, (("g",), ("x", "x"), ("g", "h")))
    rows = formula.encode({"x": np.array([3.0, -2]), "g": np.array([2, 1]), "h": np.array([1, 1])}, 2).T
    assert [term.name for term in formula.terms] == [
        *["Intercept", "g = a", "g = c", "x^2"],
        *["g:h = a:q", "g:h = c:q", "g:h = a:r", "g:h = c:r"],
    ]
    assert rows.tolist() == [[1, 0, 1, 9, 0, 1, 0, 0], [1, 0, 0, 4, 0, 0, 0, 0]]


def test_too_many_terms_are_refused_with_the_culprit():
    levels = tuple(map(str, range(100)))
    with pytest.raises(InputError, match=r'limit is 2,000\. "g:h" alone gives 9,801'):
        Formula((Predictor("g", levels, "0"), Predictor("h", levels, "0")), (("g", "h"),))
