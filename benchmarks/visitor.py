"""Uses the page as a person would, and times it from inside."""

import subprocess
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page

READY = "/html[@data-state='ready']"
DRAWN = "//*[contains(@class, 'run') and not(contains(@class, 'stale'))]"
TRAINED = f"{DRAWN}//th[contains(., 'Final')]"
FITTED = "//*[contains(@class, 'results') and not(contains(@class, 'stale'))]//caption[. = 'Coefficients']"
FAILED = "/html[@data-state='error']"


def processes(page: Page, kind: str) -> list[int]:
    """Return the ids of the "browser" or "renderer" processes of the page's own browser."""
    assert page.context.browser
    info = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return [process["id"] for process in info["processInfo"] if process["type"] == kind]


def _resident_megabytes(process: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process)])) * 1024 / 1e6


class Visitor:
    """Each action returns the milliseconds until the page shows its result: by default, until it is idle."""

    def __init__(self, page: Page, address: str) -> None:
        self.page = page
        page.add_init_script(path=Path(__file__).with_suffix(".js"))
        with page.expect_request("**/results-*"):  # The background downloads are part of the start.
            page.goto(address)
        self.settle()

    def settle(self) -> None:
        self.page.wait_for_selector(f"xpath={READY} | {FAILED}", state="attached")

    def time(self, action: Callable[[], object], until: str = READY) -> float:
        stopwatch = self.page.evaluate_handle("condition => [timeUntil(condition)]", until)
        action()
        ms = float(stopwatch.evaluate("([time]) => time"))
        if until != FAILED and self.page.locator(f"xpath={FAILED}").count():
            raise RuntimeError(f"The page says: {self.page.get_by_role('alert').all_inner_texts()}")
        return ms

    def follow(self, fragment: str, until: str = READY) -> float:
        """Change the settings through the address. An open file stays open."""
        return self.time(lambda: self.page.evaluate("hash => { location.hash = hash }", fragment), until)

    def upload(self, file: Path, until: str = READY, label: str = "Open your own table") -> float:
        return self.time(lambda: self.page.get_by_label(label).set_input_files(file), until)

    def press(self, name: str, until: str = READY) -> float:
        return self.time(self.page.get_by_role("button", name=name, exact=True).click, until)

    def megabytes(self) -> float:
        """Return the resident memory of the page's process and of the browser's, which holds the files."""
        self.page.evaluate("gc()")
        for worker in self.page.workers:
            worker.evaluate("gc()")
        self.page.wait_for_timeout(1000)
        kinds = ("renderer", "browser")
        return sum(max(map(_resident_megabytes, processes(self.page, kind))) for kind in kinds)
