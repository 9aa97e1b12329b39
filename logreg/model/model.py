"""`fit`, `load` and the `Model` that they return."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from logreg.data.design import build_design
from logreg.messages import InputError, Note
from logreg.model import storage, summary
from logreg.model.analysis import Analysis, PredictorTest
from logreg.model.inputs import as_table, training_table
from logreg.model.notes import unused_options
from logreg.model.records import Report, TermRow
from logreg.model.report import Units, in_units, unadjusted, units, write_report
from logreg.model.reproduce import Recipe, cleaned_rows, recipe
from logreg.model.scoring import Band, Scored, Scorer
from logreg.model.validation import Validated, Validation
from logreg.settings import SETTINGS


class Model:
    """A fitted logistic regression: its report and its predictions. This is all that a saved one holds."""

    def __init__(self, scorer: Scorer, report: Report) -> None:
        self.scorer, self.report = scorer, report

    def __repr__(self) -> str:
        return f"<Model of {self.scorer.outcome.event} with {len(self.names):,} terms>"

    @property
    def coefficients(self) -> np.ndarray:
        """The intercept and then each term, in the data's own units. A redundant term has 0."""
        return self.scorer.coefficients.copy()

    @property
    def names(self) -> list[str]:
        """The name of each coefficient."""
        return [term.name for term in self.scorer.formula.terms]

    @property
    def standard_errors(self) -> np.ndarray:
        """One for each coefficient; NaN for a redundant term and under L2."""
        return np.array([term.se for term in self.report.terms], float)

    @property
    def notes(self) -> Sequence[Note]:
        return self.report.notes

    def summary(self) -> str:
        """Return the coefficient table, the model's statistics and the notes, as text."""
        return "\n\n".join([summary.of_report(self.report), *(f"Note: {note.text}" for note in self.notes)])

    def score(self, rows: Any, threshold: float | None = None) -> Scored:
        """Return the probability and the class of each new row, or the reason that it has none."""
        table = as_table(rows, [each.name for each in self.scorer.formula.predictors])
        return self.scorer.score(table, None if threshold is None else SETTINGS["threshold"].check(threshold))

    def predict_proba(self, rows: Any) -> np.ndarray:
        """Return each new row's probability; NaN where it has a gap or a level that was never seen."""
        return self.score(rows).probabilities

    def predict(self, rows: Any, threshold: float | None = None) -> np.ndarray:
        """Return each new row's predicted outcome: a number or a boolean if the outcome is one, else text.

        A row with no probability gets NaN, or empty text.
        """
        predicted, outcome = self.score(rows, threshold).predicted, self.scorer.outcome
        negative, positive = _value(outcome.negative), _value(outcome.positive or "")
        if negative is None or positive is None:
            return predicted
        values = np.where(predicted == outcome.positive, positive, negative)
        return np.where(predicted == "", np.nan, values) if "" in predicted else values

    def predict_interval(self, rows: Any) -> Band:
        """Return each new row's probability with its 95% confidence interval."""
        table = as_table(rows, [each.name for each in self.scorer.formula.predictors])
        values, reasons = self.scorer.read(table)
        band = self.scorer.band(values, table.rows)
        for array in vars(band).values():
            if array is not None:
                array[list(reasons)] = np.nan
        return band

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model as JSON. If that fails, an existing file is left as it was."""
        storage.write(path, storage.dumps(self.scorer, self.report).encode())


class FittedModel(Model):
    """A model that still has its data, and so can work out more. Its report is written when first needed."""

    def __init__(
        self, analysis: Analysis, intervals: str, per: Units, threshold: float, unused: Sequence[Note]
    ) -> None:
        self.analysis, self._unused = analysis, unused
        self._intervals, self._per, self._threshold = intervals, units(analysis, per), threshold

    @cached_property
    def scorer(self) -> Scorer:  # type: ignore[override]
        return Scorer.of(self.analysis, self._threshold)

    @cached_property
    def report(self) -> Report:  # type: ignore[override]
        profiles = self.analysis.profiles(self._intervals).run()
        return write_report(self.analysis, self._intervals, profiles, self._per, self._threshold)

    @property
    def coefficients(self) -> np.ndarray:
        return self.analysis.estimate.coefficients.copy()

    @property
    def standard_errors(self) -> np.ndarray:
        fit = self.analysis.estimate
        errors = np.full(len(fit.coefficients), np.nan)
        if not self.analysis.l2:
            errors[self.analysis.estimated] = fit.standard_errors[self.analysis.estimated]
        return errors

    @property
    def notes(self) -> Sequence[Note]:
        """The notes on the file and on the choice of columns, and then those on the fit."""
        selection = self.analysis.design.selection
        first = [*selection.table.notes, *selection.notes, *self._unused]
        return [*first, *(note for note in self.report.notes if note not in first)]

    def tests(self) -> list[PredictorTest]:
        """Return each predictor's likelihood-ratio test and variance inflation factor."""
        return list(self.analysis.tests().run().values())

    def unadjusted(self) -> list[TermRow]:
        """Return each predictor's terms from a model of it alone, on the same rows."""
        return in_units(unadjusted(self.analysis, self._intervals), self._per)

    def cross_validate(self, folds: int = 5, seed: int = 1) -> Validated:
        """Return how well the model predicts rows that it was not fitted to."""
        folds, seed = SETTINGS["folds"].check(folds), SETTINGS["seed"].check(seed)
        validation = Validation(self.analysis, folds, seed)
        return Validated(**vars(validation.ranking.quality()), folds=validation.folds, seed=seed)

    def reproduce(self) -> Recipe:
        """Return Python and R code for the same model. It reads the file that `cleaned_rows` gives."""
        return recipe(self.analysis, self._intervals)

    def cleaned_rows(self) -> str:
        """Return the rows and columns that were fitted, as CSV."""
        return cleaned_rows(self.analysis)


def fit(
    data: Any,
    target: Any,
    *,
    positive: object = None,
    trials: str | None = None,
    features: Sequence[str] | None = None,
    categorical: Sequence[str] | None = None,
    reference: Mapping[str, object] | None = None,
    terms: Sequence[str] | None = None,
    degree: int = 1,
    l2: float = 0.0,
    standardise: bool = True,
    intervals: str = "wald",
    per: Mapping[str, float] | None = None,
    threshold: float = 0.5,
) -> FittedModel:
    """Fit a logistic regression exactly: `fit(table, "outcome")`, `fit(dataframe, "outcome")` or `fit(X, y)`.

    With `l2`, (l2/2)·‖w‖² is added to the summed loss, on standardised columns unless `standardise` is off.
    Where the classes separate, the estimate is Firth's. docs/reference.md describes every argument.
    """
    degree, l2, intervals, threshold = (
        SETTINGS[name].check(value)
        for name, value in {
            "degree": degree,
            "l2": l2,
            "intervals": intervals,
            "threshold": threshold,
        }.items()
    )
    table, target, every_column = training_table(data, target)
    design = build_design(
        table,
        target,
        positive=None if positive is None else str(positive),
        trials=trials,
        features=every_column if features is None else _names(features),
        categorical=_names(categorical or ()),
        reference={name: str(level) for name, level in (reference or {}).items()},
        terms=_names(terms or ()),
        degree=degree,
    )
    analysis = Analysis(design, l2, standardise)
    unused = unused_options(analysis, positive, _names(categorical or ()), reference or (), per or ())
    return FittedModel(analysis, intervals, per, threshold, list(unused))


def load(path: str | os.PathLike[str]) -> Model:
    """Open a model that the page, Python or the command saved."""
    try:
        return Model(*storage.loads(Path(path).read_bytes()))
    except InputError as refusal:
        raise InputError(f"{os.fspath(path)}: {refusal}") from None


def _value(label: str) -> float | None:
    """Return the number or the boolean that an outcome's label spells, if it does."""
    with suppress(ValueError):
        if isinstance(value := json.loads(label.lower()), int | float):
            return value
    return None


def _names(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else [str(name) for name in names]
