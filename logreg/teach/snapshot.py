"""What the Train tab draws: a run as far as it has gone, and one step of it."""

from dataclasses import dataclass

import numpy as np

from logreg.teach.rows import Page
from logreg.teach.surface import Surface
from logreg.teach.verdict import Verdict
from logreg.teach.view import Picture, Scene
from logreg.teach.worked import Worked


@dataclass(frozen=True)
class Frame:
    step: int
    reached: int  # the latest step that has been taken
    loss: float
    gap: float | None  # how far that is above the optimum, once that is known
    held_out_loss: float | None
    accuracy: float
    weights: np.ndarray  # in the data's own units
    position: np.ndarray  # the two weights on the loss surface's axes, as they are trained
    gradient: np.ndarray  # along those two
    picture: Picture
    histogram: np.ndarray
    mean_probabilities: np.ndarray  # of label 0, and of label 1
    worked: Worked | None
    page: Page | None


@dataclass(frozen=True)
class History:
    length: int
    done: bool
    steps: np.ndarray
    losses: np.ndarray
    held_out_losses: np.ndarray
    gaps: np.ndarray | None  # each loss above the optimum's, once that is known
    path: np.ndarray  # steps × 2, over the loss surface
    slope: float  # the length of the first gradient there
    start: np.ndarray  # the first weights, as they are trained
    end: np.ndarray  # the latest weights, in the data's own units


@dataclass(frozen=True)
class Best:
    loss: float
    weights: np.ndarray | None  # in the data's own units; None without a finite optimum
    wrong_signs: list[int]  # the terms whose latest weight has the other sign
    surface: Surface | None  # None when the bias is the only weight


@dataclass(frozen=True)
class Snapshot:
    terms: list[str]
    plane: list[int]
    rate: float
    safe_rate: float
    scene: Scene
    history: History
    frame: Frame
    best: Best | None  # None until it has been worked out
    verdict: Verdict | None  # None until then, and until the run is done
