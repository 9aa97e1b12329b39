"""Results in plain words. An odds ratio is worded as an association, never as a cause."""

from collections.abc import Mapping

from logreg.data.formula import Formula, Term
from logreg.messages import counted
from logreg.model.records import Odds, Outcome, Report


def amount(value: float) -> str:
    return f"{value:,.12g}"


def ratio(value: float | None) -> str:
    """Return an odds ratio to two decimals, or to two digits where that would read 0.00."""
    if value is None:
        return "∞"
    return f"{value:,.{2 if value < 100 else 0}f}" if 0.095 <= value < 1e6 else f"{value:#.2g}"


def sentence(
    formula: Formula, outcome: Outcome, term: Term, odds: Odds | None, tally: tuple[int, int] | None
) -> str:
    """Return what a term's odds ratio means. `tally` is the cases and events at its level."""
    if odds is None:
        return "This term is constant or follows from earlier ones, so it was dropped."
    if not term.effect:
        return f"The odds of {outcome.event} when every number is 0 and every category is at its reference."
    references = formula.references
    name, level = term.effect[0], term.levels[0]
    if len(term.effect) > 1:
        return _product(term, odds, references)
    state = f"{name} = {1 if level is None else level}"
    if tally and tally[1] in (0, tally[0]):
        fact = "only events" if tally[1] else "no events"
        cases = counted(tally[0], outcome.unit)
        return f"{state} has {fact} in its {cases}, so the data cannot pin this odds ratio down."

    partners = dict.fromkeys(
        other for effect in formula.products if name in effect for other in _rest(effect, name)
    )
    held = " and ".join(f"{other} is {references[other] or 0}" for other in partners)
    condition = f", where {held}" if held else ", other things equal" if len(references) > 1 else ""
    if tally:
        subject = f"{state}, rather than {references[name] or 0},"
    else:
        subject = f"Each extra {amount(odds.per)} in {name}"
    doubt = odds.lower is not None and odds.lower <= 1 and (odds.upper is None or odds.upper >= 1)
    caveat = ", but the interval includes no difference" if doubt else ""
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


def _product(term: Term, odds: Odds, references: Mapping[str, str | None]) -> str:
    names = list(dict.fromkeys(term.effect))
    if len(names) == 1:
        return f"This term lets the association with {names[0]} bend; the probability curve shows how."
    if len(term.effect) > 2:
        return f"This term lets the association with {names[0]} vary with {' and '.join(names[1:])}."
    (first, second), (level, other) = term.effect, term.levels
    subject = first if level is None else f"{first} = {level}"
    change = (
        f"for each extra 1 in {second}"
        if other is None
        else f"where {second} is {other}, not {references[second]}"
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
