"""The cold start: a new browser, nothing cached, until the first result."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from playwright.sync_api import Page

from benchmarks import hosts
from benchmarks.bench import Bench
from benchmarks.table import Row, at_least, at_most
from benchmarks.visitor import processes

# A middling phone on a fair 4G connection.
SLOWDOWN, PHONE_BYTES_A_SECOND, PHONE_DELAY = 4, 9e6 / 8, 0.06

WATCH = """window.readyAt = new Promise((resolve, reject) => new MutationObserver(() => {
  const state = document.documentElement?.dataset.state;
  if (document.querySelector("main figure svg")) window.chartAt ??= performance.now();
  // The charts from the build are marked stale once Python has loaded, until its own steps replace them.
  if (document.querySelector(".run.stale")) window.hasLoaded = true;
  else if (window.hasLoaded) window.liveAt ??= performance.now();
  if (state === "ready") resolve(performance.now());
  if (state === "error") reject(new Error("The page failed to load."));
}).observe(document, { attributes: true, childList: true, subtree: true }))"""


@dataclass(frozen=True)
class Start:
    ms: float
    megabytes: float
    first_chart_ms: float
    ready_ms: float  # until the whole run has been computed and judged


def _logreg(page: Page) -> float:
    return float(page.evaluate("readyAt.then(() => liveAt)"))


def _stock(page: Page) -> float:
    (wheel,) = (hosts.peers() / "pyodide").glob("numpy*.whl")
    return float(page.evaluate("async wheel => (await import('./peers.js')).startStock(wheel)", wheel.name))


def _webr(page: Page) -> float:
    return float(page.evaluate("async () => (await import('./peers.js')).startWebR()"))


@contextmanager
def _slow_processor(page: Page) -> Iterator[None]:
    """Let the page's process run for a share of the time. DevTools' own throttle would spare the workers."""
    renderers = processes(page, "renderer")
    done = threading.Event()

    def stutter() -> None:
        while not done.is_set():
            for order, seconds in ((signal.SIGSTOP, 0.004 * (SLOWDOWN - 1)), (signal.SIGCONT, 0.004)):
                for renderer in renderers:
                    with suppress(ProcessLookupError):
                        os.kill(renderer, order)
                time.sleep(seconds)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _start(bench: Bench, folder: Path, wait: Callable[[Page], float], compress: bool, phone: bool) -> Start:
    line = hosts.Line(PHONE_BYTES_A_SECOND, PHONE_DELAY) if phone else hosts.Line()
    with hosts.host(folder, line, compress) as address, bench.page() as page:
        page.goto(f"{address}nothing")  # Makes the process that the site will run in.
        page.add_init_script(WATCH)
        time.sleep(2)  # The browser's own start-up is not ours to count.
        with _slow_processor(page) if phone else nullcontext():
            page.goto(address, wait_until="commit" if wait is _logreg else "load")
            ms = wait(page)
        origin, chart = page.evaluate("[performance.timeOrigin, window.chartAt]")
        ready = page.evaluate("readyAt") if wait is _logreg else ms
    return Start(ms, sum(size for when, size in line.sent if when * 1000 < origin + ms) / 1e6, chart, ready)


def _medians(bench: Bench, phone: bool) -> list[Start]:
    """Return the median start of logreg, stock Pyodide and webR. The peers' host gzips if that helps them."""
    rivals = [(bench.site, _logreg, False), (hosts.peers(), _stock, phone), (hosts.peers(), _webr, phone)]
    rounds = [[_start(bench, *rival, phone) for rival in rivals] for _ in range(1 if phone else bench.rounds)]
    return [
        sorted(starts, key=lambda start: start.ms)[len(starts) // 2] for starts in zip(*rounds, strict=True)
    ]


@cache
def _compressed(bench: Bench) -> list[Start]:
    """Start each peer from a host that gzips, which also leaves that host with its files ready."""
    return [_start(bench, hosts.peers(), wait, compress=True, phone=False) for wait in (_stock, _webr)]


def start(bench: Bench) -> Iterator[Row]:
    """the cold start and its bytes, beside stock Pyodide and webR"""
    ours, stock, webr = _medians(bench, phone=False)
    yield Row(
        "First chart on screen", ours.first_chart_ms, "ms", at_least(1), "our first live result", ours.ms
    )
    yield Row("Cold start", ours.ms, "ms", at_least(3), "stock Pyodide and NumPy", stock.ms)
    yield Row("Cold start", ours.ms, "ms", at_least(2), "webR", webr.ms)
    yield Row("Cold start, until the whole run is judged", ours.ready_ms, "ms")
    stock, webr = _compressed(bench)
    what = "Bytes until then, from a host that compresses nothing"
    yield Row(what, ours.megabytes, "MB", at_most(7))
    yield Row(what, ours.megabytes, "MB", at_most(0.5), "stock, gzipped", stock.megabytes)
    yield Row(what, ours.megabytes, "MB", None, "webR, gzipped", webr.megabytes)


def start_phone(bench: Bench) -> Iterator[Row]:
    """the cold start on a slow processor and network (not on Windows)"""
    _compressed(bench)
    ours, stock, webr = _medians(bench, phone=True)
    yield Row("First chart on screen, throttled", ours.first_chart_ms, "ms")
    yield Row("Cold start, throttled", ours.ms, "ms", None, "stock Pyodide and NumPy", stock.ms)
    yield Row("Cold start, throttled", ours.ms, "ms", None, "webR", webr.ms)
