"""Solutions to the exercise as learners write them, and a way to slip a mistake into one."""


def edited(source, *changes):
    """Return `source` with each (old, new) replacement made. The old text must be there."""
    for old, new in changes:
        assert old in source, old
        source = source.replace(old, new)
    return source


LOSSES = """\
import numpy as np

def train_logreg(X, y, learning_rate, iterations):
    X = np.asarray(X, dtype=float)
    y = np.asarray(y, dtype=float)
    A = np.c_[np.ones(len(X)), X]
    w = np.zeros(A.shape[1])
    losses = []
    for step in range(iterations):
        p = 1 / (1 + np.exp(-A @ w))
        loss = -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))
        w -= learning_rate * A.T @ (p - y)
        losses.append(round(loss, 4))
    return np.round(w, 4).tolist(), losses
"""

PROBABILITIES = """\
import numpy as np

def sigmoid(z):
    return 0.5 + 0.5 * np.tanh(z / 2)

def design(X):
    return np.c_[np.ones(len(X)), X]

def train_logistic_regression(X, y, lr=0.1, n_iters=1000):
    A = design(X)
    w = np.zeros(A.shape[1])
    for step in range(n_iters):
        w -= lr * A.T @ (sigmoid(A @ w) - y) / len(y)
    return w

def predict_proba(X, w):
    return sigmoid(design(X) @ w)
"""

PURE_LOSSES = """\
import math

def train_logreg(X, y, learning_rate, iterations):
    if not X:
        return [], []
    rows = [[1.0] + row for row in X]
    w, losses = [0.0] * len(rows[0]), []
    for step in range(iterations):
        ps = [1 / (1 + math.exp(-sum(a * b for a, b in zip(w, row)))) for row in rows]
        losses.append(-sum(math.log(p if t else 1 - p) for p, t in zip(ps, y)))
        for j in range(len(w)):
            w[j] -= learning_rate * sum((p - t) * row[j] for p, t, row in zip(ps, y, rows))
    return [round(v, 4) for v in w], [round(v, 4) for v in losses]
"""

PURE_PROBABILITIES = """\
from math import exp

def sigmoid(z):
    return 1 / (1 + exp(-z)) if z >= 0 else exp(z) / (1 + exp(z))

def predict_proba(X, w):
    return [sigmoid(w[0] + sum(a * b for a, b in zip(w[1:], row))) for row in X]

def train_logistic_regression(X, y, lr=0.1, n_iters=1000):
    w = [0.0] * (len(X[0]) + 1)
    for step in range(n_iters):
        errors = [p - t for p, t in zip(predict_proba(X, w), y)]
        slopes = [sum(errors)] + [sum(e * x for e, x in zip(errors, column)) for column in zip(*X)]
        w = [v - lr * slope / len(y) for v, slope in zip(w, slopes)]
    return w
"""

SEPARATE_BIAS = """\
import numpy as np

def train_logreg(X: np.ndarray, y: np.ndarray, learning_rate: float, iterations: int):
    w, b, losses = np.zeros(X.shape[1]), 0.0, np.empty(iterations)
    for step in range(iterations):
        p = 1 / (1 + np.e ** -(X.dot(w) + b))
        losses[step] = -(y @ np.log(p + 1e-5) + (1 - y) @ np.log(1 - p + 1e-5))
        w = w - learning_rate * X.T.dot(p - y)
        b = b - learning_rate * np.sum(p - y)
    return [float(f"{v:.4f}") for v in [b, *w]], list(losses.round(4))
"""

COLUMNS = """\
import numpy as np

def train_logreg(X, y, learning_rate, iterations):
    y = y.reshape(-1, 1)
    X = np.hstack((np.ones((X.shape[0], 1)), X))
    B = np.zeros((X.shape[1], 1))
    losses = []
    for step in range(iterations):
        p = np.clip(1 / (1 + np.exp(-X @ B)), 1e-7, 1 - 1e-7)
        B -= learning_rate * X.T @ (p - y)
        losses.append(round(float(-np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))), 4))
    return B.flatten().round(4).tolist(), losses
"""

CLASS_WITH_DEMO = """\
from __future__ import annotations
from dataclasses import dataclass
import numpy as np

np.seterr(all="raise")

@dataclass
class Model:
    w: np.ndarray

    def log_probabilities(self, A):
        return -np.logaddexp(0, np.c_[A @ self.w, -A @ self.w])

def predict_proba(A, model):
    return np.exp(model.log_probabilities(A)[:, 1])

def train_logreg(X, y, learning_rate, iterations):
    A = np.insert(X, 0, 1, axis=1)
    model, losses = Model(np.zeros(A.shape[1])), []
    while len(losses) < iterations:
        losses.append(-model.log_probabilities(A)[np.arange(len(y)), y].sum())
        model.w += learning_rate * (y - predict_proba(A, model)) @ A
        print(len(losses), losses[-1])
    return np.round(model.w, 4), np.round(losses, 4)

if __name__ == "__main__":
    from sklearn.linear_model import LogisticRegression
    input("Press Enter")
"""


def with_sigmoid(body):
    return edited(PROBABILITIES, ("return 0.5 + 0.5 * np.tanh(z / 2)", body))


SAFE_SIGMOIDS = {
    "clipped": with_sigmoid("return 1 / (1 + np.exp(-np.clip(z, -30, 30)))"),
    "silenced": with_sigmoid("with np.errstate(over='ignore'): return 1 / (1 + np.exp(-z))"),
    "log-sum": with_sigmoid("return np.exp(-np.logaddexp(0, -z))"),
    "shared exponential": with_sigmoid("e = np.e ** -abs(z); return np.where(z < 0, e, 1) / (1 + e)"),
}
OVERFLOWING_SIGMOIDS = {
    "plain": with_sigmoid("return 1 / (1 + np.exp(-z))"),
    "power": with_sigmoid("return 1 / (1 + np.e ** -z)"),
    "imported": with_sigmoid("from numpy import exp; return 1 / (1 + exp(-z))"),
    "not a number": with_sigmoid("with np.errstate(all='ignore'): return np.exp(z) / (1 + np.exp(z))"),
    "both branches": with_sigmoid("return np.where(z < 0, 1 - 1 / (1 + np.exp(z)), 1 / (1 + np.exp(-z)))"),
    "raising": with_sigmoid("with np.errstate(over='raise'): return 1 / (1 + np.exp(-z))"),
    "math": edited(PURE_PROBABILITIES, (" if z >= 0 else exp(z) / (1 + exp(z))", "")),
}
