"""Fixtures that drive the built site. `python build.py test` builds it first."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tools import ROOT
from tools import browser as chromium
from tools.bare_host import bare_host

PATIENCE_MS = 60_000


class Errors:
    """A page's console errors and uncaught exceptions. Any that was not expected fails the test."""

    def __init__(self):
        self.seen = []
        self._expected = []

    def expect(self, pattern):
        """Let errors that match the regular expression pass."""
        self._expected.append(pattern)

    def unexpected(self):
        return [text for text in self.seen if not any(re.search(pattern, text) for pattern in self._expected)]


@pytest.fixture(scope="session")
def site_folder():
    """The built site: dist/, or the folder that LOGREG_SITE names."""
    folder = Path(os.environ.get("LOGREG_SITE", ROOT / "dist"))
    assert (folder / "index.html").is_file(), f'There is no site in {folder}. Run "python build.py site".'
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """The site's address, ending in a slash, on a bare host."""
    with bare_host(site_folder) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS / 2)
    with sync_playwright() as playwright, chromium.launch(playwright) as launched:
        yield launched


@pytest.fixture
def errors():
    found = Errors()
    yield found
    assert found.unexpected() == []


@pytest.fixture
def context(browser, errors):
    """A fresh profile. Errors in any of its pages, frames and workers go to `errors`."""
    with browser.new_context(viewport={"width": 1440, "height": 900}) as fresh:
        fresh.set_default_timeout(PATIENCE_MS)
        fresh.on("console", lambda message: message.type == "error" and errors.seen.append(message.text))
        fresh.on("weberror", lambda event: errors.seen.append(str(event.error)))
        yield fresh


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def visit(page, site):
    """Load the site afresh with a URL fragment, wait until it is ready or has failed, and return the page."""

    def open_site(fragment=""):
        page.goto("about:blank")
        page.goto(f"{site}#{fragment.removeprefix('#')}" if fragment else site)
        page.wait_for_selector("html:is([data-state=ready], [data-state=error])", state="attached")
        return page

    return open_site
