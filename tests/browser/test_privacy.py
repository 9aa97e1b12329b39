"""The user's data stays in the tab, and their text stays text."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.driving import press, settle, upload

MARKUP = "<img src=x onerror=alert(1)><samp>"


def table(name, level):
    rows = (
        f"{row % 7},{level if row % 3 else 'plain'},{level if row % 5 < 2 else 'Other'}\n"
        for row in range(60)
    )
    return f"{name}1,{name}2,{name}3\n{''.join(rows)}"


def look_at_everything(page):
    """Open every fold and table of the Train and Results tabs, then the exercise and Share."""
    for tab in ("Train", "Results", "Exercise"):
        page.get_by_role("tab", name=tab).click()
        settle(page)
        closed = page.locator("details:not([open]) > summary, .tools [aria-expanded=false]")
        while closed.count():
            closed.first.click()
            page.evaluate("new Promise(requestAnimationFrame)")
            assert settle(page) == "ready"
        yield tab
    press(page, "Run")
    press(page, "Share")
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "Share"


def test_a_full_visit_asks_only_for_the_sites_own_files(context, site, site_folder, visit):
    requests = []
    context.on("request", lambda request: requests.append(request))
    page = visit()
    upload(page, "secret.csv", table("secret", "secret"))
    assert list(look_at_everything(page)) == ["Train", "Results", "Exercise", "Share"]

    own = {site, *(f"{site}assets/{path.name}" for path in (site_folder / "assets").iterdir())}
    sent = [request for request in requests if not request.url.startswith(("blob:", "data:"))]
    assert len(sent) > 10
    for request in sent:
        assert (request.method, request.post_data) == ("GET", None)
        assert request.url in own
        assert "secret" not in str(request.headers)


def test_markup_in_a_file_is_shown_as_text(visit):
    page = visit()
    upload(page, f"{MARKUP}.csv", table(MARKUP, MARKUP))
    expect(page.get_by_role("heading", name=f"{MARKUP}.csv")).to_be_visible()
    expect(page.get_by_role("rowheader", name=f"{MARKUP}2 = plain")).to_be_visible()
    for part in look_at_everything(page):
        assert page.locator("img[src=x], samp").count() == 0, part


def test_markup_in_a_link_is_shown_as_text(visit):
    page = visit(
        "example=overlap&"
        + "&".join(f"{name}={quote(MARKUP)}" for name in ("target", "steps", quote(MARKUP)))
    )
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)
    expect(page.get_by_role("status").filter(has_text=MARKUP)).to_have_count(2)
    assert page.locator("img[src=x], samp").count() == 0
