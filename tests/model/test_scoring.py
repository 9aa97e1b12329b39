import csv
import io

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import logreg
from tests.model.samples import csv_bytes, glm, patients

CASE = {"dose": 1.5, "age": 40, "site": "west", "smoker": 0}


@pytest.fixture(scope="module")
def model():
    return logreg.fit(patients(), "cured")


@pytest.fixture(scope="module")
def expected():
    return (
        glm("cured ~ dose + age + site + smoker", patients())
        .get_prediction(pd.DataFrame([CASE]))
        .summary_frame()
        .iloc[0]
    )


def written(model, file):
    return list(csv.DictReader(io.StringIO("".join(model.score(file).csv()), newline="")))


def test_one_case_has_the_probability_and_interval_of_statsmodels(model, expected):
    band = model.predict_interval(CASE)
    found = [band.probability[0], band.lower[0], band.upper[0]]
    assert found == pytest.approx(expected[["mean", "mean_ci_lower", "mean_ci_upper"]].tolist())


def test_columns_match_by_name_and_every_cell_comes_out_as_written(model, expected):
    (row,) = written(model, b"ref,SITE,smoker,age,note,dose,change\n00123, West ,0,40,=1+1,1.50,-2.5\n")
    assert float(row.pop("probability")) == pytest.approx(expected["mean"])
    assert (row["ref"], row["dose"], row["note"], row["change"]) == ("00123", "1.50", "'=1+1", "-2.5")
    assert row["predicted"] == "1"


def test_a_row_that_cannot_be_scored_has_a_reason_and_the_others_are_scored(model, expected):
    file = b"dose,age,site,smoker\n,40,west,0\n1.5,40,south,0\n1.5,old,west,0\n1.5,40,west,0\n"
    *failed, good = written(model, file)
    assert [(row["probability"], row["predicted"]) for row in failed] == [("", "")] * 3
    for row, words in zip(failed, ['"dose" is missing', "south", '"old" is not a number'], strict=True):
        assert words in row["reason"]
    assert (float(good["probability"]), good["reason"]) == (pytest.approx(expected["mean"]), "")
    assert "3 rows could not be scored" in model.score(file).notes[0].text


def test_a_missing_column_is_named(model):
    with pytest.raises(logreg.InputError, match='needs the column "age"'):
        model.predict_proba(b"dose,site,smoker\n1.5,west,0\n")


def test_a_column_already_called_probability_is_kept(model):
    (row,) = written(model, b"dose,age,site,smoker,probability\n1.5,40,west,0,mine\n")
    assert row["probability"] == "mine"
    assert len(row) == 7


def test_a_one_row_file_is_read_as_the_training_file_was():
    data = patients().assign(site=lambda data: data.site.map({"east": "01", "north": "2", "west": "3b"}))
    model = logreg.fit(logreg.read_table(csv_bytes(data, sep=";", decimal=",")), "cured")
    expected = expit(model.coefficients @ [1, 1.25, 40, 0, 0, 0])
    assert model.predict_proba(b"dose,age,site,smoker\n1.25,40,01,0\n") == pytest.approx([expected])
    assert model.predict_proba(b"dose;age;site;smoker\n1,250;40;01;0\n") == pytest.approx([expected])


def test_numbers_that_are_not_text_ignore_the_stored_decimal_mark(model):
    from_commas = logreg.fit(logreg.read_table(csv_bytes(patients(), sep=";", decimal=",")), "cured")
    for dose in (1.125, 1.25):
        case, workbook = CASE | {"dose": dose}, io.BytesIO()
        pd.DataFrame([case]).to_excel(workbook, index=False)
        assert from_commas.predict_proba(case) == pytest.approx(model.predict_proba(case))
        assert from_commas.predict_proba(workbook.getvalue()) == pytest.approx(model.predict_proba(case))


def test_a_line_that_is_no_row_is_named(model):
    (note,) = model.score(b"New patients\n\ndose,age,site,smoker\n1.5,40,west,0\n").notes
    assert "line 1" in note.text


def test_a_missing_marker_of_the_training_file_is_one_in_new_rows():
    data = patients()
    data.loc[0, "age"] = 999
    model = logreg.fit(logreg.read_table(csv_bytes(data), missing={"age": ["999"]}), "cured")
    assert model.score(CASE | {"age": 999}).reasons == {0: '"age" is missing'}


def test_the_threshold_decides_the_class(model):
    (probability,) = model.predict_proba(CASE)
    assert [model.predict(CASE, at)[0] for at in (probability, np.nextafter(probability, 1))] == [1, 0]


def test_a_long_file_comes_out_whole_and_in_order(model):
    data = patients(rows=31_000)
    data.loc[30_500, "site"] = "south"
    rows = written(model, csv_bytes(data))
    assert [float(row["dose"]) for row in rows] == data.dose.tolist()
    assert [index for index, row in enumerate(rows) if row["reason"]] == [30_500]


def test_the_curve_holds_the_other_predictors_at_their_median_or_commonest_level(model):
    data = patients()
    doses, band = model.scorer.curve("dose")
    typical = {"age": data.age.quantile(0.5, "lower"), "site": data.site.mode()[0], "smoker": 0}
    assert doses[[0, -1]].tolist() == [data.dose.min(), data.dose.max()]
    assert band.upper == pytest.approx(
        model.predict_interval([typical | {"dose": dose} for dose in doses]).upper
    )
    assert model.scorer.curve("site")[0] == ("east", "north", "west")


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (False, True), ("no", "yes")])
def test_predictions_compare_equal_to_the_outcome_that_was_given(labels):
    no, yes = labels
    model = logreg.fit({"x": [1, 2, 3, 4, 5, 6], "y": [no, no, yes, no, yes, yes]}, "y")
    assert model.predict({"x": [1, 6]}).tolist() == [no, yes]
    first, gap = model.predict({"x": [6, None]})
    assert first == yes
    assert gap == "" if yes == "yes" else np.isnan(gap)


@pytest.mark.parametrize("term", ["x*z", "log(x)", "y ~ x + z"])
def test_an_r_formula_is_answered_with_what_to_write(term):
    with pytest.raises(logreg.InputError, match="interaction as a:b"):
        logreg.fit({"x": [1, 2, 3, 4], "z": [2, 1, 2, 5], "y": [0, 1, 0, 1]}, "y", terms=[term])


@pytest.mark.parametrize(
    ("shares", "words"),
    [
        ([0.15, 0.6, None], "from 0.15 to 0.6"),  # 15% saved again as a fraction
        ([110, 120, 50], "from 50 to 120"),
        ([20, 30, 999], "from 20 to 999"),
        ([-150], "is -150"),
        ([20, 30, 101], None),
        ([0], None),
        ([None], None),
    ],
)
def test_new_numbers_that_may_be_in_another_unit_are_pointed_out(shares, words):
    model = logreg.fit(b"share,won\n0%,0\n20%,1\n40%,0\n60%,1\n80%,0\n100%,1\n", "won")
    texts = [note.text for note in model.score({"share": shares}).notes if note.id == "unfamiliar"]
    assert [words in text and "0 to 100" in text for text in texts] == ([True] if words else [])
