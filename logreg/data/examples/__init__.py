"""The built-in data sets, each with the settings that it opens on."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

import numpy as np

from logreg.core import chance
from logreg.core.objective import sigmoid
from logreg.data.table import Table

SIMULATED = "Simulated data."


@dataclass(frozen=True)
class Example:
    id: str
    title: str
    about: str
    credit: str
    settings: Mapping[str, object]
    table: Callable[[], Table]


def _outcomes(random: Random, scores: np.ndarray, no: str, yes: str) -> list[str]:
    """Draw each row's outcome from the logistic model."""
    return [yes if hit else no for hit in chance.uniform(random, len(scores)) < sigmoid(scores)]


def _overlap() -> Table:
    random, rows = Random(7), 140
    studied = (0.5 + 9 * chance.uniform(random, rows)).round(1)
    slept = (6.8 + 1.2 * chance.normal(random, rows)).round(1)
    result = _outcomes(random, 1.0 * (studied - 4.4) + 1.2 * (slept - 6.8), "fail", "pass")
    return Table.from_columns({"hours studied": studied, "hours slept": slept, "result": result})


def _blobs() -> Table:
    random, labels = Random(3), np.arange(80) % 2
    x1, x2 = ((centre * (2 * labels - 1) + 0.7 * chance.normal(random, 80)).round(2) for centre in (1.6, 1.1))
    return Table.from_columns({"x1": x1, "x2": x2, "y": labels})


def _ring() -> Table:
    random, labels = Random(5), np.arange(120) % 2
    radii = np.where(labels, 1.0, 2.1) + 0.45 * chance.normal(random, 120)
    angles = 2 * np.pi * chance.uniform(random, 120)
    x1, x2 = (radii * np.cos(angles)).round(2), (radii * np.sin(angles)).round(2)
    return Table.from_columns({"x1": x1, "x2": x2, "y": labels})


def _scales() -> Table:
    random, rows = Random(11), 160
    distance = (0.2 + 4.8 * chance.uniform(random, rows)).round(1)
    area = (85 + 25 * chance.normal(random, rows)).round()
    sold = _outcomes(random, 0.06 * (area - 85) - 1.1 * (distance - 2.6), "no", "yes")
    return Table.from_columns({"km to centre": distance, "area (m²)": area, "sold": sold})


def _four_points() -> Table:
    return Table.from_columns({"x1": [1, -0.5, 2, -2], "x2": [0.5, -1.5, 1.5, -1], "y": [1, 0, 1, 0]})


def _six_points() -> Table:
    return Table.from_columns({"x": [0, 1, 2, 8, 9, 10], "y": [0, 0, 0, 1, 1, 1]})


def _file(name: str) -> Table:
    from logreg.data.reader import read_table  # The opening example is simulated, and starts without it.

    return read_table(os.path.join(os.path.dirname(__file__), name))


EXAMPLES = {
    example.id: example
    for example in (
        Example(
            "overlap",
            "Exam results (overlap)",
            "Who passes, given hours of study and of sleep? No line gets everyone right.",
            SIMULATED,
            {"target": "result", "positive": "pass", "rate": 0.5, "steps": 800},
            _overlap,
        ),
        Example(
            "blobs",
            "Two blobs",
            "Two groups that a straight line can part.",
            SIMULATED,
            {"target": "y"},
            _blobs,
        ),
        Example(
            "ring",
            "A ring",
            "One class surrounds the other, so the boundary needs squares to bend round it.",
            SIMULATED,
            {"target": "y", "degree": 2},
            _ring,
        ),
        Example(
            "scales",
            "Flats (badly scaled)",
            "Which flats sell? One column's numbers are 35 times the other's.",
            SIMULATED,
            {"target": "sold", "standardise": False},
            _scales,
        ),
        Example(
            "four-points",
            "Textbook: four points",
            "The worked example of train_logreg: summed loss, rate 0.01, 20 steps.",
            "",
            {"target": "y", "loss": "sum", "rate": 0.01, "steps": 20, "standardise": False},
            _four_points,
        ),
        Example(
            "six-points",
            "Textbook: six points",
            "The worked example of train_logistic_regression: mean loss, rate 0.5, 5,000 steps.",
            "",
            {"target": "y", "rate": 0.5, "steps": 5000, "standardise": False},
            _six_points,
        ),
        Example(
            "penguins",
            "Palmer penguins",
            "Can a penguin's sex be told from its measurements?",
            "Gorman, Williams and Fraser (2014), Palmer Station LTER; Horst, Hill and Gorman (2020). CC0.",
            {"target": "sex", "features": ["body_mass_g", "bill_depth_mm"]},
            lambda: _file("penguins.csv"),
        ),
        Example(
            "cancer",
            "Wisconsin breast cancer",
            "Is a tumour malignant, given measurements of its cells' nuclei?",
            "Wolberg, Mangasarian, Street and Street (1993), UCI Machine Learning Repository. CC BY 4.0.",
            {
                "target": "diagnosis",
                "positive": "malignant",
                "features": ["mean_radius", "mean_texture", "mean_smoothness", "mean_concavity"],
                "steps": 1500,
            },
            lambda: _file("cancer.csv"),
        ),
    )
}
OPENING = EXAMPLES["overlap"]
