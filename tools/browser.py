"""Finds or installs the Chromium that the tests and the benchmark drive."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

from tools.programs import run

SETTING = "LOGREG_BROWSER"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge")


def find(playwright: Playwright) -> str | None:
    """Return the browser that the setting names, or one on PATH, or Playwright's own if it is installed."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return found
        raise SystemExit(f'{SETTING} names "{chosen}", which is not a program.')
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, NAMES)), own if Path(own).exists() else None)


def install_if_missing() -> None:
    with sync_playwright() as playwright:
        if find(playwright):
            return
    if subprocess.call([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]) == 0:
        return
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        raise SystemExit(
            f"No browser could be installed. Install Chromium or Chrome, or name one in {SETTING}."
        )
    run("apt-get", "update")
    run("apt-get", "install", "--yes", "--no-install-recommends", "chromium", "fonts-dejavu-core")


def launch(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(executable_path=find(playwright), args=["--disable-quic", *flags])


if __name__ == "__main__":
    install_if_missing()
