"""Rows that are read to be scored: each comes out, and is read as the model's own were."""

import numpy as np
import pytest

import logreg
from logreg.cli import main
from logreg.results import Results
from logreg.workspace import Workspace

TRAINING = b"age,bmi,g,y\n" + b"".join(
    b"%d,%d,%s,%d\n" % (20 + row, 20 + row % 7, [b"Poor", b"Average", b"Good"][row % 3], row % 5 < 2)
    for row in range(60)
)
NEW = b"age,bmi,g\nunknown,unknown,Good\n30,22,Poor\n,,\n50,28,Good\n40,25,Average\n"


@pytest.fixture(scope="module")
def model():
    return logreg.fit(TRAINING, "y")


def test_python_scores_every_row(model):
    assert np.isnan(model.predict_proba(NEW)).tolist() == [True, False, True, False, False]


def test_an_empty_line_of_a_single_column_is_a_row():
    scored = logreg.fit(TRAINING, "y", features="age").score(b"age\n30\n\n40\n\n")
    assert (scored.table.rows, scored.reasons) == (3, {1: '"age" is missing'})


def test_the_page_scores_every_row():
    results, settings = Results(Workspace(TRAINING + b",,,\n30,22,Poor,1\n")), {"file": 1, "target": "y"}
    assert (results.score(settings, NEW)["rows"], results.score(settings)["rows"]) == (5, 62)


def test_the_command_scores_every_row_and_names_those_that_a_fit_skips(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_bytes(TRAINING + b"Total,,,\n")
    (tmp_path / "new.csv").write_bytes(NEW)
    main(["fit", "old.csv", "--target=y", "--quick", "--save=model.json"])
    assert "line 62 (a totals row).\n  Keep every row: --all-rows\n" in capsys.readouterr().err
    main(["predict", "model.json", "new.csv"])
    assert len(capsys.readouterr().out.splitlines()) == 6


@pytest.mark.parametrize("trained", [(False, True), (0, 1)])
@pytest.mark.parametrize("given", [(False, True), (0, 1), (0.0, 1.0), ("0.0", "1.0"), ("FALSE", "TRUE")])
def test_true_is_one(trained, given):
    model = logreg.fit({"b": [trained[0]] * 4 + [trained[1]] * 4, "y": [0, 0, 0, 1, 0, 1, 1, 1]}, "y")
    assert model.predict_proba({"b": list(given)}) == pytest.approx([0.25, 0.75])


def test_mixed_units_are_pointed_out(model):
    assert [note.id for note in model.score(b"age,bmi,g\n30,0.22,Poor\n30,22%,Poor\n").notes] == [
        "mixed_units",
        "unfamiliar",
    ]
