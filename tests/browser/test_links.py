"""The URL fragment and the Share dialog."""

import html
import re

from playwright.sync_api import expect

from tests.browser.driving import cells, choose, last_weights, press, settle, type_in, unfold, upload

TABLE = '"dose, mg",a&b=c,cured\n1,3,no\n2,1,yes\n3,4,no\n4,1,no\n5,5,yes\n6,9,yes\n'


def shared_link(page):
    return page.get_by_role("textbox", name="Link", exact=True).input_value()


def test_a_link_opens_on_the_same_numbers(visit):
    page = visit("example=penguins&show=settings,columns")
    page.get_by_role("checkbox", name="species").check()
    choose(page, "Method", "Mini-batch")
    for label, value in {"Seed": 9, "Hold-out": 0.25, "L2 penalty": 2, "Steps": 40}.items():
        type_in(page, label, value)
    press(page, "Reset")
    press(page, "Step forward")
    expect(page.get_by_role("columnheader", name="Step 1", exact=True)).to_be_visible()
    weights = cells(page, "Weights")
    press(page, "Share")
    expect(page.get_by_text("works for nobody else")).to_be_visible()
    link = shared_link(page)
    page.wait_for_url(link)
    assert cells(visit(link.split("#")[1]), "Weights") == weights


def test_bad_values_in_a_link_are_named_and_ignored(visit):
    page = visit("example=four-points&steps=1e9&method=magic&kinds={&nonsense=1&start=a,b&hide=everything")
    assert last_weights(page) == [-0.0003, 0.4038, 0.3379]
    expect(page.get_by_text("Part of this link was ignored")).to_have_count(6)
    expect(page.get_by_text("“steps” must be a whole number from 1 to 1,000,000")).to_be_visible()


def test_editing_the_address_changes_the_page_and_the_page_adds_no_history(visit):
    page = visit("example=blobs")
    page.evaluate("location.hash = 'example=four-points'")
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("four-points")
    entries = page.evaluate("history.length")
    type_in(page, "Learning rate", 0.02)
    page.wait_for_url(re.compile("#example=four-points&rate=0.02"))
    assert page.evaluate("history.length") == entries


def test_a_users_rows_enter_a_link_only_on_request(visit):
    page = visit()
    upload(page, "mine.csv", TABLE)
    page.get_by_role("checkbox", name="a&b=c").uncheck()
    type_in(page, "Learning rate", 0.01)
    weights = last_weights(page)
    press(page, "Share")
    expect(page.get_by_text("Your data is not included")).to_be_visible()
    without = shared_link(page)
    assert "rows=" not in without + page.url
    page.get_by_label("Put the table itself in the link").check()
    including = shared_link(page)
    page.get_by_label("I have put this file").check()
    assert "#data=mine.csv&" in shared_link(page)

    assert last_weights(visit(including.split("#")[1])) == weights
    expect(visit(without.split("#")[1]).get_by_text("Open “mine.csv” to apply them")).to_be_visible()
    upload(page, "mine.csv", TABLE)
    assert last_weights(page) == weights
    expect(visit("rows=eJwrcut").get_by_role("alert")).to_contain_text("rows in this link are damaged")


def test_a_data_address_opens_or_says_why_not(context, site, visit, errors):
    context.route(f"{site}week1.csv", lambda route: route.fulfill(body=TABLE, content_type="text/csv"))
    page = visit("data=week1.csv&target=cured&positive=no")
    expect(page.get_by_role("combobox", name="Data set")).to_contain_text("week1.csv")
    unfold(page, "Outcome and predictors")
    expect(page.get_by_role("combobox", name="Positive value")).to_have_value("no")

    errors.expect("Failed to load resource|CORS")
    elsewhere = site.replace("127.0.0.1", "localhost")
    for address, cause in {
        "week2.csv": "error 404",
        "index.html": "that is a web page",
        "javascript:alert(1)": "not a web address",
        f"{elsewhere}licences.txt": "CORS",
    }.items():
        page.evaluate("address => { location.hash = new URLSearchParams({ data: address }) }", address)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        assert settle(page) == "error"


def test_the_snippet_and_its_preview_show_only_what_was_chosen(visit):
    page = visit("example=four-points")
    press(page, "Share")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Loss surface").uncheck()
    dialog.get_by_label("Standardise").check()
    type_in(page, "Title, for screen readers", 'Week "1" <demo>')
    snippet = dialog.get_by_role("textbox", name="Snippet").input_value()
    (source,) = re.findall('src="([^"]*)"', snippet)
    assert html.unescape(source).endswith("#example=four-points&hide=surface&controls=standardise&embed=1")
    assert html.unescape(re.findall('title="([^"]*)"', snippet)[0]) == 'Week "1" <demo>'
    press(page, "Preview")
    preview = page.frame_locator("dialog iframe")
    expect(preview.get_by_role("checkbox", name="Standardise")).to_be_visible()
    expect(preview.get_by_role("heading", level=3)).to_have_text(["Data and model", "Loss"])


def test_a_link_whose_table_is_not_there_yet_keeps_its_address(visit, errors):
    page = visit("file=mine.csv&target=y&speed=1000")
    expect(page.get_by_text("Step 800 of 800")).to_be_visible()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert page.url.endswith("#file=mine.csv&target=y&speed=1000")
    errors.expect("404")
    link = visit("data=gone.csv&target=y&embed=1").get_by_role("link", name="Open in a new tab")
    assert link.get_attribute("href").endswith("#data=gone.csv&target=y")


def test_back_returns_to_the_previous_lesson(visit):
    page = visit("lesson=sigmoid")
    press(page, "Next lesson")
    page.wait_for_url(re.compile("lesson=bias"))
    page.go_back()
    expect(page.get_by_role("heading", name="The sigmoid")).to_be_visible()
