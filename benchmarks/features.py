"""Every feature through the page, Python and the command, on a table unlike those of the other benchmarks."""

import csv
import io
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import openpyxl

import logreg
from benchmarks.bench import Bench
from benchmarks.table import Routes
from benchmarks.visitor import FITTED

SIZES = (1000, 100_000)
WORKBOOK_ROWS = 20_000


def _survey(rows: int) -> dict[str, list[object]]:
    """Return 12 skewed, whole, rated, gappy and worded predictors and a rare outcome, by column."""
    random = np.random.default_rng(2718)
    age, income = random.integers(18, 90, rows), random.lognormal(10, 0.8, rows).round(2)
    ratings = np.clip(random.normal(3, 1, (6, rows)) + random.normal(size=rows), 1, 5).round().astype(int)
    smokes = random.random(rows) < 0.2
    scores = 0.03 * age - 0.4 * np.log(income) + 0.2 * ratings[0] + smokes - 0.5
    columns = {
        "age": age,
        "income": np.where(random.random(rows) < 0.03, None, income),  # type: ignore[call-overload]
        "visits": random.negative_binomial(1, 0.2, rows),
        "smokes": np.where(smokes, "yes", "no"),
        "home": random.choice(
            ["Bath, Somerset", "Köln", "Lyon", "São Paulo"], rows, p=[0.6, 0.2, 0.15, 0.05]
        ),
        "year": random.integers(2015, 2025, rows),
        **{f"rating {number}": each for number, each in enumerate(ratings, 1)},
        "outcome": np.where(random.logistic(size=rows) < scores, "yes", "no"),
    }
    return {name: values.tolist() for name, values in columns.items()}


def _csv(columns: dict[str, list[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return out.getvalue().encode()


def _workbook(columns: dict[str, list[object]]) -> bytes:
    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [list(columns), *zip(*columns.values(), strict=True)]:
        sheet.append(row)
    book.save(out)
    return out.getvalue()


def _python(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _command(*arguments: str | Path) -> float:
    command = [sys.executable, "-m", "logreg.cli", *arguments]
    return _python(lambda: subprocess.run(command, check=True, capture_output=True))


def _fit_command(file: Path, *options: str | Path) -> float:
    return _command("fit", file, "--target", "outcome", *options)


def _from_file(bench: Bench, what: str, rows: int, file: Path, features: list[str] | None = None) -> Routes:
    """Time a file until its coefficient table."""
    chosen = ",".join(features or ())
    with bench.visitor("tab=results&target=outcome" + (f"&features={chosen}" if chosen else "")) as visitor:
        page = visitor.upload(file, f"{FITTED} and //option[contains(., '{file.name}')]")
    python = _python(lambda: logreg.fit(logreg.read_table(file), "outcome", features=features).report)
    return Routes(
        what, rows, page, python, _fit_command(file, "--quick", *(["--features", chosen] * bool(chosen)))
    )


def _files(bench: Bench, rows: int) -> Iterator[Routes]:
    survey = _survey(rows)
    yield _from_file(bench, "File to table", rows, bench.file("survey.csv", _csv(survey)))

    # No one in the smallest town has the outcome.
    pairs = zip(survey["home"], survey["outcome"], strict=True)
    separated = survey | {"outcome": ["no" if home == "São Paulo" else outcome for home, outcome in pairs]}
    yield _from_file(bench, "File to table, Firth", rows, bench.file("firth.csv", _csv(separated)))

    levels = min(500, rows // 20)
    clinics: list[object] = [f"clinic {row * 7919 % levels}" for row in range(rows)]
    file = bench.file("clinics.csv", _csv({"clinic": clinics} | survey))
    yield _from_file(
        bench, f"File to table, {levels} levels", rows, file, ["clinic", "age", "income", "smokes"]
    )

    rows = min(rows, WORKBOOK_ROWS)
    yield _from_file(bench, "Workbook to table", rows, bench.file("survey.xlsx", _workbook(_survey(rows))))


def _once_open(bench: Bench, rows: int) -> Iterator[Routes]:
    """In the page and in Python the file is open and fitted. The command starts from nothing each time."""
    file = bench.file("survey.csv", _csv(_survey(rows)))
    table, saved = logreg.read_table(file), file.with_name("model.json")
    model = logreg.fit(table, "outcome")
    with bench.visitor("tab=results") as visitor:
        visitor.upload(file)
        yield Routes(
            "Cross-validation (the command adds the tests)",
            rows,
            visitor.follow("tab=results&seed=2"),
            _python(model.cross_validate),
            _fit_command(file),
        )
        yield Routes(
            "Likelihood-ratio tests",
            rows,
            visitor.follow("tab=results&seed=2&show=statistics"),
            _python(model.tests),
        )
        yield Routes(
            "Saving the model",
            rows,
            visitor.press("Save model"),
            _python(lambda: model.save(saved)),
            _fit_command(file, "--quick", "--save", saved),
        )
        visitor.follow("tab=results&seed=2&show=score,reproduce")
        yield Routes(
            "Scoring a file",
            rows,
            visitor.upload(file, label="Choose a file to score"),
            _python(lambda: list(model.score(logreg.read_table(file)).csv())),
            _command("predict", saved, file),
        )
        yield Routes(
            "Exporting the cleaned rows",
            rows,
            visitor.press("Download the cleaned rows"),
            _python(model.cleaned_rows),
        )
        yield Routes(
            "Profile intervals",
            rows,
            visitor.follow("tab=results&seed=2&intervals=profile"),
            _python(lambda: logreg.fit(table, "outcome", intervals="profile").report),
            _fit_command(file, "--quick", "--intervals", "profile"),
        )
        yield Routes("500 steps, the optimum and the verdict", rows, visitor.follow("tab=train&step=500"))
        yield Routes("Loss surface of two other weights", rows, visitor.follow("step=500&plane=visits,year"))


def features(bench: Bench) -> Iterator[Routes]:
    """each feature through the page, Python and the command, on small and large tables"""
    for usual in SIZES:
        rows = bench.rows(usual, 100)
        yield from _files(bench, rows)
        yield from _once_open(bench, rows)
    rows = bench.rows(1_000_000, 100)
    head, body = _csv(_survey(rows // 10)).split(b"\n", 1)
    yield _from_file(bench, "File to table", rows, bench.file("large.csv", head + b"\n" + body * 10))
