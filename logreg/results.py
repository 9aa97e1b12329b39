"""What the Results tab asks for. Each public method is one action, and takes all the page's settings.

The fit is kept while the data, the columns and the penalty stay the same. A slow part is worked on for a
moment at each call and answers None until it is whole, so that other calls get their turn.
An action that takes `saved`, the text of a model file, answers for that model instead of the page's.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from logreg.data.export import file_bytes
from logreg.data.levels import find
from logreg.data.reader import read_table
from logreg.latest import Latest
from logreg.model import storage, summary, wording
from logreg.model.analysis import Analysis, Inference, PredictorTest
from logreg.model.records import Report, TermRow
from logreg.model.report import in_units, term_rows, unadjusted, units, write_report
from logreg.model.reproduce import Recipe, cleaned_rows, recipe
from logreg.model.scoring import Scorer
from logreg.model.validation import Validation
from logreg.model.work import Work
from logreg.settings import SETTINGS, pick
from logreg.stats.quality import Ranking
from logreg.workspace import MAX_BYTES, Settings, Workspace

Parts = dict[tuple[object, ...], Any]
T = TypeVar("T")

SLICE_SECONDS = 0.25
SLIDER_STEPS = 100
PREVIEW_ROWS = 8
PREVIEW_COLUMNS = 12


class Results:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._fit = Latest[tuple[Analysis, Parts]]()
        self._opened = Latest[tuple[Scorer, Report]]()

    def table(self, settings: Settings, saved: str | None = None) -> dict[str, Any]:
        """Return the report at once. `profiling` says that some intervals are still to come."""
        if saved is not None:
            (scorer, report), numbers, profiling = self._open(saved), {}, False
            threshold = scorer.threshold
        else:
            report, numbers = self._report(settings), units(self._analysis(settings), None)
            threshold, profiling = _chosen(settings, "threshold"), not self._profiles(settings).finished
        return {
            "report": vars(report) | {"terms": _printed(report.terms)},
            "threshold": threshold,
            "event": report.outcome.event,
            "method": wording.method(report),
            "numbers": list(numbers.items()),
            "profiling": profiling,
        }

    def profiles(self, settings: Settings) -> dict[str, Any]:
        """Return the table's terms with the intervals found so far. `pending` says to ask again."""
        work = self._profiles(settings)
        pending, intervals = not _advance(work), _chosen(settings, "intervals")
        terms = term_rows(self._analysis(settings), intervals, work.done, self._per(settings))
        return {"terms": _printed(terms), "pending": pending}

    def unadjusted(self, settings: Settings) -> list[dict[str, Any]] | None:
        work = self._unadjusted(settings)
        return _printed(in_units(work, self._per(settings))) if _advance(work) else None

    def tests(self, settings: Settings) -> list[PredictorTest] | None:
        work = self._part(settings, Analysis.tests)
        return list(work.done.values()) if _advance(work) else None

    def quality(self, settings: Settings) -> dict[str, Any]:
        return _quality(self._analysis(settings).ranking, _chosen(settings, "threshold"))

    def validation(self, settings: Settings) -> dict[str, Any] | None:
        validation = self._part(settings, Validation, _chosen(settings, "folds"), _chosen(settings, "seed"))
        if not _advance(validation.work):
            return None
        return {"folds": validation.folds, **_quality(validation.ranking, _chosen(settings, "threshold"))}

    def predictors(self, settings: Settings, saved: str | None = None) -> list[dict[str, Any]]:
        """Return what a form needs to ask for one case."""
        scorer = self._scorer(settings, saved)
        return [
            {
                "name": each.name,
                "levels": each.levels,
                "typical": scorer.typical[each.name],
                "range": scorer.ranges.get(each.name),
            }
            for each in scorer.formula.predictors
        ]

    def what_if(
        self, settings: Settings, case: Mapping[str, float], saved: str | None = None
    ) -> dict[str, Any]:
        """Score one case: a number or a level's index for each predictor that is not to be typical."""
        scorer = self._scorer(settings, saved)
        values = {name: np.array([case.get(name, usual)], float) for name, usual in scorer.typical.items()}
        band = {key: None if end is None else end[0] for key, end in vars(scorer.band(values, 1)).items()}
        beyond = [
            {"name": name, "low": low, "high": high}
            for name, (low, high) in scorer.ranges.items()
            if not low <= values[name][0] <= high
        ]
        return band | {"beyond": beyond}

    def curve(self, settings: Settings, predictor: str, saved: str | None = None) -> dict[str, Any]:
        values, band = self._scorer(settings, saved).curve(predictor)
        return {"predictor": predictor, "values": values, **vars(band)}

    def score(
        self,
        settings: Settings,
        data: bytes | None = None,
        reading: Settings | None = None,
        threshold: float | None = None,
        saved: str | None = None,
    ) -> dict[str, Any]:
        """Score a second file, read as `reading` says, or the open one. `threshold` replaces the model's."""
        if data is None:
            table = self._workspace.table(settings)
            if table.may_lack_rows:
                table = self._workspace.table({**settings, "all_rows": True})
        else:
            how = pick({**(reading or {}), "all_rows": True}, "reading")
            table = read_table(data, max_bytes=MAX_BYTES, **how)
        scorer = self._scorer(settings, saved)
        if threshold is not None:
            scorer = replace(scorer, threshold=SETTINGS["threshold"].check(threshold))
        scored, top = scorer.score(table), slice(PREVIEW_ROWS)
        return {
            "rows": table.rows,
            "scored": table.rows - len(scored.reasons),
            "threshold": scorer.threshold,
            "notes": scored.notes,
            "names": table.names[:PREVIEW_COLUMNS],
            "cells": [row[:PREVIEW_COLUMNS] for row in table.cells(top)],
            "probabilities": scored.probabilities[top],
            "predicted": scored.predicted[top].tolist(),
            "file": file_bytes(scored.csv()),
        }

    def coefficients_file(self, settings: Settings, saved: str | None = None) -> np.ndarray:
        if saved is not None:
            return file_bytes([summary.coefficients_csv(self._open(saved)[1])])
        self._profiles(settings).run()
        alone = (
            in_units(self._unadjusted(settings), self._per(settings))
            if _chosen(settings, "unadjusted")
            else []
        )
        return file_bytes([summary.coefficients_csv(self._report(settings), alone)])

    def model_file(self, settings: Settings) -> str:
        self._profiles(settings).run()
        return storage.dumps(self._scorer(settings, None), self._report(settings))

    def recipe(self, settings: Settings) -> Recipe:
        return recipe(self._analysis(settings), _chosen(settings, "intervals"))

    def rows_file(self, settings: Settings) -> np.ndarray:
        return file_bytes([cleaned_rows(self._analysis(settings))])

    def _kept(self, settings: Settings) -> tuple[Analysis, Parts]:
        l2 = _chosen(settings, "l2")
        penalty = l2, _chosen(settings, "standardise") or not l2
        key = self._workspace.design_key(settings), penalty
        return self._fit.get(key, lambda: (Analysis(self._workspace.design(settings), *penalty), {}))

    def _analysis(self, settings: Settings) -> Analysis:
        return self._kept(settings)[0]

    def _part(self, settings: Settings, make: Callable[..., T], *choices: object) -> T:
        """Return `make(analysis, *choices)`, made only once for each fit."""
        (analysis, parts), key = self._kept(settings), (make, *choices)
        if key not in parts:
            parts[key] = make(analysis, *choices)
        part: T = parts[key]
        return part

    def _profiles(self, settings: Settings) -> Work[int, Inference]:
        return self._part(settings, Analysis.profiles, _chosen(settings, "intervals"))

    def _unadjusted(self, settings: Settings) -> Work[str, list[TermRow]]:
        return self._part(settings, unadjusted, _chosen(settings, "intervals"))

    def _per(self, settings: Settings) -> dict[str, float]:
        """Units are kept for columns that are unticked or renamed, and those have no box to clear them in."""
        analysis, asked = self._analysis(settings), _chosen(settings, "per") or {}
        used = analysis.design.selection.features
        return units(analysis, {name: each for name, each in asked.items() if find(name, used) is not None})

    def _report(self, settings: Settings) -> Report:
        intervals, threshold = _chosen(settings, "intervals"), _chosen(settings, "threshold")
        profiles = self._profiles(settings).done
        return write_report(self._analysis(settings), intervals, profiles, self._per(settings), threshold)

    def _scorer(self, settings: Settings, saved: str | None) -> Scorer:
        if saved is not None:
            return self._open(saved)[0]
        return replace(self._part(settings, Scorer.of), threshold=_chosen(settings, "threshold"))

    def _open(self, saved: str) -> tuple[Scorer, Report]:
        return self._opened.get(saved, lambda: storage.loads(saved))


def _chosen(settings: Settings, name: str) -> Any:
    return SETTINGS[name].check(settings.get(name))


def _printed(terms: Iterable[TermRow]) -> list[dict[str, Any]]:
    """Add each odds ratio and its interval as text, so that a table and a sentence cannot differ."""
    return [vars(term) | {"printed": wording.odds_texts(term)} for term in terms]


def _advance(work: Work[Any, Any]) -> bool:
    work.run(SLICE_SECONDS)
    return work.finished


def _quality(ranking: Ranking, threshold: float) -> dict[str, Any]:
    """The counts are given at every stop of the slider, so that it needs no call, and at `threshold`."""
    return {
        **vars(ranking.quality()),
        "curve": ranking.curve(),
        "calibration": ranking.calibration(),
        "confusion": ranking.confusion(np.append(np.arange(SLIDER_STEPS + 1) / SLIDER_STEPS, threshold)),
    }
