import csv
import io
import json
import shlex
from pathlib import Path

import pytest

from logreg.cli import main
from tests.model.samples import csv_bytes, glm, partly_separated, patients

FIT = ["fit", "data.csv", "--target=cured"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_bytes(csv_bytes(patients()))
    return lambda *words: (main(words), *capsys.readouterr())


def test_json_has_the_fit_its_tests_and_its_cross_validation(run):
    status, out, _ = run(*FIT, "--features=site,dose", "--folds=3", "--json")
    found, reference = json.loads(out), glm("cured ~ site + dose", patients())
    assert (status, found["method"], found["separation"], found["positive"]) == (0, "mle", "none", "1")
    assert [(term["column"], term["level"]) for term in found["terms"][:2]] == [
        (None, None),
        ("site", "north"),
    ]
    assert [term["lower"] for term in found["terms"]] == pytest.approx(reference.conf_int()[0].tolist())
    assert found["aic"] == pytest.approx(reference.aic)
    assert [test["predictor"] for test in found["tests"]] == ["site", "dose"]
    assert found["cross_validation"]["folds"] == 3


def test_the_report_goes_to_standard_output_and_the_notes_to_standard_error(run):
    Path("data.csv").write_bytes(csv_bytes(partly_separated()))
    _, out, err = run(*FIT, "--unadjusted")
    for words in (
        "Firth's",
        "site = south †",
        "Nagelkerke's",
        "VIF",
        "Each predictor alone",
        "5-fold cross-validated",
    ):
        assert words in out
    assert "Note: Partial separation" in err
    assert "Note:" not in out


def test_the_coefficient_table_is_saved_with_its_reference_levels(run):
    run(*FIT, "--features=site", "--table=table.csv")
    rows = list(csv.DictReader(io.StringIO(Path("table.csv").read_text("utf-8-sig"))))
    assert [row["term"] for row in rows] == ["Intercept", "site = east", "site = north", "site = west"]
    assert float(rows[3]["coef"]) == pytest.approx(glm("cured ~ site", patients()).params.iloc[2])


@pytest.mark.parametrize(
    ("options", "label", "columns"),
    [
        (["--features=dose,stay", "--terms=dose:stay"], 'Remove "stay"', [None, "dose"]),
        (["--features=site", "--reference=site=south"], 'Compare "site" with "east"', [None, "site", "site"]),
        (["--features=dose", "--categorical=gone"], 'Go on without "gone"', [None, "dose"]),
    ],
)
def test_a_remedy_works_when_it_is_added_to_the_command(run, options, label, columns):
    Path("data.csv").write_bytes(csv_bytes(patients().assign(stay=lambda data: data.age + 100 * data.cured)))
    remedy = run(*FIT, *options)[2].partition(f"{label}: ")[2].splitlines()[0]
    out = run(*FIT, *options, *shlex.split(remedy), "--json")[1]
    assert [term["column"] for term in json.loads(out)["terms"]] == columns


def test_a_list_that_is_replaced_and_folds_that_are_cut_are_mentioned(run):
    Path("data.csv").write_bytes(csv_bytes(patients().assign(cured=[1, *[0] * 19] * 20)))
    _, out, err = run(*FIT, "--features=age", "--features=dose", "--folds=100")
    assert "Only the last --features counts" in err
    assert "20-fold" in out
    assert "used 20 folds" in err


def test_a_saved_model_scores_a_file_and_names_what_it_could_not(run):
    run(*FIT, "--features=site", "--save=model.json")
    Path("new.csv").write_text("ref,site\n007,west\n008,south\n")
    status, out, err = run("predict", "model.json", "new.csv")
    seen, unseen = csv.DictReader(io.StringIO(out))
    assert (status, seen["ref"], unseen["probability"]) == (0, "007", "")
    assert float(seen["probability"]) == pytest.approx(patients().query("site == 'west'").cured.mean())
    assert "south" in err
    run("predict", "model.json", "new.csv", "--output=scored.csv")
    assert Path("scored.csv").read_bytes() == out.encode("utf-8-sig")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["fit", "data.csv"], 'Name the outcome, such as "cured"'),
        (["fit", "data.csv", "--target=site"], "--positive"),
        ([*FIT, "--l2=-1"], "L2 penalty must be"),
        ([*FIT, "--folds=1"], "Folds must be"),
        ([*FIT, "--save=data.csv"], "would be lost"),
        ([*FIT, "--save=nowhere/model.json"], "nowhere/model.json"),
        (["predict", "data.csv", "data.csv"], "not a saved model"),
        (["predict", "absent.json", "data.csv"], "absent.json"),
    ],
)
def test_refused_input_exits_2_with_a_message_and_leaves_the_data(run, words, message):
    status, out, err = run(*words)
    assert (status, out) == (2, "")
    assert message in err
    assert Path("data.csv").read_bytes() == csv_bytes(patients())
