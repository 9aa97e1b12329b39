"""What a fit reports, as plain data. These names are the keys of the command's JSON and of a saved model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from logreg.messages import Note
from logreg.stats.estimate import Method


@dataclass(frozen=True)
class Outcome:
    target: str
    positive: str | None  # None for grouped rows
    negative: str
    trials: str | None

    @property
    def event(self) -> str:
        """Such as "admit = 1"."""
        return self.target if self.positive is None else f"{self.target} = {self.positive}"

    @property
    def unit(self) -> str:
        return "trial" if self.trials else "row"


@dataclass(frozen=True)
class Odds:
    """An odds ratio with its 95% interval, for a rise of `per` units."""

    per: float
    ratio: float | None
    lower: float | None
    upper: float | None


@dataclass(frozen=True)
class TermRow:
    name: str
    column: str | None  # None for the intercept
    level: str | None
    coef: float | None  # None for a redundant term
    se: float | None
    z: float | None
    p: float | None
    lower: float | None  # the coefficient's 95% interval
    upper: float | None
    interval: str | None  # the method of the interval and of p: "wald" or "profile"
    separates: bool
    odds: Odds | None
    cases: int | None  # at this level, or where a 0/1 column is 1
    events: int | None
    sentence: str


@dataclass(frozen=True)
class Reference:
    column: str
    level: str
    cases: int
    events: int


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    method: Method
    separation: Literal["none", "quasi", "complete"]
    l2: float
    standardised: bool  # whether the penalty acts on standardised columns
    intervals: str
    rows_used: int
    rows_dropped: int
    missing: Mapping[str, int]
    cases: int
    events: int
    terms: Sequence[TermRow]
    references: Sequence[Reference]
    log_likelihood: float
    deviance: float
    null_deviance: float
    df: int | None  # the terms estimated beside the intercept
    chi_squared: float | None  # the test against the intercept alone
    p: float | None
    aic: float | None
    bic: float | None
    mcfadden: float
    nagelkerke: float
    tjur: float
    auc: float
    average_precision: float
    log_loss: float
    brier: float
    notes: Sequence[Note]
