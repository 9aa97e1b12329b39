"""What every benchmark is given."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page, Playwright

from benchmarks import hosts
from benchmarks.visitor import Visitor
from tools import browser
from tools.probe import Python, open_blank

PATIENCE_MS = 180_000


@dataclass(frozen=True)
class Bench:
    playwright: Playwright
    site: Path
    scratch: Path
    rounds: int
    shrink: int  # Divides the numbers of rows and repeats, to try the benchmark itself.

    def rows(self, usual: int, columns: int) -> int:
        return min(usual, max(usual // self.shrink, 10 * columns, 200))

    def file(self, name: str, content: bytes) -> Path:
        (self.scratch / name).write_bytes(content)
        return self.scratch / name

    @contextmanager
    def page(self, *flags: str) -> Iterator[Page]:
        """Yield a page in a browser of its own, with nothing cached or compiled."""
        with browser.launch(self.playwright, *flags) as launched:
            page = launched.new_page(viewport={"width": 1440, "height": 900})
            page.set_default_timeout(PATIENCE_MS)
            yield page

    @contextmanager
    def visitor(self, fragment: str = "", *flags: str) -> Iterator[Visitor]:
        """Yield a visitor to the site, once it has loaded."""
        with hosts.host(self.site, hosts.Line()) as address, self.page(*flags) as page:
            yield Visitor(page, f"{address}#{fragment}")

    @contextmanager
    def python(self) -> Iterator[Python]:
        """Yield the runtime that ships, with `timings` importable."""
        with hosts.host(self.site, hosts.Line()) as address, self.page() as page:
            open_blank(page, address, self.site)
            python = Python(page)
            python.define("benchmarks", "")
            python.define("benchmarks.portable", "")
            for name in ("baseline", "data", "timings"):
                python.define(
                    f"benchmarks.portable.{name}", (hosts.HERE / f"portable/{name}.py").read_text("utf-8")
                )
            yield python

    @contextmanager
    def peers(self) -> Iterator[Page]:
        """Yield a page whose global `peers` is benchmarks/peers/peers.js."""
        with hosts.host(hosts.peers(), hosts.Line()) as address, self.page() as page:
            page.goto(address)
            page.evaluate("async () => { window.peers = await import('./peers.js') }")
            yield page


def timed(python: Python, function: str, *arguments: object) -> list[float]:
    """Call a function of `timings` in the browser."""
    setup = "from benchmarks.portable import timings"
    return list(python.evaluate(f"timings.{function}(*arguments)", setup, arguments=arguments))
