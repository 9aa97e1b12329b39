import json

import pytest

import logreg
from logreg import results, wire
from logreg.model import storage
from logreg.session import Session
from tests.model.samples import csv_bytes, partly_separated

DATA = partly_separated()


@pytest.fixture
def ask():
    session = Session()
    session.hold(csv_bytes(DATA))

    def call(action, settings=(), data=None, **arguments):
        named = {"action": action, "settings": {"file": 1, "target": "cured", **dict(settings)}, **arguments}
        reply = json.loads(wire.answer(session, "results", json.dumps(named), lambda *_: None, data)[0])
        return reply.get("value", reply)

    return call


def test_the_table_comes_before_its_profiles_and_they_fill_in_a_slice_at_a_time(ask, monkeypatch):
    monkeypatch.setattr(results, "SLICE_SECONDS", 0)
    profile = {"intervals": "profile"}
    first = ask("table", profile)
    assert first["profiling"]
    assert {term["lower"] for term in first["report"]["terms"]} == {None}
    parts = [ask("profiles", profile) for _ in first["report"]["terms"]]
    assert [term["name"] for term in parts[0]["terms"] if term["interval"]] == ["site = south"]
    assert [part["pending"] for part in parts] == [True] * 6 + [False]
    expected = wire.plain(logreg.fit(DATA, "cured", intervals="profile").report.terms)
    assert parts[-1]["terms"] == ask("table", profile)["report"]["terms"]
    assert [{key: term[key] for key in expected[0]} for term in parts[-1]["terms"]] == expected


def test_cross_validation_answers_nothing_until_every_fold_is_done(ask, monkeypatch):
    monkeypatch.setattr(results, "SLICE_SECONDS", 0)
    *early, last = (ask("validation", {"folds": 3}) for _ in range(3))
    assert early == [None, None]
    assert last["auc"] == logreg.fit(DATA, "cured").cross_validate(3).auc


def test_a_change_of_the_model_is_never_answered_from_the_last_fit(ask):
    for settings in (
        {},
        {"l2": 3},
        {"l2": 3, "standardise": False},
        {"features": ["age"]},
        {"positive": "0"},
    ):
        model = logreg.fit(DATA, "cured", **settings)
        assert ask("table", settings)["report"]["log_likelihood"] == model.report.log_likelihood
        assert ask("predictors", settings)[0]["name"] == model.names[1]


def test_a_model_saved_before_its_profiles_were_shown_is_the_one_python_saves(ask):
    model = logreg.fit(csv_bytes(DATA), "cured", threshold=0.2)
    assert ask("model_file", {"threshold": 0.2}) == storage.dumps(model.scorer, model.report)


def test_a_saved_model_answers_for_itself_whatever_the_open_data(ask):
    saved, refused = ask("model_file"), {"target": "site"}
    assert "refusal" in ask("table", refused)
    case = {"dose": 99, "age": 30, "site": "north", "smoker": 1}
    found = ask("what_if", refused, saved=saved, case=case | {"site": 1})
    assert found["lower"] == pytest.approx(logreg.fit(DATA, "cured").predict_interval(case).lower[0])
    assert [each["name"] for each in found["beyond"]] == ["dose"]
    assert (
        ask("score", refused, saved=saved, data=b"dose,age,site,smoker\n1,30,east,0\n,,east,0\n")["scored"]
        == 1
    )


@pytest.mark.parametrize(
    "stale",
    [
        {"per": {"age": "ten"}},
        {"reference": {"site": "lost"}},
        {"reference": {"renamed": "a"}},
        {"categorical": ["renamed"]},
    ],
)
def test_a_setting_that_has_lost_its_control_is_refused_with_a_remedy_that_clears_it(ask, stale):
    (remedy,) = ask("table", stale)["refusal"]["remedies"]
    ((name, value),) = stale.items()
    assert remedy["change"] == {name: dict.fromkeys(value) if isinstance(value, dict) else []}


def test_what_is_left_over_from_columns_that_are_not_used_changes_nothing(ask):
    chosen = {"features": ["dose"]}
    left = {"per": {"renamed": "10", "age": "5"}, "reference": {"site": "lost"}, "categorical": ["smoker"]}
    assert ask("table", chosen | left) == ask("table", chosen)
