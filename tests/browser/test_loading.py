"""A file of the site that is missing or damaged ends in a message and a retry that works."""

import io
import threading

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.driving import upload
from tests.teach.exercise.solutions import LOSSES
from tools.bare_host import BareHandler, bare_host

TABLE = b"hours,passed\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n"


class Faulty(BareHandler):
    """Each method is a way to send a file badly."""

    def missing(self, path, body):
        self.send_error(404)

    def flipped(self, path, body):
        middle = len(body) // 2
        super().deliver(path, body[:middle] + bytes([body[middle] ^ 1]) + body[middle + 1 :])

    def short(self, path, body):
        super().deliver(path, body[: len(body) // 2])

    def cut_off(self, path, body):
        self.announce(path, len(body))
        self.wfile.write(body[: len(body) // 2])
        self.close_connection = True

    def login_page(self, path, body):
        super().deliver(path, b"<!doctype html><title>Sign in to use this network</title>")

    def held_back(self, path, body):
        self.released.wait()
        super().deliver(path, body)


@pytest.fixture
def host(site_folder, errors):
    """A host whose `faults` maps a pattern of file names to a fault. It has even bad copies cached."""
    errors.expect("Failed to load resource")

    class Host(Faulty):
        faults = {}  # noqa: RUF012
        released = threading.Event()

        def deliver(self, path, body):
            fault = next((fault for pattern, fault in self.faults.items() if path.match(pattern)), None)
            (getattr(self, fault) if fault else super().deliver)(path, body)

        def end_headers(self):
            if self.path.endswith(".bin"):
                self.send_header("Cache-Control", "max-age=3600")
            super().end_headers()

    with bare_host(site_folder, Host) as Host.address:
        yield Host
        Host.released.set()


def expect_state(page, state):
    expect(page.locator("html")).to_have_attribute("data-state", state)


def retry(page, host, words):
    """Read the message, mend the host and press the message's button."""
    alert = page.get_by_role("alert").filter(has_text=words)
    expect(alert).to_be_visible()
    host.faults.clear()
    alert.get_by_role("button", name="Try again").click()


@pytest.mark.parametrize(
    ("files", "fault", "words"),
    [
        ("worker-*", "flipped", "arrived damaged"),
        ("interpreter-*", "missing", "is missing from the site (error 404)"),
        ("interpreter-*", "flipped", "arrived damaged"),
        ("interpreter-*", "cut_off", "could not be downloaded"),
        ("boot-*", "login_page", "arrived damaged"),
        ("first-*", "short", "arrived damaged"),
        ("main-*.js", "login_page", "did not arrive whole"),
        ("chunk-*.js", "missing", "did not arrive whole"),
        ("*.css", "missing", "did not arrive whole"),
    ],
)
def test_a_failed_start_is_explained_and_can_be_tried_again(page, host, errors, files, fault, words):
    errors.expect(".")  # The browser and Pyodide log what they could not read.
    host.faults[files] = fault
    page.goto(host.address)
    expect_state(page, "error")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    retry(page, host, words)
    expect_state(page, "ready")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_first_chart_does_not_wait_for_python_and_a_stalled_download_ends(page, host):
    host.faults["*.bin"] = "held_back"
    page.clock.install()
    page.goto(host.address)
    expect(page.locator("main figure svg").first).to_be_visible()
    expect(page.get_by_text("Downloading Python")).to_be_visible()
    page.clock.fast_forward(30_000)
    retry(page, host, "stopped arriving")
    expect_state(page, "ready")


@pytest.mark.parametrize("fault", ["missing", "flipped"])
def test_a_part_that_fails_later_keeps_the_file_for_another_try(page, host, fault):
    host.faults["reading-*"] = fault
    with page.expect_response("**/reading-*"):
        page.goto(host.address)
    upload(page, "study.csv", TABLE)
    retry(page, host, "Part of Python")
    expect(page.get_by_role("columnheader", name="hours").first).to_be_visible()


def test_the_workbook_reader_is_fetched_only_for_a_workbook_and_again_if_it_fails(page, host):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in TABLE.decode().splitlines():
        book.active.append(line.split(","))
    book.save(file)
    host.faults["workbook-*"] = "flipped"
    page.goto(host.address)
    upload(page, "study.csv", TABLE.replace(b"hours", b"days"))
    expect(page.get_by_role("columnheader", name="days").first).to_be_visible()
    upload(page, "study.xlsx", file.getvalue())
    retry(page, host, "arrived damaged")
    expect(page.get_by_role("columnheader", name="hours").first).to_be_visible()


def test_the_exercise_says_if_a_part_of_python_is_missing(page, host):
    page.goto(f"{host.address}#tab=exercise")
    expect_state(page, "ready")
    host.faults["workbook-*"] = "missing"
    page.get_by_role("textbox", name="Your solution").fill(LOSSES)
    page.get_by_role("button", name="Run").click()
    retry(page, host, "is missing from the site")
    expect(page.get_by_role("heading", name="Passed all 5 cases")).to_be_visible()
