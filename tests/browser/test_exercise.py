import re

import pytest
from playwright.sync_api import expect

from logreg.teach.exercise.mistakes import TIME_LIMIT
from logreg.teach.exercise.tasks import TASKS
from tests.teach.exercise.solutions import (
    CLASS_WITH_DEMO,
    LOSSES,
    OVERFLOWING_SIGMOIDS,
    SAFE_SIGMOIDS,
    edited,
)
from tools import ROOT

ENDLESS = "while True:\n    print('again')"


class Tab:
    def __init__(self, page):
        self.page = page
        self.editor = page.get_by_role("textbox", name="Your solution")
        self.result = page.get_by_role("region", name="Result")
        self.verdict = self.result.get_by_role("heading", level=2)
        self.output = page.get_by_role("group", name="Printed output")

    def press(self, name):
        self.page.locator("exercise-tab").get_by_role("button", name=name, exact=True).click()

    def write(self, source):
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def mistakes(self):
        expect(self.result).to_have_attribute("aria-busy", "false")
        assert self.result.get_by_role("alert").all_inner_texts() == []
        return self.result.locator("[data-mistake]").evaluate_all("all => all.map(e => e.dataset.mistake)")

    def run(self, source):
        self.write(source)
        self.press("Run")
        return self.mistakes()


@pytest.fixture
def tab(visit):
    return Tab(visit("tab=exercise"))


def test_a_wrong_solution_is_typed_diagnosed_corrected_and_passes_by_keyboard(tab):
    keyboard = tab.page.keyboard
    tab.editor.press("ControlOrMeta+End")
    keyboard.press("Tab")
    keyboard.type(
        "A = np.c_[np.ones(len(X)), X]\nw, losses = np.zeros(A.shape[1]), []\n"
        "for _ in range(iterations):\np = 1 / (1 + np.exp(-A @ w))\n"
        "losses.append(round(-np.log(np.where(y, p, 1 - p)).sum(), 4))\n"
        "w -= learning_rate * A.T @ (p - y) / len(y)\n"
    )
    keyboard.press("Shift+Tab")
    keyboard.type("return w.round(4).tolist(), losses")
    keyboard.press("ControlOrMeta+Enter")
    assert tab.mistakes() == ["wrong-scale"]
    expect(tab.result).to_contain_text("averaged over the rows")
    expect(tab.result).to_contain_text("falls from 2.7726 to 1.3988. Yours goes from 2.7726 to 2.2")

    for key in ["ArrowUp", "End", *["Backspace"] * len(" / len(y)"), "Escape", "Tab"]:
        keyboard.press(key)
    expect(tab.page.get_by_role("button", name="Show a hint")).to_be_focused()
    expect(tab.result).to_contain_text("The code has changed")
    tab.press("Run")
    assert tab.mistakes() == []
    expect(tab.page.locator("#announcer")).to_have_text("Passed all 5 cases.")


def test_overflow_is_judged_as_it_is_natively_though_webassembly_raises_no_flags(tab):
    tab.press("Task 2")
    for name in ("plain", "power", "imported", "both branches", "raising"):
        assert tab.run(OVERFLOWING_SIGMOIDS[name]) == ["overflow"], name
    for name in ("silenced", "shared exponential"):
        assert tab.run(SAFE_SIGMOIDS[name]) == [], name
        expect(tab.verdict).to_have_text("Passed all 9 cases")


def test_the_standard_library_is_there_and_the_package_is_not(tab):
    imports = "import statistics, decimal, fractions, unittest, numpy.polynomial, numpy.testing\n"
    assert tab.run(CLASS_WITH_DEMO + imports) == []
    assert tab.run("from logreg import train_logreg") == ["forbidden-import"]
    assert tab.run("import scipy.special") == ["forbidden-import"]


def test_output_and_a_trimmed_traceback_are_shown_as_text(tab):
    assert tab.run(edited(LOSSES, ("losses = []", "print('<b>bold</b>'); 1 / 0"))) == ["exception"]
    expect(tab.output).to_contain_text("<b>bold</b>")
    traceback = tab.page.get_by_role("group", name="Traceback").inner_text()
    assert traceback.count("File ") == 1
    assert '"solution.py", line 8' in traceback


def test_stop_ends_an_endless_loop_and_the_next_run_starts_clean(tab):
    tab.write("import numpy as np\nnp.zeros = None\n" + ENDLESS)
    tab.press("Run")
    expect(tab.verdict).to_have_text("Running the cases…")
    tab.press("Stop")
    expect(tab.verdict).to_have_text("Stopped")
    assert tab.run(LOSSES) == []
    expect(tab.verdict).to_have_text("Passed all 5 cases")


def test_the_time_limit_ends_an_endless_loop_and_its_flood_is_cut(tab):
    assert tab.run(ENDLESS) == ["timeout"]
    expect(tab.result).to_contain_text(f"after {TIME_LIMIT} seconds")
    expect(tab.output).to_contain_text("again\nagain")
    expect(tab.output).to_contain_text("The rest is cut")
    expect(tab.page.locator("html")).to_have_attribute("data-state", "ready")


def test_code_that_ends_python_is_reported_and_harms_nothing(tab, errors):
    errors.expect(r"(?i)pyodide|exit")
    assert tab.run("import os\nos._exit(0)") == ["exception"]
    assert tab.run(LOSSES) == []


def test_a_draft_survives_a_reload_without_running_and_downloads(tab):
    tab.write(LOSSES)
    tab.press("Task 2")
    expect(tab.editor).to_contain_text("def predict_proba")
    tab.press("Task 1")
    expect(tab.page).not_to_have_url(re.compile("task="))
    tab.page.reload()
    expect(tab.editor).to_contain_text("losses.append")
    expect(tab.verdict).to_have_text("What to aim for")
    assert "losses.append" not in tab.page.url
    with tab.page.expect_download() as saved:
        tab.press("Download")
    assert (saved.value.suggested_filename, saved.value.path().read_text()) == ("solution.py", LOSSES)

    tab.press("Start again")
    expect(tab.editor).to_contain_text("Your code goes here")
    tab.editor.press("ControlOrMeta+z")
    expect(tab.editor).to_contain_text("losses.append")


def test_blocked_storage_is_said_and_the_editor_still_works(page, visit):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})")
    tab = Tab(visit("tab=exercise"))
    tab.write("# mine")
    expect(page.get_by_text("Drafts cannot be stored here")).to_be_visible()
    expect(tab.editor).to_have_text("# mine")


def test_hints_come_one_at_a_time(tab):
    hints = tab.page.get_by_role("region", name="Hints").get_by_role("listitem")
    expect(hints).to_have_count(0)
    for shown in range(1, len(TASKS[0].hints) + 1):
        tab.press("Show a hint")
        expect(hints).to_have_count(shown)
    expect(tab.page.get_by_role("button", name="Show a hint")).to_be_disabled()


def test_a_diagnosis_is_accessible_and_fits_a_phone_in_both_themes(tab):
    tab.press("Task 2")
    tab.press("Show a hint")
    assert tab.run(OVERFLOWING_SIGMOIDS["math"] + "print('loaded')") == ["overflow"]
    tab.page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    for scheme, width in (("light", 1440), ("dark", 360)):
        tab.page.emulate_media(color_scheme=scheme)
        tab.page.set_viewport_size({"width": width, "height": 800})
        assert tab.page.evaluate("async () => (await axe.run()).violations") == []
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width
    tab.page.get_by_role("button", name="Not yet").click()
    expect(tab.verdict).to_be_in_viewport()


def test_the_editor_is_downloaded_only_with_its_tab(page, visit):
    scripts = []
    page.on("response", lambda response: response.url.endswith(".js") and scripts.append(response))
    visit()
    assert not any("cm-editor" in script.text() for script in scripts)
    page.get_by_role("tab", name="Exercise").click()
    expect(Tab(page).editor).to_be_visible()
    assert any("cm-editor" in script.text() for script in scripts)
