import json
import math
import os
from functools import reduce
from operator import getitem
from pathlib import Path

import numpy as np
import pytest

import logreg
from logreg.model import storage
from tests.model.samples import grouped, partly_separated, patients

# Saved once and never again: every later release must open it.
VERSION_1 = Path(__file__).with_name("version-1.json")


def places(value, path=()):
    """Yield the path of every part of a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 3)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def test_a_version_1_file_opens_whole(tmp_path):
    model, saved = logreg.load(VERSION_1), json.loads(VERSION_1.read_text("utf-8"))
    intercept, dose, east, _, square = saved["model"]["coefficients"]
    score = intercept + 1.25 * dose + east + 1.25**2 * square
    assert model.predict_proba(b"site;dose\neast;1,250\n") == pytest.approx([1 / (1 + math.exp(-score))])
    assert model.names == ["Intercept", "dose", "site = east", "site = north", "dose^2"]
    assert "Logistic regression of cured = yes" in model.summary()
    assert [note.id for note in model.notes] == ["few_events"]
    model.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text("utf-8")) == saved


@pytest.mark.parametrize(
    ("data", "target", "settings"),
    [
        (patients(), "cured", {"terms": ["dose:site"], "threshold": 0.3}),
        (patients().assign(copy=lambda data: data.age), "cured", {"categorical": ["smoker"]}),
        (patients(), "cured", {"l2": 2}),
        (patients(), "cured", {"features": []}),
        (partly_separated(), "cured", {}),
        (grouped(), "died", {"trials": "tried"}),
    ],
)
def test_a_saved_model_reports_and_predicts_exactly_as_the_fit_did(tmp_path, data, target, settings):
    model = logreg.fit(data, target, **settings)
    model.save(tmp_path / "model.json")
    opened = logreg.load(tmp_path / "model.json")
    assert opened.report.terms == model.report.terms
    np.testing.assert_equal(vars(opened.predict_interval(data)), vars(model.predict_interval(data)))
    np.testing.assert_equal(opened.standard_errors, model.standard_errors)
    assert opened.predict(data).tolist() == model.predict(data).tolist()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not whole JSON"),
        (VERSION_1.read_bytes()[:900], "not whole JSON"),
        (b"\x80\x04\x95 a pickle", "not whole JSON"),
        (b"[" * 100_000, "not whole JSON"),
        (b'{"weights": [1, 2]}', "not a model saved by logreg"),
        (b'{"format": "logreg model", "version": 2}', "newer logreg, in format version 2"),
        (VERSION_1.read_bytes().replace(b'"centres"', b'"middles"'), '"model.centres" is missing or wrong'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_newer_file_gets_a_clear_message(tmp_path, content, words):
    (tmp_path / "m.json").write_bytes(content)
    with pytest.raises(logreg.InputError, match=rf"m\.json: .*{words}"):
        logreg.load(tmp_path / "m.json")


@pytest.mark.parametrize(
    "replacement", ["removed", None, "text", -1, 1e308, math.nan, True, [], [[1]], {}], ids=str
)
def test_a_file_with_any_part_changed_is_refused_or_still_works(replacement):
    refused = 0
    for *way, last in places(json.loads(VERSION_1.read_bytes())):
        saved = json.loads(VERSION_1.read_bytes())
        part = reduce(getitem, way, saved)
        part[last] = replacement
        if replacement == "removed":
            del part[last]
        try:
            model = logreg.Model(*storage.loads(json.dumps(saved)))
        except logreg.InputError:
            refused += 1
        else:
            assert "Logistic regression" in model.summary()
            assert len(model.predict_interval({"dose": 1, "site": "east"}).probability) == 1
    assert refused


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "model.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*model\.json"):
        logreg.load(VERSION_1).save(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
