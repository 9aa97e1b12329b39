"""The site in frames of a course page from another origin."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from logreg.teach.lessons import lessons
from tests.browser.driving import follow, last_weights, press, settle, type_in, unfold
from tools.bare_host import bare_host

SANDBOX = "allow-scripts allow-same-origin"


@pytest.fixture
def course(page, site, tmp_path):
    """Open a course page with a frame for each fragment, a long way apart, and return the frames."""
    with ExitStack() as hosts:

        def open_course(*fragments, sandbox=SANDBOX, after=""):
            frames = (
                f'<iframe title="Demo" src="{site}#{fragment}&embed=1" sandbox="{sandbox}" width="800" '
                'height="600" style="border: 0; margin-bottom: 3000px"></iframe>'
                for fragment in fragments
            )
            html = f'<!doctype html><link rel="icon" href="data:,">{"<br>".join(frames)}{after}'
            (tmp_path / "index.html").write_text(html)
            page.goto(hosts.enter_context(bare_host(tmp_path)).replace("127.0.0.1", "localhost"))
            return [page.locator("iframe").nth(index).content_frame for index in range(len(fragments))]

        yield open_course


def test_five_frames_train_but_each_starts_python_only_when_it_is_seen(page, course):
    first, *others = course(*["example=four-points"] * 5)
    assert settle(first) == "ready"
    unfold(first, "Weights")
    assert last_weights(first) == [-0.0003, 0.4038, 0.3379]
    entries = page.evaluate("history.length")
    type_in(first, "Learning rate", 0.02)
    assert last_weights(first)[1] > 0.5
    assert page.evaluate("history.length") == entries

    fetched = (
        "() => performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.bin')).length"
    )
    assert first.locator("html").evaluate(fetched) > 0
    assert [frame.locator("html").evaluate(fetched) for frame in others] == [0] * 4
    page.locator("iframe").last.scroll_into_view_if_needed()
    assert settle(others[-1]) == "ready"
    expect(others[-1].get_by_role("link", name="Open in a new tab")).to_be_visible()


def test_the_host_script_gives_a_frame_its_height(page, site, course):
    (frame,) = course("example=overlap", after=f'<script src="{site}embed-host.js"></script>')
    settle(frame)
    unfold(frame, "One step in numbers")
    expect(frame.get_by_role("heading", name="Add up")).to_be_visible()
    height = frame.locator("body").evaluate("body => Math.ceil(body.getBoundingClientRect().height)")
    assert height > 600
    expect(page.locator("iframe")).to_have_css("height", f"{height}px")


def test_a_blocked_download_or_new_tab_can_be_copied_by_hand(course, errors):
    errors.expect("Download is disallowed|allow-popups")
    (frame,) = course("example=four-points&show=rows")
    settle(frame)
    press(frame, "Download all as CSV")
    assert "x1,x2,y,probability" in frame.get_by_role("textbox", name="Text to copy").input_value()
    frame.get_by_role("link", name="Open in a new tab").press("Enter")
    expect(frame.get_by_text("New tabs are blocked")).to_be_visible()


def test_a_frame_without_an_origin_says_what_to_do(course, errors):
    errors.expect("CORS|Failed to load resource")
    (frame,) = course("example=overlap", sandbox="allow-scripts")
    expect(frame.get_by_role("alert")).to_contain_text("add allow-same-origin")
    expect(frame.get_by_role("link", name="Open in a new tab")).to_be_visible()


def test_embeds_fit_800_by_600_and_nothing_scrolls_sideways_at_360(page, visit):
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    visit()
    for fragment in ["example=overlap", "example=cancer", *(f"lesson={lesson.id}" for lesson in lessons())]:
        page.set_viewport_size({"width": 800, "height": 600})
        follow(page, f"{fragment}&embed=1")
        assert page.evaluate(size) == [800, 600], fragment
        page.set_viewport_size({"width": 360, "height": 600})
        assert page.evaluate(size)[0] == 360, fragment
