"""Predictions for new rows, from nothing but what a saved model holds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from logreg.core.objective import sigmoid
from logreg.core.products import blocks, combine, multiply
from logreg.data.column import Format
from logreg.data.export import Cells, csv_pieces
from logreg.data.formula import Formula
from logreg.data.levels import find
from logreg.data.names import unique_names
from logreg.data.receipt import named_lines
from logreg.data.table import Table
from logreg.messages import InputError, Note, counted, listed
from logreg.model.analysis import Analysis
from logreg.model.extrapolation import unfamiliar
from logreg.model.records import Outcome
from logreg.model.report import outcome_of
from logreg.stats.distributions import Z95

NOTES_PASSED_ON = ("encoding", "other_sheets", "repeated_names", "mixed_units")
MOST_REASONS = 5
CURVE_POINTS = 81


@dataclass(frozen=True)
class Band:
    """Probabilities with their 95% confidence intervals, which a penalised fit does not have."""

    probability: np.ndarray
    lower: np.ndarray | None
    upper: np.ndarray | None


@dataclass(frozen=True)
class Scored:
    table: Table
    probabilities: np.ndarray  # NaN for a row that could not be scored
    predicted: np.ndarray  # the outcome's value at the threshold, or ""
    reasons: Mapping[int, str]  # why, for each such row
    doubts: Sequence[Note] = ()  # on columns that are unlike those that the model was fitted to

    def csv(self) -> Iterator[str]:
        """Yield the CSV in pieces: the cells as written, the predictions, and `reason` if any row has one."""
        added = ["probability", "predicted", *(["reason"] if self.reasons else [])]
        names = unique_names([*self.table.names, *added])[0]
        return csv_pieces("Writing the predictions", names, self.table.rows, self._columns)

    def _columns(self, block: slice) -> Iterator[Cells]:
        yield from zip(*self.table.cells(block), strict=True)
        yield from (self.probabilities[block], self.predicted[block])
        if self.reasons:
            yield [self.reasons.get(row, "") for row in range(self.table.rows)[block]]

    @property
    def notes(self) -> list[Note]:
        """What was not scored, and why. Most notes on cells are left out: the model reads those."""
        receipt = self.table.receipt
        notes = [note for note in receipt.notes if note.id in NOTES_PASSED_ON]
        if receipt.skipped:
            notes.append(
                Note("skipped", f"Left out as no part of the table: {named_lines(receipt.skipped)}.")
            )
        return [*notes, *self.doubts, *self._unscored()]

    def _unscored(self) -> list[Note]:
        if not self.reasons:
            return []
        rows: dict[str, list[int]] = {}
        for row in sorted(self.reasons):
            rows.setdefault(self.reasons[row], []).append(row)
        causes = [
            f"{reason} ({counted(len(found), 'row')}, from line {self.table.line(found[0]):,})"
            for reason, found in list(rows.items())[:MOST_REASONS]
        ]
        more = '; see the "reason" column for the rest' if len(rows) > MOST_REASONS else ""
        text = f"{counted(len(self.reasons), 'row')} could not be scored: {'; '.join(causes)}{more}."
        return [Note("not_scored", text)]


@dataclass(frozen=True)
class Scorer:
    outcome: Outcome
    formula: Formula
    formats: Mapping[str, Format]  # how each predictor's cells are read
    typical: Mapping[str, float]  # each predictor's median, or the index of its commonest level
    ranges: Mapping[str, Sequence[float]]  # each number's lowest and highest value
    coefficients: np.ndarray  # 0 for a redundant term
    centres: np.ndarray
    error_root: np.ndarray | None  # a score's standard error is ‖error_root·(terms − centres)‖
    threshold: float

    @classmethod
    def of(cls, analysis: Analysis, threshold: float = 0.5) -> "Scorer":
        fit, cases, predictors = analysis.estimate, analysis.cases, analysis.formula.predictors
        table = analysis.design.selection.table
        numbers = {each.name: cases.values[each.name] for each in predictors if not each.levels}
        return cls(
            outcome_of(analysis),
            analysis.formula,
            {each.name: table.column(each.name).format for each in predictors},
            {
                each.name: cases.typical(each) if each.levels else _median(numbers[each.name], cases.counts)
                for each in predictors
            },
            {name: [float(values.min()), float(values.max())] for name, values in numbers.items()},
            fit.coefficients,
            fit.scaling.centres,
            None if analysis.l2 else fit.weights_root / fit.scaling.spreads,
            threshold,
        )

    def read(self, table: Table) -> tuple[dict[str, np.ndarray], dict[int, str]]:
        """Return each predictor's values in a new table, and what is wrong with each row that lacks one."""
        predictors = self.formula.predictors
        present = set(table.names)
        absent = [
            each.name
            for each in predictors
            if each.name not in present and find(each.name, table.names) is None
        ]
        if absent:
            raise InputError(
                f"The model needs the column{'s' * (len(absent) > 1)} {listed(absent, 20)}, but the new rows "
                f"have only {listed(table.names, 20)}."
            )
        values, reasons = {}, dict[int, str]()
        for predictor in predictors:
            column, stored = table.column(predictor.name), self.formats[predictor.name]
            reading = (
                column.categories_as(predictor.levels, stored)
                if predictor.levels
                else column.numbers_as(stored)
            )
            values[predictor.name] = reading.values
            for row, problem in reading.problems.items():
                reasons[row] = f"{reasons[row]}, and {problem}" if row in reasons else problem
        return values, reasons

    def score(self, table: Table, threshold: float | None = None) -> Scored:
        values, reasons = self.read(table)
        probabilities = self.band(values, table.rows, intervals=False).probability
        for row in np.flatnonzero(np.isnan(probabilities)).tolist():
            reasons.setdefault(row, "its numbers are too large to score")
        probabilities[list(reasons)] = np.nan
        classes = np.array([self.outcome.negative, self.outcome.positive or self.outcome.target, ""], object)
        is_positive = probabilities >= (self.threshold if threshold is None else threshold)
        predicted = classes[np.where(np.isnan(probabilities), 2, is_positive)]
        doubts = (
            unfamiliar(name, values[name], ends, self.typical[name]) for name, ends in self.ranges.items()
        )
        return Scored(table, probabilities, predicted, reasons, list(filter(None, doubts)))

    def curve(self, name: str) -> tuple[np.ndarray | tuple[str, ...], Band]:
        """Return one predictor's levels or a run over its range, and the band with the others typical."""
        (levels,) = (each.levels for each in self.formula.predictors if each.name == name)
        if levels:
            run = np.arange(float(len(levels)))
        else:
            low, high = self.ranges[name]
            run = np.linspace(low, high, CURVE_POINTS if low < high else 1)
        values = {other: np.full(len(run), usual) for other, usual in self.typical.items()}
        return levels or run, self.band(values | {name: run}, len(run))

    def band(self, values: Mapping[str, np.ndarray], rows: int, intervals: bool = True) -> Band:
        """Return the probabilities of `rows` cases, with Wald's intervals from the log-odds."""
        root = self.error_root if intervals else None
        scores, errors = np.empty(rows), np.empty(rows)
        with np.errstate(all="ignore"):
            for block in blocks(rows, len(self.coefficients)):
                columns = self.formula.encode(
                    {name: each[block] for name, each in values.items()}, len(scores[block])
                )
                scores[block] = combine(self.coefficients, columns)
                if root is not None:
                    errors[block] = np.linalg.norm(multiply(root, columns - self.centres[:, None]), axis=0)
            if root is None:
                return Band(sigmoid(scores), None, None)
            return Band(sigmoid(scores), sigmoid(scores - Z95 * errors), sigmoid(scores + Z95 * errors))


def _median(values: np.ndarray, counts: np.ndarray | None) -> float:
    """Return the lower median, which unlike the mean is a value that some case has."""
    if counts is None:
        middle = (len(values) - 1) // 2
        return float(np.partition(values, middle)[middle])
    order = np.argsort(values)
    return float(values[order[np.searchsorted(counts[order].cumsum(), counts.sum() / 2)]])
