"""Seeded data: correlated columns on unlike scales, and labels drawn from a logistic model."""

from functools import lru_cache

import numpy as np

LEVELS = np.array(["north", "south", "east", "west", "centre"])
DISTINCT_ROWS = 100_000  # A longer file repeats them.


@lru_cache(maxsize=1)
def arrays(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(rows + columns)
    X = random.standard_normal((rows, columns))
    X += 0.5 * random.standard_normal((rows, 1))
    scores = np.einsum("ij,j->i", X, random.standard_normal(columns)) * 1.5 / np.sqrt(columns) - 0.4
    X *= random.uniform(0.5, 5, columns)
    X += random.uniform(-2, 2, columns)
    return X, (random.logistic(size=rows) < scores).astype(float)


def csv(rows: int, columns: int, kind: str = "numeric") -> bytes:
    """Return a file with the outcome "y" last.

    `kind` is "numeric", "mixed" (every fourth column is words), "gaps" (one cell in 200 is empty) or
    "decimal commas".
    """
    X, y = arrays(min(rows, DISTINCT_ROWS), columns)
    cells = np.array([f"{value:.5f}" for value in X.ravel().tolist()], object).reshape(X.shape)
    if kind == "mixed":
        cells[:, ::4] = LEVELS[np.floor(X[:, ::4]).astype(int) % len(LEVELS)]
    if kind == "gaps":
        cells[np.random.default_rng(0).random(X.shape) < 0.005] = ""
    head = "".join(f"x{index}," for index in range(columns)) + "y\n"
    body = "".join(f"{','.join(row)},{label:.0f}\n" for row, label in zip(cells.tolist(), y, strict=True))
    if kind == "decimal commas":
        head, body = (text.replace(",", ";").replace(".", ",") for text in (head, body))
    return head.encode() + body.encode() * (rows // len(X))
