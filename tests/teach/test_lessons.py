"""Each lesson shows what its text claims."""

import numpy as np
import pytest

from logreg.data.examples import EXAMPLES
from logreg.session import Session
from logreg.settings import SETTINGS
from logreg.teach.lessons import lessons

LESSONS = {lesson.id: lesson for lesson in lessons()}


def shown(name, button=None, step=None, **more):
    """Return what the Train tab draws in a lesson, after one of its buttons is pressed."""
    lesson = LESSONS[name]
    changes = {None: {}} | {each.label: each.change for each in lesson.tries}
    settings = {**EXAMPLES[lesson.settings["example"]].settings, **lesson.settings, **changes[button], **more}
    return Session().train("advance", settings, step=step)


def elongation(snapshot):
    """Return the length over the width of the innermost contour."""
    outline = snapshot.best.surface.outlines[0]
    return np.linalg.cond(outline - outline.mean(axis=0))


def test_each_lesson_has_a_test_and_uses_only_declared_settings():
    assert len(LESSONS) == 7
    for lesson in LESSONS.values():
        assert f"test_{lesson.id.replace('-', '_')}" in globals()
        for settings in (lesson.settings, *(each.change for each in lesson.tries)):
            assert all(SETTINGS[name].check(value) == value for name, value in settings.items())


def test_sigmoid():
    assert set(shown("sigmoid", step=0).frame.picture.probabilities) == {0.5}
    end = shown("sigmoid")
    bias, weight = end.frame.weights
    assert -bias / weight == pytest.approx(4.5, abs=0.15)
    assert (np.diff(end.history.losses) < 0).all()


def test_bias():
    pinned, free = shown("bias"), shown("bias", "With a bias")
    assert pinned.frame.weights[0] == 0
    assert pinned.verdict.id == "converged"
    assert (pinned.frame.picture.probabilities > 0.5).all()
    assert -free.frame.weights[0] / free.frame.weights[1] > 0
    assert free.frame.loss < 0.75 * pinned.frame.loss


def test_rate():
    verdicts = [shown("rate", button).verdict.id for button in ("Too low", "About right", "Too high")]
    assert verdicts == ["descending", "converged", "bouncing"]
    assert shown("rate", "Too high", steps=5000).verdict.id == "bouncing"
    just_safe = shown("rate", rate=0.999 * shown("rate").safe_rate)
    assert (np.diff(just_safe.history.losses) <= 1e-15).all()


def test_standardise():
    raw, standard = shown("standardise"), shown("standardise", "Standardised")
    distance, area = (axis.positions.mean() for axis in raw.scene.axes)
    assert area / distance == pytest.approx(35, abs=0.5)
    assert elongation(raw) > 20
    assert elongation(standard) < 2
    assert (raw.verdict.id, standard.verdict.id) == ("descending", "converged")


def test_separation():
    short, long, penalised = (shown("separation", each) for each in (None, "5,000 steps", "L2 penalty"))
    assert short.frame.accuracy == 1
    assert (long.frame.weights[1:] > 1.4 * short.frame.weights[1:]).all()
    assert [each.verdict.id for each in (short, long, penalised)] == ["separated", "separated", "converged"]


def test_mini_batch():
    runs = [shown("mini-batch", button) for button in ("2 rows", "16 rows", "All 140 rows")]
    jitters = [run.history.path[-100:].std(axis=0).sum() for run in runs]
    assert jitters[0] > 2 * jitters[1] > 4 * jitters[2]
    assert runs[2].scene.total == 140
    assert [run.verdict.id for run in runs] == ["bouncing", "bouncing", "converged"]


def test_overfitting():
    line, ring, wild = (shown("overfitting", f"Degree {degree}") for degree in (1, 2, 7))
    assert line.scene.trained == line.scene.total / 2
    assert line.frame.loss > ring.frame.loss > wild.frame.loss
    assert ring.frame.held_out_loss < min(line.frame.held_out_loss, wild.frame.held_out_loss)
    assert wild.frame.held_out_loss > 1.5 * wild.history.held_out_losses.min()
