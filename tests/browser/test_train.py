"""The Train tab."""

import csv
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import logreg
from logreg.teach.lessons import lessons
from tests.browser.driving import cells, choose, last_weights, press, settle, type_in, unfold, upload

FOUR = [[1, 0.5], [-0.5, -1.5], [2, 1.5], [-2, -1]], [1, 0, 1, 0]
SIX = [[0], [1], [2], [8], [9], [10]], [0, 0, 0, 1, 1, 1]


def as_csv(X, y):
    names = ",".join(f"x{index}" for index in range(len(X[0])))
    return f"{names},y\n" + "".join(
        f"{','.join(map(str, row))},{label}\n" for row, label in zip(X, y, strict=True)
    )


def random_table(rows=300):
    random = np.random.default_rng(1)
    X = (random.normal(size=(rows, 3)) * [1, 20, 0.1] + [0, 100, 0]).round(3)
    return X, (random.random(rows) < 1 / (1 + np.exp(-X[:, 0]))).astype(int)


def step_label(page):
    return page.locator(".scrubber .label")


def test_the_first_charts_need_no_python(page, site):
    page.route("**/*.bin", lambda route: None)
    page.goto(site)
    expect(page.get_by_role("img", name=re.compile("^Loss surface"))).to_be_visible()
    expect(page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    assert page.locator("html").get_attribute("data-state") == "loading"


def test_the_opening_example_plays_to_its_end_without_a_click(visit):
    page = visit()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(step_label(page)).to_have_text("Step 800 of 800")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("Converged")


def test_uploaded_textbook_examples_give_the_functions_numbers(visit):
    page = visit()
    unfold(page, "Training settings")
    for name, (X, y), loss, rate, steps, expected in [
        ("four.csv", FOUR, "Summed", 0.01, 20, logreg.train_logreg(*FOUR, 0.01, 20)[0]),
        ("six.csv", SIX, "Mean", 0.5, 5000, logreg.train_logistic_regression(*SIX, 0.5, 5000)),
    ]:
        upload(page, name, as_csv(X, y))
        unfold(page, "Training settings")
        page.get_by_role("checkbox", name="Standardise").uncheck()
        choose(page, "Loss", loss)
        type_in(page, "Learning rate", rate)
        type_in(page, "Steps", steps)
        assert last_weights(page) == pytest.approx(expected, abs=5e-5)


def test_the_loss_table_has_train_logregs_losses(visit):
    page = visit("example=four-points")
    press(page, "Table of Loss")
    assert [float(row[1]) for row in cells(page, "Data of Loss")][:20] == logreg.train_logreg(
        *FOUR, 0.01, 20
    )[1]


def test_a_file_trains_by_default_and_its_probabilities_can_be_seen_and_saved(context, page, visit):
    page.emulate_media(reduced_motion="reduce")
    X, y = random_table()
    upload(visit(), "table.csv", as_csv(X, y))
    weights = logreg.train(X, y).weights
    assert last_weights(page) == pytest.approx(weights, abs=5.1e-5)
    unfold(page, "Each row's probability")
    expected = logreg.predict_proba(X, weights)
    assert [float(row[1]) for row in cells(page, "Each row's probability")] == pytest.approx(
        expected[:10], abs=5.1e-5
    )
    with page.expect_download() as download:
        press(page, "Download all as CSV")
    with open(download.value.path(), encoding="utf-8-sig") as saved:
        assert [float(row["probability"]) for row in csv.DictReader(saved)] == pytest.approx(expected)


def test_the_transport_works_by_keyboard_and_every_view_shows_the_same_step(visit):
    page = visit("example=four-points&step=0&show=numbers")
    for key in ("Enter", "Space", "Enter"):
        page.get_by_role("button", name="Step forward").press(key)
    page.get_by_role("slider", name="Step").press("ArrowRight")
    page.get_by_role("button", name="Step back").press("Enter")
    expect(step_label(page)).to_have_text("Step 3 of 20")
    weights, losses = logreg.train_logreg(*FOUR, 0.01, 3)[0], logreg.train_logreg(*FOUR, 0.01, 4)[1]
    assert [float(row[1]) for row in cells(page, "Weights")] == pytest.approx(weights, abs=5e-5)
    assert [float(row[1]) for row in cells(page, "Update at step 3")] == pytest.approx(weights, abs=5e-5)
    expect(page.get_by_role("img", name=f"Loss. {losses[3]:.4f} at step 3")).to_be_visible()
    page.wait_for_url(re.compile("step=3"))
    press(page, "Reset")
    expect(step_label(page)).to_have_text("Step 0 of 20")


def test_a_long_run_can_be_paused_stopped_and_replaced(page, site):
    page.goto(f"{site}#example=cancer&steps=1000000")
    expect(page.locator(".verdict")).to_contain_text("steps are done")
    assert press(page, "Pause") == "ready"
    expect(page.locator(".verdict")).to_contain_text("of 1,000,000 steps are done")
    page.get_by_role("button", name="Play").click()
    assert press(page, "Stop") == "ready"
    page.get_by_role("button", name="Go on").click()
    unfold(page, "Training settings")
    type_in(page, "Steps", 7)
    expect(step_label(page)).to_have_text("Step 7 of 7")


def test_a_dead_worker_costs_neither_the_data_nor_the_settings(page, visit, errors):
    errors.expect("the worker died")
    page.emulate_media(reduced_motion="reduce")
    X, y = random_table()
    upload(visit(), "table.csv", as_csv(X, y))
    type_in(page, "Learning rate", 0.001)
    with page.workers[0].expect_event("close"):
        page.workers[0].evaluate("setTimeout(() => { throw new Error('the worker died') })")
    page.get_by_role("slider", name="Step").fill("100")
    expect(page.get_by_role("columnheader", name="Step 100")).to_be_visible()
    expected = logreg.train(X, y, rate=0.001, steps=100).weights
    assert [float(row[1]) for row in cells(page, "Weights")] == pytest.approx(expected, abs=5.1e-5)


def test_of_many_quick_changes_the_last_one_wins(visit):
    page = visit("example=six-points")
    page.get_by_role("slider", name="Learning rate").evaluate("""async (slider) => {
        for (const value of [1, 0.5, 0, -0.5, -1, -2]) {
            slider.value = value;
            slider.dispatchEvent(new Event("input"));
            await new Promise(requestAnimationFrame);
        }
    }""")
    expect(page.get_by_role("textbox", name="Learning rate")).to_have_value("0.01")
    settle(page)
    assert last_weights(page) == pytest.approx(logreg.train_logistic_regression(*SIX, 0.01, 5000), abs=5e-5)


def test_a_bouncing_run_is_mended_by_its_remedy_and_can_be_compared(visit):
    page = visit("example=overlap&rate=60")
    expect(page.locator(".verdict")).to_contain_text("Bouncing")
    press(page, "Pin run")
    press(page, "Use a safe rate")
    expect(page.locator(".verdict")).to_contain_text("Converged")
    expect(page.locator(".legend").nth(1)).to_have_text(re.compile(r"rate 3\.6\s*rate 60\s*optimum"))
    page.get_by_label("Gap, log scale").check()
    expect(page.get_by_text("loss above the optimum")).to_be_visible()


def test_a_senseless_setting_is_not_taken(visit):
    page = visit("example=four-points")
    type_in(page, "Learning rate", "-1")
    box = page.get_by_role("textbox", name="Learning rate")
    assert "must be a number" in box.evaluate("box => box.validationMessage")
    assert last_weights(page) == [-0.0003, 0.4038, 0.3379]


def test_points_are_added_and_removed_by_click_and_by_keyboard(visit):
    page = visit("example=six-points&steps=50&show=points")
    type_in(page, "Point's x", 3)
    press(page, "Add")
    expected = logreg.train_logistic_regression([*SIX[0], [3]], [*SIX[1], 1], 0.5, 50)
    assert last_weights(page) == pytest.approx(expected, abs=5e-5)
    page.get_by_role("img", name=re.compile("^Data and model")).click()
    settle(page)
    press(page, "Remove")
    press(page, "Remove nearest")
    type_in(page, "Point's x", 10)
    press(page, "Remove nearest")
    page.wait_for_url(re.compile(r"added=4\.\d+,1&removed=5"))
    press(page, "Undo edits")
    assert last_weights(page) == pytest.approx(logreg.train_logistic_regression(*SIX, 0.5, 50), abs=5e-5)


def test_the_start_is_set_by_a_click_or_by_typing(visit):
    page = visit("example=six-points&steps=50&step=0&show=start")
    page.get_by_role("img", name=re.compile("^Loss surface")).click(position={"x": 250, "y": 60})
    settle(page)
    assert all(float(row[1]) > 0 for row in cells(page, "Weights"))
    type_in(page, "Starting weight of Bias", "-2,5")
    type_in(page, "Starting weight of x", 1)
    assert [row[1] for row in cells(page, "Weights")] == ["-2.5000", "1.0000"]


def test_every_lesson_and_its_buttons_work(visit):
    page = visit()
    press(page, "The sigmoid")
    for lesson in lessons():
        expect(page.get_by_role("heading", name=lesson.title)).to_be_focused()
        for each in lesson.tries:
            assert press(page, each.label) == "ready"
            expect(page.get_by_role("button", name=each.label, exact=True)).to_have_attribute(
                "aria-pressed", "true"
            )
        press(page, "Leave" if lesson == lessons()[-1] else "Next lesson")
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("overlap")


@pytest.mark.parametrize(("kind", "signature"), [("SVG", b"<svg"), ("PNG", b"\x89PNG")])
def test_a_chart_downloads(visit, kind, signature):
    page = visit()
    with page.expect_download() as download:
        press(page, f"Download Data and model as {kind}")
    assert download.value.path().read_bytes().startswith(signature)


def test_a_lessons_button_undoes_a_remedy_and_the_focus_is_never_lost(visit):
    page = visit("lesson=rate")
    page.get_by_role("button", name="Use Newton's method").press("Enter")
    expect(page.locator(".verdict :focus")).to_be_attached()
    press(page, "Too low")
    expect(page.locator(".verdict")).to_contain_text("By step 60: Still descending")


def test_playing_goes_on_from_the_same_step_after_a_visit_to_another_tab(visit):
    page = visit("example=overlap&step=100&speed=1")
    press(page, "Play")
    for tab in ("Exercise", "Train"):
        page.get_by_role("tab", name=tab).click()
    expect(step_label(page)).to_have_text(re.compile(r"Step 1(0[1-9]|[1-4]\d) of 800"))
