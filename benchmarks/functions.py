"""The package's functions, called directly, in the browser and natively."""

import math
import time
import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np

import logreg
from benchmarks.bench import Bench, timed
from benchmarks.portable import data, timings
from benchmarks.table import Row, at_least, at_most, shape

# Rows, columns and the steps of one call.
DESCENTS = ((200, 2, 5000), (100_000, 20, 200), (10_000, 200, 200), (10_000, 1000, 50), (100_000, 1000, 15))
AGREEMENT = 1e-6


def _descents(bench: Bench) -> Iterator[tuple[int, int, int]]:
    for rows, columns, steps in DESCENTS:
        yield bench.rows(rows, columns), columns, max(steps // bench.shrink, 5)


def descent(bench: Bench) -> Iterator[Row]:
    """a descent step in the browser, beside the baseline loop and TensorFlow.js"""
    for rows, columns, steps in _descents(bench):
        what, small = f"Descent step, {shape(rows, columns)}", columns == 2
        with bench.python() as python:
            ours, baseline, bare = timed(python, "descent", bench.rounds, rows, columns, steps)
        yield Row(what, ours, "ms", at_least(1.5 if small else 3), "baseline", baseline)
        with bench.peers() as page:
            size = {"rounds": bench.rounds, "rows": rows, "columns": columns, "steps": steps}
            theirs = page.evaluate("size => peers.stepInTensorFlow(size)", size)
        yield Row(
            f"{what}, set-up apart", bare, "ms", None if small else at_least(1), "TensorFlow.js", theirs
        )


def descent_native(bench: Bench) -> Iterator[Row]:
    """a descent step natively, beside the baseline loop"""
    for rows, columns, steps in _descents(bench):
        ours, baseline, _ = timings.descent(bench.rounds, rows, columns, steps)
        yield Row(
            f"Descent step natively, {shape(rows, columns)}", ours, "ms", at_least(1), "baseline", baseline
        )


def reading(bench: Bench) -> Iterator[Row]:
    """read_table in the browser, beside numpy.loadtxt"""
    cases = [(100_000, kind) for kind in ("numeric", "mixed", "gaps", "decimal commas")] + [
        (1_000_000, "numeric")
    ]
    for usual, kind in cases:
        rows = bench.rows(usual, 20)
        with bench.python() as python:
            ours, bare = timed(python, "reading", bench.rounds, rows, 20, kind)
        target = at_most(2 if kind == "numeric" else 4)
        yield Row(f"Reading, {shape(rows, 20)}, {kind}", ours, "ms", target, "`loadtxt`, numeric", bare)


def fit(bench: Bench) -> Iterator[Row]:
    """the exact fit in the browser, beside steps of the baseline loop"""
    for usual, columns, steps in ((100_000, 20, 15), (10_000, 200, 60)):
        rows = bench.rows(usual, columns)
        with bench.python() as python:
            ours, baseline = timed(python, "fitting", bench.rounds, rows, columns, steps)
        what = f"Fit with standard errors, {shape(rows, columns)}"
        yield Row(what, ours, "ms", at_most(1), f"{steps} baseline steps", baseline)


def _statsmodels(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    from statsmodels.discrete.discrete_model import Logit

    fitted = Logit(y, np.column_stack([np.ones(len(y)), X])).fit(disp=False)
    return np.array([fitted.params, fitted.bse])


def _scikit_learn(X: np.ndarray, y: np.ndarray, solver: str, tolerance: float) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    with warnings.catch_warnings(action="ignore"):
        fitted = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=10_000).fit(X, y)
    return np.r_[fitted.intercept_, fitted.coef_[0]]  # type: ignore[no-any-return]


def _contenders(X: np.ndarray, y: np.ndarray, optimum: np.ndarray) -> Iterator[tuple[str, float]]:
    """Yield each solver with its loosest tolerance that reaches the optimum, unless it is plainly slower."""
    patience = math.inf
    for solver in ("newton-cholesky", "lbfgs"):
        for power in range(3, 13):
            start = time.perf_counter()
            error = abs(_scikit_learn(X, y, solver, 10.0**-power) - optimum).max()
            taken = time.perf_counter() - start
            if taken > patience:
                break
            if error < AGREEMENT:
                patience = 2 * taken
                yield solver, 10.0**-power
                break


def _native_fit(bench: Bench, rows: int, columns: int) -> Iterator[Row]:
    X, y = data.arrays(rows, columns)
    optimum = _statsmodels(X, y)
    model = logreg.fit(X, y)
    np.testing.assert_allclose([model.coefficients, model.standard_errors], optimum, rtol=0, atol=AGREEMENT)

    ours, theirs = timings.race(
        bench.rounds, lambda: logreg.fit(X, y).standard_errors, partial(_statsmodels, X, y)
    )
    yield Row(
        f"Fit natively with standard errors, {shape(rows, columns)}",
        ours,
        "ms",
        at_least(2),
        "statsmodels",
        theirs,
    )

    solvers = {name: partial(_scikit_learn, X, y, name, each) for name, each in _contenders(X, y, optimum[0])}
    ours, *times = timings.race(bench.rounds, lambda: logreg.fit(X, y).coefficients, *solvers.values())
    theirs, solver = min(zip(times, solvers, strict=True))
    yield Row(
        f"Fit natively, {shape(rows, columns)}", ours, "ms", at_least(1), f"scikit-learn, {solver}", theirs
    )


def fit_native(bench: Bench) -> Iterator[Row]:
    """logreg.fit natively, beside statsmodels and scikit-learn"""
    for rows, columns in ((100_000, 20), (10_000, 200), (100_000, 200)):
        yield from _native_fit(bench, bench.rows(rows, columns), columns)


def peak_memory(bench: Bench) -> Iterator[Row]:
    """the memory that training takes in the browser, beside its input"""
    rows = bench.rows(100_000, 1000)
    with bench.python() as python:
        extra, given = timed(python, "extra_memory", rows, 1000)
    yield Row(
        f"Peak memory on top of the input, {shape(rows, 1000)}",
        extra / 1e6,
        "MB",
        at_most(1.2),
        "the input",
        given / 1e6,
    )
