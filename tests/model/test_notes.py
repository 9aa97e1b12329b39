import numpy as np
import pytest

import logreg
from tests.model.samples import partly_separated, patients


def notes(data, **settings):
    return {note.id: note for note in logreg.fit(data, "cured", **settings).report.notes}


def leaking(column):
    data = patients()
    return data.assign(later=column(data))


def with_gaps():
    data = patients().astype({"age": float})
    data.loc[:59, "age"], data.loc[50:69, "dose"] = np.nan, np.nan
    return data


def tiny_reference():
    data = patients()
    data.loc[:5, ["site", "cured"]] = [["annex", row % 2] for row in range(6)]
    return data


def rare():
    return patients(rows=4000).assign(cured=np.arange(4000) % 50 == 0)


def test_a_sound_model_has_no_notes():
    assert notes(patients()) == {}


@pytest.mark.parametrize(
    ("data", "kind", "words"),
    [
        (
            leaking(lambda data: 100 * data.cured + data.age),
            "leak",
            '"later" alone predicts "cured" perfectly',
        ),
        (leaking(lambda data: data.cured.map({0: "stay", 1: "home"})), "leak", '"later" alone'),
        (with_gaps(), "rows_dropped", "70 of 400 rows (18%) were dropped"),
        (with_gaps(), "rows_dropped", 'Removing "age" regains 50'),
        (patients(rows=60), "few_events", "for 5 terms"),
        (tiny_reference(), "tiny_reference", '"annex" of "site" has only 6 rows (3 events)'),
        (rare(), "rare_outcome", "a threshold of 0.5 finds none of the 80 events"),
    ],
)
def test_a_note_names_the_trouble_and_its_remedy_ends_it(data, kind, words):
    note = notes(data)[kind]
    assert words in note.text
    assert note.text in logreg.fit(data, "cured").summary()
    assert kind not in notes(data, **note.remedies[0].change)


def test_removing_a_predictor_removes_its_interactions_too():
    data = leaking(lambda data: 100 * data.cured + data.age)
    (remedy,) = notes(data, terms=["later:dose", "age^2"])["leak"].remedies
    assert remedy.change == {"features": ["dose", "age", "site", "smoker"], "terms": ["age^2"]}


def test_a_repeated_identifier_warns_that_rows_may_not_be_independent():
    assert (
        "400 rows share 200 values"
        in notes(patients().assign(patient_id=np.arange(400) // 2))["repeated_identifier"].text
    )
    assert notes(patients().assign(patient_id=np.arange(400))) == {}


def test_partial_separation_names_the_level():
    assert (
        'the outcome of 8 rows can be predicted perfectly from "site = south"'
        in notes(partly_separated())["separation"].text
    )


def test_complete_separation_by_two_columns_is_no_leak():
    data = patients().eval("cured = 20 * dose > age")
    found = notes(data, features=["dose", "age"])
    assert 'Complete separation: "dose" and "age" together' in found["separation"].text
    assert "leak" not in found


def test_a_note_on_the_data_that_bears_on_the_fit_is_said_once_and_saved(tmp_path):
    data = patients()
    data.loc[:3, "age"] = 999
    model = logreg.fit(data, "cured")
    model.save(tmp_path / "model.json")
    for each in (model, logreg.load(tmp_path / "model.json")):
        assert [note.id for note in each.notes].count("missing_code") == 1
