"""WCAG 2.2 AA, as far as a machine can tell."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import follow, press, upload
from tools import ROOT

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
TRAIN = "settings,columns,table,receipt,numbers,rows,points,start,weights,data"
RESULTS = "options,statistics,quality,curve,what-if,score,reproduce,data"
VIEWS = [
    "example=overlap",
    f"example=cancer&holdout=0.2&show={TRAIN}",
    "lesson=separation",
    f"example=penguins&tab=results&show={RESULTS}",
    "example=overlap&tab=exercise",
    "example=overlap&target=nothing&steps=0",
]


def violations(page):
    found = page.evaluate("axe.run().then((results) => results.violations)")
    return [(rule["id"], [node["html"][:150] for node in rule["nodes"][:3]]) for rule in found]


@pytest.mark.parametrize(
    ("scheme", "width", "embed"), [("light", 1440, 0), ("dark", 1440, 0), ("light", 800, 1), ("dark", 360, 0)]
)
def test_axe_finds_nothing(page, visit, scheme, width, embed):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 800})
    visit().evaluate(AXE)
    for view in VIEWS:
        follow(page, f"{view}&embed={embed}")
        assert violations(page) == [], view
        assert page.evaluate("document.documentElement.scrollWidth") == width, view


def test_axe_finds_nothing_with_a_file_a_refusal_and_share(page, visit):
    page.emulate_media(reduced_motion="reduce")
    visit().evaluate(AXE)
    upload(page, "good.csv", "x,y\n1,0\n2,1\n3,0\n4,1\n")
    page.get_by_text("Check or change").click()
    upload(page, "bad.csv", "x,y\n1,0\n2,1,9\n3,0\n4,1\n")
    assert violations(page) == []
    press(page, "Share")
    expect(page.get_by_label("Put the table itself")).to_be_visible()
    assert violations(page) == []


def test_reduced_motion_shows_the_end_without_playing_and_the_verdict_is_announced(page, visit):
    page.emulate_media(reduced_motion="reduce")
    visit()
    assert page.locator(".scrubber .label").inner_text() == "Step 800 of 800"
    expect(page.locator("#announcer")).to_contain_text("Converged")


def test_the_arrow_keys_move_between_the_tabs(visit):
    page = visit()
    page.get_by_role("tab", name="Train").press("ArrowRight")
    expect(page.get_by_role("tab", name="Results")).to_be_focused()
    expect(page.get_by_role("table", name="Coefficients")).to_be_visible()
