"""Gathers an analysis into the report that the page, Python and the command all show."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial

import numpy as np

from logreg.data.formula import Predictor, Term
from logreg.messages import InputError, Remedy
from logreg.model.analysis import Analysis, Inference
from logreg.model.notes import review
from logreg.model.records import Odds, Outcome, Reference, Report, TermRow
from logreg.model.wording import Surroundings, sentence
from logreg.model.work import Work
from logreg.stats.profile import RatioTest

Units = Mapping[str, float | str] | None


def outcome_of(analysis: Analysis) -> Outcome:
    selection = analysis.design.selection
    return Outcome(selection.target, selection.positive, selection.negative, selection.trials)


def write_report(
    analysis: Analysis, intervals: str, profiles: Mapping[int, Inference], per: Units, threshold: float
) -> Report:
    """A term that needs a profile and is not among `profiles` is reported without an interval."""
    selection, fit, ranking = analysis.design.selection, analysis.estimate, analysis.ranking
    cases, events, size = analysis.total, analysis.events, len(analysis.estimated)
    fitted = ranking.log_likelihood
    null = events * math.log(events / cases) + (cases - events) * math.log1p(-events / cases)
    saturated, binomials = _grouped_constants(selection.successes, selection.totals)
    log_likelihood = fitted + binomials
    test = None if analysis.l2 else RatioTest.of(2 * (fitted - null), size - 1)
    return Report(
        outcome=outcome_of(analysis),
        method=fit.method,
        separation="none" if not fit.separation else "complete" if fit.separation.complete else "quasi",
        l2=analysis.l2,
        standardised=analysis.standardised,
        intervals=intervals,
        rows_used=len(selection.rows),
        rows_dropped=selection.table.rows - len(selection.rows),
        missing=selection.dropped,
        cases=cases,
        events=events,
        terms=term_rows(analysis, intervals, profiles, units(analysis, per)),
        references=[
            Reference(each.name, each.reference, *analysis.tallies[each.name][each.reference])
            for each in analysis.formula.predictors
            if each.reference is not None and len(each.levels or ()) > 1
        ],
        log_likelihood=log_likelihood,
        deviance=max(2 * (saturated - fitted), 0),
        null_deviance=max(2 * (saturated - null), 0),
        df=test.df if test else None,
        chi_squared=test.statistic if test else None,
        p=test.p if test else None,
        aic=2 * size - 2 * log_likelihood if test else None,
        bic=math.log(len(selection.rows)) * size - 2 * log_likelihood if test else None,
        mcfadden=1 - fitted / null,
        nagelkerke=math.expm1(2 * (null - fitted) / cases) / math.expm1(2 * null / cases),
        tjur=ranking.tjur,
        **vars(ranking.quality()),
        notes=review(analysis, outcome_of(analysis), intervals, threshold),
    )


def unadjusted(analysis: Analysis, intervals: str) -> Work[str, list[TermRow]]:
    """Return the work of fitting each predictor alone. Its odds ratios are per unit; see `in_units`."""

    def rows(predictor: Predictor) -> list[TermRow]:
        alone = analysis.alone(predictor)
        return term_rows(alone, intervals, alone.profiles(intervals).run(), {})[1:]

    singles = [each for each in analysis.formula.predictors if (each.name,) in analysis.formula.effects]
    return Work("Fitting each predictor alone", {each.name: partial(rows, each) for each in singles})


def in_units(alone: Work[str, list[TermRow]], per: Mapping[str, float]) -> list[TermRow]:
    """Finish the work of `unadjusted`, and return its rows with odds ratios for the model's own units."""
    return [
        row
        if row.coef is None
        else replace(row, odds=_odds(row.coef, row.lower, row.upper, per.get(name, 1.0)), sentence="")
        for name, rows in alone.run().items()
        for row in rows
    ]


def _odds(coef: float, lower: float | None, upper: float | None, per: float) -> Odds:
    """A ratio too large for float64 is None."""
    logs = (None if value is None else value * per for value in (coef, lower, upper))
    return Odds(per, *(None if log is None or log > 700 else math.exp(log) for log in logs))


def units(analysis: Analysis, per: Units) -> dict[str, float]:
    """Return how many units of each number its odds ratio is for: as asked, or else so that it is legible."""
    fit, terms = analysis.estimate, analysis.formula.terms
    chosen = {each.name: 1.0 for each in analysis.formula.predictors if each.name not in analysis.tallies}
    spread_of = cache(lambda name: analysis.cases.values[name].std() or 1)
    for index in analysis.estimated:
        effect = terms[index].effect
        size = max(abs(fit.coefficients[index]), 0 if analysis.l2 else fit.standard_errors[index])
        is_scaled_alone = len(effect) == 1 and (analysis.standardised or not analysis.l2)
        for name in chosen.keys() & effect:
            spread = fit.scaling.spreads[index] if is_scaled_alone else spread_of(name)
            if (size < 0.02 and spread > 1) or (size > 5 and spread < 0.2):
                chosen[name] = 10.0 ** math.floor(math.log10(spread))
    for name, amount in (per or {}).items():
        try:
            number = float(amount)
        except (TypeError, ValueError):
            number = math.nan
        if not 0 < number < math.inf:
            raise InputError(
                f'The units for "{name}" must be a number above 0, not {amount!r}.',
                Remedy("Use the default units", {"per": {name: None}}),
                option="per",
            )
        if (column := analysis.design.selection.table.column(name).name) in chosen:
            chosen[column] = number
    return chosen


def term_rows(
    analysis: Analysis, intervals: str, profiles: Mapping[int, Inference], per: Mapping[str, float]
) -> list[TermRow]:
    fit, formula = analysis.estimate, analysis.formula
    dropped, effects = set(fit.basis.dropped), {formula.terms[index].effect for index in analysis.estimated}
    products = [effect for effect in formula.products if effect in effects]
    around = Surroundings(outcome_of(analysis), formula.references, products, per)

    def row(index: int, term: Term) -> TermRow:
        coef = None if index in dropped else float(fit.coefficients[index])
        has_error = coef is not None and not analysis.l2
        separates = coef is not None and bool(fit.infinite[index])
        found = profiles.get(index, Inference())
        if has_error and intervals == "wald" and not separates:
            found = analysis.wald(index)
        tally = analysis.tallies.get(term.effect[0], {}).get(term.level) if len(term.effect) == 1 else None
        step = math.prod((per.get(name, 1.0) for name in term.effect), start=1.0)
        ratio = None if coef is None else _odds(coef, found.lower, found.upper, step)
        return TermRow(
            term.name,
            term.column,
            term.level,
            coef,
            se=float(fit.standard_errors[index]) if has_error else None,
            z=found.z,
            p=found.p,
            lower=found.lower,
            upper=found.upper,
            interval=found.method,
            separates=separates,
            odds=ratio,
            cases=tally[0] if tally else None,
            events=tally[1] if tally else None,
            sentence=sentence(around, term, ratio, tally),
        )

    return [row(index, term) for index, term in enumerate(formula.terms)]


def _grouped_constants(successes: np.ndarray, totals: np.ndarray | None) -> tuple[float, float]:
    """Return the saturated model's log-likelihood, and the log of the rows' binomial coefficients."""
    if totals is None:
        return 0.0, 0.0
    counts = np.stack([successes, totals - successes])
    saturated = (counts * np.log(np.where(counts > 0, counts / totals, 1))).sum()
    log_factorials = [math.fsum(map(math.lgamma, (each + 1).tolist())) for each in (totals, counts.ravel())]
    return float(saturated), log_factorials[0] - log_factorials[1]
