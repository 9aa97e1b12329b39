"""A design with its fit, and the slower things that can be worked out from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from logreg.data.design import Cases, Design
from logreg.data.formula import Effect, Formula, Predictor, spell
from logreg.messages import InputError, Remedy, counted
from logreg.model.work import Work
from logreg.stats import profile
from logreg.stats.distributions import Z95, normal_p
from logreg.stats.estimate import Estimate, NotConverged, estimate
from logreg.stats.inflation import Inflation
from logreg.stats.quality import Ranking

# So many separating terms get their profile intervals without being asked.
PROFILED_AT_ONCE = 10


@dataclass(frozen=True)
class Inference:
    """One coefficient's 95% interval and p-value, from the one method that is named."""

    method: str | None = None
    lower: float | None = None
    upper: float | None = None
    p: float | None = None
    z: float | None = None


@dataclass(frozen=True)
class PredictorTest:
    """The likelihood-ratio test of all the terms that hold a predictor, and its variance inflation."""

    predictor: str
    statistic: float | None
    df: int | None
    p: float | None
    vif: float | None
    terms: int  # how many of its own are estimated; with several, `vif` is the generalised one


class Analysis:
    def __init__(self, design: Design, l2: float = 0.0, standardised: bool = True) -> None:
        self.design, self.cases, self.formula = design, design.cases, design.formula
        self.l2, self.standardised = l2, standardised
        self.total = len(self.cases) if self.cases.counts is None else int(self.cases.counts.sum())
        self.events = int(design.selection.successes.sum())
        if len(self.formula.terms) > self.total and not l2:
            raise InputError(
                f"The model has {counted(len(self.formula.terms), 'term')} but only "
                f"{counted(self.total, 'row')}, so no single fit is best. "
                "Use fewer predictors, or an L2 penalty.",
                Remedy("Use an L2 penalty of 1", {"l2": 1}),
                option="l2",
            )
        self.estimate = self.fit(self.cases)

    def fit(self, cases: Cases, guess: np.ndarray | None = None) -> Estimate:
        """Fit this model to any cases. A `guess` at the coefficients only saves time."""
        objective, scaling = cases.objective(l2=self.l2, skip_zeros=True)
        if self.l2 and not self.standardised:  # Centring alone leaves the penalty as it is.
            if scaling.spreads.max() > 1e100:
                raise InputError("A column is too large to penalise as it is.", option="standardise")
            np.multiply(objective.signed, scaling.spreads[:, None], out=objective.signed)
            scaling = replace(scaling, spreads=np.ones(objective.terms))
        return estimate(objective, scaling, None if guess is None else scaling.to_standard(guess))

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking.of(self.estimate.scores, self.cases.labels, self.cases.counts)

    @cached_property
    def estimated(self) -> list[int]:
        """The terms that are not redundant."""
        dropped = set(self.estimate.basis.dropped)
        return [term for term in range(len(self.formula.terms)) if term not in dropped]

    @cached_property
    def separating(self) -> list[int]:
        return [term for term in self.estimated if self.estimate.infinite[term]]

    @cached_property
    def tallies(self) -> dict[str, dict[str | None, tuple[int, int]]]:
        """The cases and the events at each level of each category, and where a 0/1 column is 1 (as None)."""
        counts = self.cases.counts
        hits = self.cases.labels if counts is None else self.cases.labels * counts
        tallies: dict[str, dict[str | None, tuple[int, int]]] = {}
        for predictor in self.formula.predictors:
            values, levels = self.cases.values[predictor.name], predictor.levels
            if levels or all(((part == 0) | (part == 1)).all() for part in (values[:8], values)):
                codes = values.astype(int)
                cases, events = (np.bincount(codes, each, minlength=2).tolist() for each in (counts, hits))
                named = enumerate(levels) if levels else [(1, None)]
                tallies[predictor.name] = {level: (int(cases[at]), int(events[at])) for at, level in named}
        return tallies

    def profiles(self, intervals: str) -> Work[int, Inference]:
        """Return the work of profiling the terms that need it under this choice of intervals."""
        terms = self.separating if len(self.separating) <= PROFILED_AT_ONCE else []
        if intervals == "profile" and not self.l2:
            terms = list(dict.fromkeys([*self.separating, *self.estimated]))
        return Work("Profiling the likelihood", {term: partial(self._profile, term) for term in terms})

    def wald(self, term: int) -> Inference:
        coefficient, error = self.estimate.coefficients[term], self.estimate.standard_errors[term]
        z = float(coefficient / error)
        return Inference(
            "wald", float(coefficient - Z95 * error), float(coefficient + Z95 * error), normal_p(z), z
        )

    def _profile(self, term: int) -> Inference:
        try:
            lower, upper = profile.interval(self.estimate, term)
            return Inference("profile", lower, upper, profile.zero_test(self.estimate, term).p)
        except NotConverged:
            return Inference()

    def tests(self) -> Work[str, PredictorTest]:
        """Return the work of testing each predictor, and each square and interaction. L2 allows none."""
        singles = [(predictor.name,) for predictor in self.formula.predictors]
        effects = [] if self.l2 else dict.fromkeys([*singles, *self.formula.effects])
        return Work("Testing each predictor", {spell(each): partial(self._test, each) for each in effects})

    @cached_property
    def _inflation(self) -> Inflation:
        return Inflation(self.estimate, self.estimated[1:])

    def _test(self, effect: Effect) -> PredictorTest:
        terms = self.formula.terms
        held = [index for index, term in enumerate(terms) if _holds(term.effect, effect)]
        own = [index for index in self.estimated if terms[index].effect == effect]
        vif = self._inflation.of(own) if own else None
        try:
            test = profile.ratio_test(self.estimate, held)
        except NotConverged:
            return PredictorTest(spell(effect), None, None, None, vif, len(own))
        return PredictorTest(spell(effect), test.statistic, test.df, test.p, vif, len(own))

    def alone(self, predictor: Predictor) -> "Analysis":
        """Return the unpenalised model of the same rows on one predictor."""
        formula = Formula((predictor,), ((predictor.name,),))
        return Analysis(replace(self.design, formula=formula, cases=replace(self.cases, formula=formula)))


def _holds(effect: Sequence[str], part: Effect) -> bool:
    """Say whether `part` is a factor of `effect`, as a is of a^2 and of a:b."""
    return all(effect.count(name) >= part.count(name) for name in part)
