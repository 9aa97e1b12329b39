"""Times of single calls, in milliseconds. Rivals take turns, and each one's best time counts."""

import io
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np

import logreg
from benchmarks.portable import baseline, data

RATE = 0.01


def race(rounds: int, *rivals: Callable[[], object]) -> list[float]:
    """Return each rival's best time."""
    times = np.empty((rounds, len(rivals)))
    for turn, rival in np.ndindex(times.shape):
        start = time.perf_counter()
        rivals[rival]()
        times[turn, rival] = time.perf_counter() - start
    return [1000 * float(best) for best in times.min(axis=0)]


def _trainers(rows: int, columns: int, steps: int) -> tuple[Callable[[], object], Callable[[], object]]:
    X, y = data.arrays(rows, columns)
    return partial(logreg.train_logreg, X, y, RATE / rows, steps), partial(
        baseline.descend, X, y, RATE, steps
    )


def training(rounds: int, rows: int, columns: int, steps: int) -> list[float]:
    """Return the time of a whole call of `train_logreg`."""
    return race(rounds, _trainers(rows, columns, steps)[0])


def descent(rounds: int, rows: int, columns: int, steps: int) -> list[float]:
    """Return the time of a step for `train_logreg` and the baseline, and for the first without its set-up."""
    ours, theirs, set_up = race(rounds, *_trainers(rows, columns, steps), _trainers(rows, columns, 1)[0])
    return [ours / steps, theirs / steps, (ours - set_up) / (steps - 1)]


def extra_memory(rows: int, columns: int) -> list[float]:
    """Return the most bytes that `train_logreg` allocates at once, and the size of its input."""
    train, _ = _trainers(rows, columns, 3)
    tracemalloc.start()
    train()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return [peak, data.arrays(rows, columns)[0].nbytes]


def fitting(rounds: int, rows: int, columns: int, steps: int) -> list[float]:
    """Return the time of the exact fit with its standard errors, and of `steps` steps of the baseline."""
    X, y = data.arrays(rows, columns)
    return race(rounds, lambda: logreg.fit(X, y).standard_errors, _trainers(rows, columns, steps)[1])


def reading(rounds: int, rows: int, columns: int, kind: str) -> list[float]:
    """Return the time of `read_table` on a kind of file, and of `numpy.loadtxt` on the numeric one."""
    file, numeric = data.csv(rows, columns, kind), data.csv(rows, columns)
    return race(
        rounds,
        lambda: logreg.read_table(file),
        lambda: np.loadtxt(io.BytesIO(numeric), delimiter=",", skiprows=1),
    )
