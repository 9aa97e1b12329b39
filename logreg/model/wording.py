"""Results in plain words. An odds ratio is worded as an association, never as a cause."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from logreg.data.formula import Effect, Term
from logreg.messages import counted
from logreg.model.records import Odds, Outcome, Report, TermRow


def amount(value: float) -> str:
    return f"{value:,.12g}"


def ratio(value: float | None) -> str:
    """Return an odds ratio to two decimals, or to two digits where that would read 0.00."""
    if value is None:
        return "∞"
    return f"{value:,.{2 if value < 100 else 0}f}" if 0.095 <= value < 1e6 else f"{value:#.2g}"


def odds_texts(term: TermRow) -> tuple[str, str]:
    """Return a term's odds ratio and its interval as every table prints them. One that is absent is empty."""
    if term.odds is None or term.column is None:
        return "", ""
    ends = f"{ratio(term.odds.lower)} to {ratio(term.odds.upper)}"
    return ratio(term.odds.ratio), ends if term.interval else ""


@dataclass(frozen=True)
class Surroundings:
    """What the sentences need to know of the model around a term."""

    outcome: Outcome
    references: Mapping[str, str | None]
    products: Sequence[Effect]  # the squares and interactions that are not redundant
    per: Mapping[str, float]


def sentence(model: Surroundings, term: Term, odds: Odds | None, tally: tuple[int, int] | None) -> str:
    """Return what a term's odds ratio means. `tally` is the cases and events at its level."""
    outcome, references = model.outcome, model.references
    if odds is None:
        return "This term is constant or follows from earlier ones, so it was dropped."
    if not term.effect:
        return f"The odds of {outcome.event} when every number is 0 and every category is at its reference."
    name, level = term.effect[0], term.levels[0]
    if len(term.effect) > 1:
        return _product(model, term, odds)
    state = f"{name} = {1 if level is None else level}"
    if tally and tally[1] in (0, tally[0]):
        fact = "only events" if tally[1] else "no events"
        cases = counted(tally[0], outcome.unit)
        return f"{state} has {fact} in its {cases}, so the data cannot pin this odds ratio down."

    partners = dict.fromkeys(
        other for effect in model.products if name in effect for other in _rest(effect, name)
    )
    if name in partners:
        return f"The association with {name} bends, so it has no one odds ratio; see the probability curve."
    held = " and ".join(f"{other} is {references[other] or 0}" for other in partners)
    condition = f", where {held}" if held else ", other things equal" if len(references) > 1 else ""
    if tally:
        subject = f"{state}, rather than {references[name] or 0},"
    else:
        subject = f"A rise of {amount(odds.per)} in {name}"
    doubt = odds.lower is not None and odds.lower <= 1 and (odds.upper is None or odds.upper >= 1)
    caveat = ", but the interval includes an odds ratio of 1" if doubt else ""
    return f"{subject} is associated with {_change(odds.ratio)} of {outcome.event}{condition}{caveat}."


def _rest(effect: tuple[str, ...], name: str) -> list[str]:
    rest = list(effect)
    rest.remove(name)
    return rest


def _change(value: float | None) -> str:
    if value is None or value >= 2:
        return f"{ratio(value)} times the odds"
    if value < 0.005:
        return "over 99% lower odds"
    if abs(value - 1) < 0.005:
        return "almost no change in the odds"
    return f"{abs(value - 1):.0%} {'higher' if value > 1 else 'lower'} odds"


def _product(model: Surroundings, term: Term, odds: Odds) -> str:
    names = list(dict.fromkeys(term.effect))
    if len(names) == 1:
        return f"This term lets the association with {names[0]} bend; the probability curve shows how."
    if len(term.effect) > 2:
        return f"This term lets the association with {names[0]} vary with {' and '.join(names[1:])}."
    (first, second), (level, other) = term.effect, term.levels
    subject = first if level is None else f"{first} = {level}"
    if (per := model.per.get(first, 1)) != 1:
        subject += f", per {amount(per)},"
    change = (
        f"for a rise of {amount(model.per.get(second, 1))} in {second}"
        if other is None
        else f"where {second} is {other}, not {model.references[second]}"
    )
    return f"The odds ratio of {subject} is multiplied by {ratio(odds.ratio)} {change}."


def method(report: Report) -> str:
    """Return how the model was fitted, and how its intervals and p-values were found."""
    if report.method == "l2":
        columns = "standardised columns" if report.standardised else "the columns as they are"
        return (
            f"L2 penalty of {amount(report.l2)} on {columns}. "
            "A penalised fit has no standard errors, intervals or p-values."
        )
    if report.method == "mle":
        kind = "Wald" if report.intervals == "wald" else "Profile-likelihood"
        return f"Maximum likelihood. {kind} 95% intervals and p-values."
    profiled = "95% intervals and p-values from the penalised profile likelihood"
    if report.intervals == "wald" and report.separation == "quasi":
        profiled += " for the terms that separate (†), and Wald's for the others"
    return f"Firth's penalised likelihood, as the classes separate. {profiled}."
