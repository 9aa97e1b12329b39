"""What the Train tab is given to draw."""

import csv
import gc
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import logreg
from logreg import wire
from logreg.data.examples import EXAMPLES
from logreg.session import Session
from logreg.teach.problem import Problem
from logreg.teach.view import MOST_POINTS

FOUR = {"example": "four-points", **EXAMPLES["four-points"].settings}
EXAM = {"example": "overlap", "target": "result", "steps": 50}


def advance(settings, **arguments):
    return Session().train("advance", settings, **arguments)


def holding(text):
    session = Session()
    session.hold(text.encode())
    return session


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_every_example_descends(example):
    history = advance({"example": example.id, **example.settings}).history
    assert history.done
    assert history.losses[-1] < 0.9 * history.losses[0]


def test_a_run_in_slices_is_the_run_in_one_go():
    session = Session()
    slices = [session.train("advance", EXAM, seconds=0) for _ in range(51)]
    assert [each.verdict is None for each in slices] == [True] * 50 + [False]
    assert slices[-1].history.losses.tolist() == advance(EXAM).history.losses.tolist()


@pytest.mark.parametrize("more", [{}, {"standardise": False}, {"l2": 3}, {"loss": "sum"}])
def test_each_contour_has_its_levels_loss(more):
    settings = {**EXAM, "features": ["hours studied"], **more}
    surface = advance(settings).best.surface
    for level, outline in zip(surface.levels[:10], surface.outlines, strict=False):
        for weight, bias in outline[::10]:
            loss = advance({**settings, "start": [bias, weight], "steps": 1}, step=0).frame.loss
            assert loss == pytest.approx(level, rel=0.02)


def test_the_worked_step_is_the_step_that_is_taken():
    worked = advance({**FOUR, "show": ["numbers"]}, step=3).frame.worked
    values, residuals = np.array([row.values for row in worked.rows]), [row.residual for row in worked.rows]
    assert [row.score for row in worked.rows] == pytest.approx(values @ worked.weights)
    assert worked.gradient == pytest.approx(residuals @ values)
    assert worked.next == pytest.approx(advance(FOUR, step=4).frame.weights)


def test_the_field_holds_the_other_predictors_at_their_means():
    snapshot = advance({"example": "cancer", **EXAMPLES["cancer"].settings, "axes": ["mean_concavity"]})
    corner = {each.name: each.value for each in snapshot.scene.typical}
    assert [axis.name for axis in snapshot.scene.axes] == ["mean_concavity", "mean_radius"]
    assert corner["mean_texture"] == pytest.approx(19.29, abs=0.005)
    corner |= {axis.name: axis.low for axis in snapshot.scene.axes}
    expected = logreg.predict_proba([list(corner.values())], snapshot.frame.weights)
    assert snapshot.frame.picture.grid_probabilities[0] == pytest.approx(expected[0])


def test_points_edited_by_hand_train_as_a_table_with_those_rows_would():
    edited = advance({**FOUR, "added": [3, -3, 0], "removed": [1]})
    weights, _ = logreg.train_logreg([[1, 0.5], [2, 1.5], [-2, -1], [3, -3]], [1, 1, 0, 0], 0.01, 20)
    assert edited.frame.weights == pytest.approx(weights, abs=5e-5)


@pytest.mark.parametrize("bad", [{"added": [1, 2]}, {"added": [1, 2, 7]}, {"removed": [9]}, {"start": [1]}])
def test_edits_that_do_not_fit_are_refused_with_a_way_out(bad):
    with pytest.raises(logreg.InputError) as refusal:
        advance({**FOUR, **bad})
    assert advance({**FOUR, **bad, **refusal.value.remedies[0].change}).history.done


def test_large_data_is_sampled_for_drawing_only():
    x = np.arange(5000) % 97
    y = (x + np.arange(5000) % 50 > 70).astype(int)
    session = holding("x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))
    snapshot = session.train("advance", {"file": 1})
    assert (len(snapshot.scene.labels), snapshot.scene.total) == (MOST_POINTS, 5000)
    assert snapshot.frame.weights == pytest.approx(logreg.train(x[:, None], y).weights)


def test_the_download_has_every_row_as_written_with_its_probability():
    session, settings = holding("id,x,y\n007,1,no\n008,,yes\n009,2,yes\n010,3,no\n011,4,yes\n"), {"file": 1}
    weights = session.train("advance", settings, step=2).frame.weights
    rows = list(
        csv.DictReader(io.StringIO(session.train("download", settings, step=2).tobytes().decode("utf-8-sig")))
    )
    assert [row["id"] for row in rows] == ["007", "008", "009", "010", "011"]
    assert (rows[1]["probability"], rows[1]["reason"]) == ("", "not used: a value is missing")
    scored = [float(row["probability"]) for row in rows if row["probability"]]
    assert scored == pytest.approx(logreg.predict_proba([[1], [2], [3], [4]], weights))


AWKWARD = "a,b,c,one,y,n\n" + "".join(
    f"{row * 1e6},{'uvw'[row % 3]},{row % 2},1,{row * row % 3},{2 + row % 2}\n" for row in range(12)
)


@given(
    st.fixed_dictionaries(
        {"features": st.lists(st.sampled_from(["a", "b", "c", "one"]), unique=True)},
        optional={
            "trials": st.just("n"),
            "method": st.sampled_from(["mini-batch", "momentum", "adam", "newton"]),
            "rate": st.sampled_from([1e-300, 1, 1e12]),
            "standardise": st.just(False),
            "bias": st.just(False),
            "l2": st.sampled_from([1e-9, 1e12]),
            "holdout": st.sampled_from([0.01, 0.9]),
            "degree": st.just(3),
            "batch": st.just(1),
        },
    )
)
def test_any_mixture_of_settings_can_be_drawn(settings):
    settings |= {"file": 1, "target": "y", "steps": 30, "show": ["numbers"]}
    arguments = json.dumps({"action": "advance", "settings": settings, "page": 0})
    text, _ = wire.answer(holding(AWKWARD), "train", arguments, lambda stage, share: None)
    if settings.get("bias") is False and "refusal" in json.loads(text):
        assert "nothing to learn" in text
        return
    snapshot = json.loads(text)["value"]
    assert snapshot["verdict"]["text"]
    assert snapshot["frame"]["loss"] >= 0


def test_a_replaced_run_frees_its_matrix_without_waiting_for_the_collector():
    session = Session()
    gc.collect()
    gc.disable()
    try:
        for seed in range(2):
            session.train("advance", {**EXAM, "method": "mini-batch", "seed": seed})
        problems = sum(isinstance(each, Problem) for each in gc.get_objects())
        session.train("advance", {**EXAM, "seed": 9})
        session.train("advance", {**EXAM, "seed": 10})
        assert sum(isinstance(each, Problem) for each in gc.get_objects()) == problems
    finally:
        gc.enable()
