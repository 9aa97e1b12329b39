"""The page, charts and all."""

from collections.abc import Iterator
from statistics import median

from benchmarks.bench import Bench, timed
from benchmarks.portable import data
from benchmarks.table import Row, at_least, at_most, shape
from benchmarks.visitor import DRAWN, FAILED, FITTED, READY, TRAINED

EXAMPLES = ("overlap", "ring", "penguins", "cancer")
SMALL_DEVICE = "--js-flags=--wasm-max-mem-pages=3200"  # 200 MiB


def training(bench: Bench) -> Iterator[Row]:
    """training through the page, beside the bare function"""
    for usual, columns, steps in ((100_000, 20, 1000), (10_000, 200, 1000)):
        rows, rounds = bench.rows(usual, columns), min(bench.rounds, 2)
        with bench.python() as python:
            (bare,) = timed(python, "training", rounds, rows, columns, steps)
        with bench.visitor() as visitor:
            visitor.upload(
                bench.file("table.csv", data.csv(rows, columns)), f"{DRAWN}//th[contains(., 'x1')]"
            )
            visitor.settle()
            times = []
            for seed in range(2, 2 + rounds):  # A new seed has the page set up afresh, as the function must.
                times.append(visitor.follow(f"steps={steps}&seed={seed}", TRAINED))
                visitor.settle()
        what = f"{steps:,} steps through the page, {shape(rows, columns)}"
        yield Row(what, min(times), "ms", at_most(1.25), "`train_logreg`", bare)


def file_to_table(bench: Bench) -> Iterator[Row]:
    """from choosing a file to its coefficient table, beside webR"""
    for usual, columns, kind in ((100_000, 20, "numeric"), (100_000, 20, "mixed"), (10_000, 200, "numeric")):
        rows = bench.rows(usual, columns)
        content, ours = data.csv(rows, columns, kind), []
        with bench.visitor("tab=results") as visitor:
            for number in range(bench.rounds):
                file = bench.file(f"table-{number}.csv", content)
                ours.append(visitor.upload(file, f"{FITTED} and //option[contains(., '{file.name}')]"))
                visitor.settle()
        with bench.peers() as page:
            page.evaluate("peers.startWebR()")
            page.get_by_label("Table").set_input_files(file)
            theirs = min(page.evaluate("peers.fitInWebR()") for _ in range(min(bench.rounds, 2)))
        what = f"File to coefficient table, {shape(rows, columns)}, {kind}"
        yield Row(what, min(ours), "ms", at_least(5), "webR", theirs)


def smoothness(bench: Bench) -> Iterator[Row]:
    """frame rates and redrawing on the examples; long tasks and Pause on large data"""
    playing, scrubbing, redrawing = {}, {}, {}
    with bench.visitor() as visitor:
        for example in EXAMPLES:
            visitor.follow(f"example={example}&steps=1000&speed=100")
            playing[example] = visitor.page.evaluate("frameRate({ seconds: 2 })")
            scrubbing[example] = visitor.page.evaluate("frameRate({ seconds: 2, scrub: true })")
            box, times = visitor.page.get_by_role("textbox", name="Learning rate", exact=True), []
            for hundredths in range(1, 6):
                box.fill(str(hundredths / 100))
                times.append(visitor.time(box.blur, DRAWN))
                visitor.settle()
            redrawing[example] = median(times)
    for what, rates in (("Playing", playing), ("Scrubbing", scrubbing)):
        slowest = min(rates, key=rates.__getitem__)
        yield Row(f"{what}, the slowest example ({slowest})", rates[slowest], "frames/s", at_least(50))
    slowest = max(redrawing, key=redrawing.__getitem__)
    yield Row(
        f"Redrawing at a new rate, the slowest example ({slowest})", redrawing[slowest], "ms", at_most(100)
    )

    rows = bench.rows(100_000, 20)
    with bench.visitor() as visitor:
        visitor.page.evaluate("longTasks.length = 0")
        visitor.upload(bench.file("table.csv", data.csv(rows, 20)))
        pauses = []
        for seed in range(2, 7):
            visitor.follow(f"steps=1000000&seed={seed}", DRAWN)
            visitor.page.wait_for_timeout(300)
            pauses.append(visitor.press("Pause", READY))
        longest = visitor.page.evaluate("Math.max(50, ...longTasks)")
    yield Row(
        f"Longest main-thread task (50 if none is longer), {shape(rows, 20)}", longest, "ms", at_most(100)
    )
    yield Row(f"Pause until Python is idle, slowest of 5, {shape(rows, 20)}", max(pauses), "ms", at_most(200))


def memory(bench: Bench) -> Iterator[Row]:
    """the browser's memory after many retrainings and files, and running out of it (not on Windows)"""
    rows, retrainings = bench.rows(50_000, 20), max(200 // bench.shrink, 5)
    content = data.csv(rows, 20)
    with bench.visitor("", "--js-flags=--expose-gc") as visitor:

        def load(numbers: range) -> float:
            for number in numbers:
                visitor.upload(bench.file(f"table-{number}.csv", content))
            return visitor.megabytes()

        def retrain(seeds: range) -> float:
            for seed in seeds:
                visitor.follow(f"steps=20&seed={seed}")
            return visitor.megabytes()

        before, after = load(range(6)), load(range(6, 26))  # The page keeps the last five.
        yield Row(
            f"Memory after 20 more files of {shape(rows, 20)}", after, "MB", at_most(1.1), "before", before
        )
        before, after = retrain(range(30)), retrain(range(30, 30 + retrainings))
        yield Row(f"Memory after {retrainings} more retrainings", after, "MB", at_most(1.1), "before", before)

    with bench.visitor("", SMALL_DEVICE) as visitor:
        ms = visitor.upload(bench.file("large.csv", data.csv(600_000, 20)), FAILED)
        visitor.page.get_by_role("alert").filter(has_text="memory").wait_for(timeout=1000)
        yield Row("Out of memory (Python held to 200 MiB): until the message", ms, "ms")
        yield Row(
            "Out of memory: until the next file is trained",
            visitor.upload(bench.file("a.csv", content)),
            "ms",
        )
