"""Runs any Python in the runtime that the site ships, for the tests and the benchmark."""

import re
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

# The standard library's interpreter serves just long enough to put this in its place.
_SERVICE = """
import sys, types, bridge

class Probe:
    def define(self, name, source):
        sys.modules[name] = module = types.ModuleType(name)
        module.__path__ = []
        exec(compile(source, name, "exec"), vars(module))

    def evaluate(self, expression, setup="", **names):
        exec(setup, names)
        return eval(expression, names)

bridge._service = Probe()
"""

_PAGE = """async ([script, source]) => {
  Object.assign(window, await import(script));
  window.probe = (options) => new Runtime({ service: "code:InteractiveInterpreter", ...options });
  window.ready = async (runtime) => {
    await runtime.start();
    await runtime.call("runsource", { source, symbol: "exec" });
    return runtime;
  };
}"""


def open_blank(page: Page, site: str, folder: Path) -> None:
    """Open an empty page of the site, under its content security policy.

    Its globals are the exports of runtime.js, `probe(options)`, which makes a Runtime, and `ready(runtime)`,
    which starts one so that it answers "evaluate" and "define".
    """
    (policy,) = re.findall(
        r"<meta http-equiv=.Content-Security-Policy[^>]*>", (folder / "index.html").read_text("utf-8")
    )
    html = f'<!doctype html>{policy}<link rel="icon" href="data:,">'
    page.route(f"{site}blank.html", lambda route: route.fulfill(body=html, content_type="text/html"), times=1)
    page.goto(f"{site}blank.html")
    (script,) = (folder / "assets").glob("runtime-*.js")
    page.evaluate(_PAGE, [f"{site}assets/{script.name}", _SERVICE])


class Python:
    """A started runtime in a page that `open_blank` opened."""

    def __init__(self, page: Page, full: bool = False) -> None:
        self.runtime = page.evaluate_handle("full => ready(probe({ full }))", full)

    def define(self, name: str, source: str) -> None:
        """Make `source` importable as the module `name`."""
        self._call("define", name=name, source=source)

    def evaluate(self, expression: str, setup: str = "", **names: object) -> Any:
        """Run the statements in `setup` and return the value of `expression`, with `names` defined."""
        return self._call("evaluate", expression=expression, setup=setup, **names)

    def _call(self, method: str, **args: object) -> Any:
        call = """(runtime, [method, args]) => runtime.call(method, args).catch((error) => {
            throw `${error.name}: ${error.message} ${error.detail ?? ""}`;
        })"""
        return self.runtime.evaluate(call, [method, args])
