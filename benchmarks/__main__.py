"""Prints each of logreg's figures beside its peer's from the same run."""

import argparse
import os
import platform
import tempfile
from itertools import groupby
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import features, functions, page, start
from benchmarks.bench import Bench
from tools import ROOT, browser

BENCHMARKS = {
    function.__name__.replace("_", "-"): function
    for function in (
        start.start,
        start.start_phone,
        functions.descent,
        functions.descent_native,
        page.training,
        page.file_to_table,
        functions.reading,
        functions.fit,
        functions.fit_native,
        functions.peak_memory,
        page.smoothness,
        page.memory,
        features.features,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="build.py bench",
        description=__doc__,
        epilog="\n".join(f"{name:16}{function.__doc__}" for name, function in BENCHMARKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="the benchmarks to run (default: all)")
    parser.add_argument("--rounds", type=int, default=3, help="how often each is timed (default: 3)")
    parser.add_argument(
        "--shrink", type=int, default=1, metavar="N", help="divide the sizes by N, for a trial"
    )
    chosen = parser.parse_args()
    if unknown := [name for name in chosen.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(BENCHMARKS)}")

    site = Path(os.environ.get("LOGREG_SITE", ROOT / "dist"))
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        bench = Bench(playwright, site, Path(scratch), chosen.rounds, chosen.shrink)
        with browser.launch(playwright) as chromium:
            print(f"{os.cpu_count()} cores, {platform.system()} on {platform.machine()}.", end=" ")
            print(f"Chromium {chromium.version}.")
        print(f"Natively, Python {platform.python_version()} and NumPy {np.__version__}.")
        rows = (row for name in chosen.names or BENCHMARKS for row in BENCHMARKS[name](bench))
        for header, table in groupby(rows, key=lambda row: row.HEADER):
            print(f"\n{header}")
            for row in table:
                print(row, flush=True)


main()
