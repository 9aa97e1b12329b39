"""The package in the runtime that ships, whose library is bytecode and is mostly fetched on demand."""

from pathlib import Path

import pytest

from tests.browser import tour
from tools.probe import Python, open_blank

IMPORT_ALL = """
import contextlib, importlib, io, pkgutil, warnings

def failures(names):
    for name in names:
        try:
            with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
                module = importlib.import_module(name)
        except Exception as error:
            yield name, repr(error)
        else:
            inside = pkgutil.iter_modules(getattr(module, "__path__", []), f"{name}.")
            yield from failures(each.name for each in inside if not each.name.endswith("__main__"))
"""


@pytest.fixture(scope="module")
def python(browser, site, site_folder):
    with browser.new_context() as context:
        page = context.new_page()
        open_blank(page, site, site_folder)
        started = Python(page)
        started.define("tour", Path(tour.__file__).read_text(encoding="utf-8"))
        yield started


def nearly(value):
    """Let each number in nested lists and mappings differ in its last digits."""
    if isinstance(value, dict):
        return {key: nearly(item) for key, item in value.items()}
    if isinstance(value, list):
        return [nearly(item) for item in value]
    return pytest.approx(value, rel=1e-6, abs=1e-8) if isinstance(value, float) else value


@pytest.mark.parametrize("stop", tour.STOPS)
def test_the_browser_gives_the_native_answers(python, stop):
    shipped = python.evaluate("tour.run(stop)", "import tour", stop=stop)
    assert shipped == nearly(tour.run(stop))


def test_every_module_of_the_package_and_its_dependencies_loads_on_demand(python):
    names = ["logreg", "numpy", "charset_normalizer", "openpyxl"]
    assert python.evaluate("dict(failures(names))", IMPORT_ALL, names=names) == {}
