import csv
import io
import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import logreg
from tests.browser.driving import cells, choose, press, settle, type_in, unfold, upload
from tests.model.samples import csv_bytes, glm, partly_separated, patients
from tests.model.test_storage import VERSION_1
from tools import ROOT

DATA = patients()
REFERENCE = glm("cured ~ dose + age + site + smoker", DATA)
FOLDS = [
    "Options",
    "Model statistics",
    "Prediction quality",
    "Probability curve",
    "What if",
    "Score a file",
    "Reproduce",
]


@pytest.fixture
def tab(visit):
    page = visit("tab=results")
    assert upload(page, "trial.csv", csv_bytes(DATA)) == "ready"
    return page


def rows(page, caption="Coefficients"):
    return {name: rest for name, *rest in cells(page, caption)}


def open_fold(page, title):
    unfold(page, title)
    page.locator("details", has=page.locator("summary", has_text=title)).locator(".folded").wait_for()
    settle(page)


def downloaded(page, label):
    with page.expect_download() as download:
        press(page, label)
    return Path(download.value.path())


def give(page, label, content):
    page.get_by_label(label).set_input_files({"name": "given", "mimeType": "text/plain", "buffer": content})
    return settle(page)


def test_a_file_gives_its_table_at_once_and_the_options_change_it(tab):
    odds, interval, _, _, coef, error, _ = rows(tab)["dose"]
    assert [float(coef), float(error)] == pytest.approx(
        [REFERENCE.params["dose"], REFERENCE.bse["dose"]], abs=1e-4
    )
    assert odds == f"{np.exp(REFERENCE.params['dose']):.2f}"
    assert interval == "{:.2f} to {:.2f}".format(*np.exp(REFERENCE.conf_int().loc["dose"]))
    assert rows(tab)["site = east"][0] == "reference"
    validated = logreg.fit(DATA, "cured").cross_validate().auc
    expect(tab.get_by_role("region", name="Overview")).to_contain_text(f"{validated:.3f} cross-validated")

    open_fold(tab, "Options")
    type_in(tab, "age: odds ratio per", 10)
    choose(tab, "Intervals", "Profile likelihood")
    tab.get_by_role("checkbox", name="Unadjusted odds ratios").check()
    settle(tab)
    odds, interval, _, alone, *_ = rows(tab)["age"]
    profiled = logreg.fit(DATA, "cured", intervals="profile", per={"age": 10}).report.terms[2].odds
    assert (odds, interval) == (
        f"per 10 {profiled.ratio:.2f}",
        f"{profiled.lower:.2f} to {profiled.upper:.2f}",
    )
    assert alone.startswith(f"{np.exp(10 * glm('cured ~ age', DATA).params['age']):.2f} (")

    type_in(tab, "L2 penalty", 5)
    expect(tab.get_by_text("L2 penalty of 5 on standardised columns")).to_be_visible()
    expect(tab.get_by_role("columnheader", name="95% interval")).to_have_count(0)


def test_a_leak_is_named_above_the_table_and_one_click_removes_it(tab):
    upload(tab, "leak.csv", csv_bytes(DATA.assign(stay=DATA.age + 100 * DATA.cured)[["stay", *DATA]]))
    expect(tab.get_by_role("region", name="Things to check")).to_contain_text('"stay" alone predicts')
    assert " to " in rows(tab)["stay"][1]
    press(tab, 'Remove "stay"')
    assert "stay" not in rows(tab)
    expect(tab.get_by_role("region", name="Things to check")).to_have_count(0)


def test_a_refused_fit_shows_no_table_and_its_remedy_works(tab):
    wide = patients(rows=12).assign(**{f"x{n}": np.sin(n * np.arange(12)) for n in range(1, 12)})
    assert upload(tab, "wide.csv", csv_bytes(wide)) == "error"
    expect(tab.get_by_role("table", name="Coefficients")).to_have_count(0)
    assert press(tab, "Use an L2 penalty of 1") == "ready"
    assert "x11" in rows(tab)


def test_the_threshold_moves_by_keyboard_and_by_typing(tab):
    def expected(threshold):
        called = REFERENCE.fittedvalues >= threshold
        return {str(y): [str(sum((DATA.cured == y) & (called == call))) for call in (1, 0)] for y in (1, 0)}

    open_fold(tab, "Prediction quality")
    tab.get_by_role("slider", name="Move the threshold").press("PageDown")
    assert rows(tab, "Confusion matrix, in-sample") == expected(0.4)
    type_in(tab, "Threshold", 0.333)
    assert rows(tab, "Confusion matrix, in-sample") == expected(0.333)
    sensitivity = (REFERENCE.fittedvalues[DATA.cured == 1] >= 0.333).mean()
    assert rows(tab, "At a threshold of 0.333")["Sensitivity"][0] == f"{sensitivity:.1%}"
    expect(tab).to_have_url(re.compile("threshold=0.333"))


def test_one_case_and_a_second_file_are_scored(tab):
    case = DATA[:1].assign(dose=1.5, age=40, site="west", smoker=0)
    (probability,) = REFERENCE.predict(case)
    open_fold(tab, "What if")
    form = tab.locator("[data-fold=what-if]")
    form.get_by_role("combobox", name="site").select_option("west")
    for name in ("dose", "age", "smoker"):
        form.get_by_role("textbox", name=name).fill(str(case[name][0]))
    expect(form.get_by_role("status")).to_contain_text(f"{probability:.1%}")
    form.get_by_role("textbox", name="age").fill("forty")
    expect(form.get_by_role("status")).to_have_text("Type a number for “age”.")

    open_fold(tab, "Score a file")
    assert give(tab, "Choose a file to score", b"dose,site\n1.5,west\n") == "error"
    expect(tab.get_by_role("alert")).to_contain_text('"age" and "smoker"')
    give(tab, "Choose a file to score", b"ref,site,age,dose,smoker\n007,west,40,1.5,0\n008,south,40,1.5,0\n")
    seen, unseen = csv.DictReader(io.StringIO(downloaded(tab, "Download predictions").read_text("utf-8-sig")))
    assert (seen["ref"], float(seen["probability"])) == ("007", pytest.approx(probability))
    assert (unseen["probability"], "south" in unseen["reason"]) == ("", True)


def test_a_second_file_is_read_by_settings_of_its_own(tab):
    open_fold(tab, "Score a file")
    panel = tab.locator("[data-fold=score]")
    give(tab, "Choose a file to score", "town,site,age,dose,smoker\nŁódź,west,40,1.5,0\n".encode("cp1250"))
    unfold(tab, "Say how to read given")
    panel.get_by_role("combobox", name="Encoding").select_option(label="Central European")
    expect(panel.get_by_role("cell", name="Łódź")).to_be_visible()
    panel.get_by_role("combobox", name="Separator").select_option(";")
    expect(panel.get_by_role("alert")).to_be_visible()
    assert "smoker" in rows(tab)
    panel.get_by_role("combobox", name="Separator").select_option(",")
    expect(panel.get_by_role("status")).to_contain_text("Scored 1 of 1 row")


def test_models_pass_between_the_page_and_python(tab):
    assert logreg.load(downloaded(tab, "Save model")).predict_proba(DATA) == pytest.approx(
        REFERENCE.fittedvalues
    )
    give(tab, "Open model", VERSION_1.read_bytes()[:500])
    expect(tab.get_by_role("alert")).to_contain_text("damaged")
    assert "smoker" in rows(tab)

    assert give(tab, "Open model", VERSION_1.read_bytes()) == "ready"
    assert list(rows(tab)) == ["Intercept", "dose", "site = west", "site = east", "site = north", "dose^2"]
    for title in ("Probability curve", "What if", "Score a file"):
        open_fold(tab, title)
    press(tab, "Score the open data")
    assert cells(tab, "The first predictions")[0][1] == f"{logreg.load(VERSION_1).predict_proba(DATA)[0]:.4f}"
    expect(tab.get_by_role("textbox", name="Threshold")).to_have_value(
        str(logreg.load(VERSION_1).scorer.threshold)
    )
    for threshold in (0, 1):
        type_in(tab, "Threshold", threshold)
        expected = logreg.load(VERSION_1).predict(DATA[:8], threshold).tolist()
        assert [row[2] for row in cells(tab, "The first predictions")] == expected
    assert "dose^2" in downloaded(tab, "Download table").read_text("utf-8")
    assert press(tab, "Back to the open data") == "ready"
    assert "smoker" in rows(tab)


def test_the_downloads_are_whole_and_the_shown_code_runs(tab, tmp_path, monkeypatch):
    table = csv.DictReader(io.StringIO(downloaded(tab, "Download table").read_text("utf-8-sig")))
    assert float(next(table)["coef"]) == pytest.approx(REFERENCE.params["Intercept"])
    assert "site = west" in downloaded(tab, "Download Odds ratios as SVG").read_text("utf-8")
    assert downloaded(tab, "Download Odds ratios as PNG").read_bytes().startswith(b"\x89PNG")

    open_fold(tab, "Reproduce this")
    (tmp_path / "cleaned-rows.csv").write_bytes(downloaded(tab, "Download the cleaned rows").read_bytes())
    monkeypatch.chdir(tmp_path)
    exec(tab.get_by_role("group", name="Python code").inner_text(), names := {})
    assert sorted(names["coefficients"]) == pytest.approx(sorted(REFERENCE.params))


def test_slow_work_leaves_the_table_up_and_can_be_stopped_and_taken_up_again(tab):
    data = patients(rows=6000).assign(site=np.arange(6000) % 50)
    data = data.assign(**{f"x{n}": np.sin(n * data.index) for n in range(1, 40)})
    upload(
        tab,
        "slow.csv",
        csv_bytes(data.assign(site=data.site.map("ward {}".format), rare=(data.index < 90) * data.cured)),
    )
    open_fold(tab, "Options")
    tab.get_by_role("combobox", name="Intervals").select_option("profile")
    progress = tab.locator("results-tab").get_by_role("progressbar", name="Profiling")
    progress.wait_for()
    expect(tab.get_by_role("row", name=re.compile(r"^dose .* to "))).to_be_visible()
    press(tab, "Stop")
    assert " to " in rows(tab)["dose"][1]
    assert rows(tab)["x39"][1] == "–"
    tab.get_by_role("button", name="Go on").click()
    expect(progress).to_be_visible()


def test_every_fold_is_accessible_fits_a_phone_and_prints_without_controls(tab):
    markup = "<img src=x onerror=alert(1)>"
    upload(tab, "odd.csv", csv_bytes(partly_separated().rename(columns={"dose": markup})))
    for title in FOLDS:
        open_fold(tab, title)
    press(tab, "Score the open data")
    assert markup in rows(tab)
    tab.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    for scheme, width in (("light", 1440), ("dark", 360)):
        tab.emulate_media(color_scheme=scheme)
        tab.set_viewport_size({"width": width, "height": 800})
        assert tab.evaluate("async () => (await axe.run()).violations") == []
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
    tab.emulate_media(media="print")
    expect(tab.get_by_role("button")).to_have_count(0)
    expect(tab.get_by_role("table", name="Coefficients")).to_be_visible()
