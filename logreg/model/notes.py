"""What a statistician looking over the user's shoulder would say, each with its remedy where there is one."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from logreg.data.defaults import is_identifier
from logreg.data.formula import Predictor, spell
from logreg.data.levels import distinct
from logreg.messages import Note, Remedy, counted, listed
from logreg.model.analysis import PROFILED_AT_ONCE, Analysis
from logreg.model.records import Outcome

EVENTS_A_TERM = 10
MOST_REMEDIES = 4
# The notes on the file and its columns that bear on a result, and so belong in its report.
# fmt: off
BEARING = {
    "commas", "doubtful_total", "frequency_table", "merged_levels", "missing_code", "mixed_units", "na_level",
    "no_trials", "one_against_rest", "skipped_rows", "word_missing",
}
# fmt: on


def review(analysis: Analysis, outcome: Outcome, intervals: str, threshold: float) -> list[Note]:
    """Return the notes on a fit, the gravest first."""
    selection = analysis.design.selection
    return [
        *(note for note in (*selection.table.notes, *selection.notes) if note.id in BEARING),
        *_leaks(analysis),
        *_separation(analysis, outcome, intervals),
        *_dropped_rows(analysis),
        *_repeated_identifiers(analysis),
        *_few_events(analysis),
        *_tiny_references(analysis, outcome),
        *_redundant(analysis),
        *_rare_outcome(analysis, outcome, threshold),
    ]


def unused_options(
    analysis: Analysis,
    positive: object,
    categorical: Iterable[str],
    reference: Iterable[str],
    per: Iterable[str],
) -> Iterator[Note]:
    """Name what was asked for and has no effect. On the page, the controls show that."""
    selection = analysis.design.selection
    if positive is not None and selection.trials:
        yield Note(
            "unused_option",
            f'The positive value "{positive}" has no effect: "{selection.target}" counts the events out of '
            f'"{selection.trials}".',
        )
    categories, numbers = (
        list(dict.fromkeys(selection.table.column(name).name for name in names))
        for names in ([*categorical, *reference], per)
    )
    if absent := [name for name in dict.fromkeys(categories + numbers) if name not in selection.features]:
        yield Note(
            "unused_option", f"Not among the predictors, so an option has no effect: {listed(absent)}."
        )
    if levelled := [name for name in numbers if name in analysis.tallies]:
        yield Note("unused_option", f"Units have no effect on categories or 0/1 columns: {listed(levelled)}.")


def _without(analysis: Analysis, name: str) -> list[Remedy]:
    """Return the remedy of removing a predictor, unless it is the only one."""
    features = [each.name for each in analysis.formula.predictors if each.name != name]
    products = analysis.formula.products
    change: dict[str, object] = {"features": features}
    if any(name in effect for effect in products):
        change["terms"] = [spell(effect) for effect in products if name not in effect]
    return [Remedy(f'Remove "{name}"', change)] if features else []


def _predicts_alone(analysis: Analysis, predictor: Predictor) -> bool:
    if predictor.levels:
        return all(events in (0, cases) for cases, events in analysis.tallies[predictor.name].values())
    values, is_event = analysis.cases.values[predictor.name], analysis.cases.labels == 1
    for rows in (slice(0, 64), slice(None)):  # A few rows nearly always settle it.
        events, others = values[rows][is_event[rows]], values[rows][~is_event[rows]]
        if len(events) and len(others) and events.min() <= others.max() and others.min() <= events.max():
            return False
    return True


def _leaks(analysis: Analysis) -> Iterator[Note]:
    if names := [each.name for each in analysis.formula.predictors if _predicts_alone(analysis, each)]:
        verb = "predicts" if len(names) == 1 else "each predict"
        yield Note(
            "leak",
            f'{listed(names)} alone {verb} "{analysis.design.selection.target}" perfectly. Such a column may '
            "restate the outcome, or be known only afterwards; if so, remove it.",
            [remedy for name in names[:MOST_REMEDIES] for remedy in _without(analysis, name)],
        )


def _separation(analysis: Analysis, outcome: Outcome, intervals: str) -> Iterator[Note]:
    separation = analysis.estimate.separation
    if separation is None:
        return
    if separation.complete:
        predictors = analysis.formula.predictors
        alone = [each.name for each in predictors if _predicts_alone(analysis, each)]
        names = alone or [each.name for each in predictors]
        together = "" if alone or len(names) == 1 else " together"
        text = (
            f"Complete separation: {listed(names)}{together} can split the two outcomes without one mistake."
        )
    else:
        counts = analysis.cases.counts
        cases = separation.rows.sum() if counts is None else counts[separation.rows].sum()
        text = (
            f"Partial separation: the outcome of {counted(cases, outcome.unit)} can be predicted perfectly "
            f"from {listed(_separating_names(analysis), 12)}."
        )
    text += " Ordinary estimates would be infinite, so Firth's are shown, which stay finite."
    remedies = []
    if len(analysis.separating) > PROFILED_AT_ONCE and intervals != "profile":
        text += f" The {len(analysis.separating):,} terms that separate get their intervals on request."
        remedies.append(Remedy("Work out profile intervals", {"intervals": "profile"}))
    yield Note("separation", text, remedies)


def _separating_names(analysis: Analysis) -> Sequence[str]:
    """Return the terms that separate. Where a reference level does, its column stands for all its levels.

    Of many terms only the columns are named, so that none goes unmentioned.
    """
    names, columns = [], list[str]()
    for index in analysis.separating:
        term = analysis.formula.terms[index]
        columns += filter(None, [term.column])
        if len(term.effect) == 1 and term.level is not None:
            cases, events = analysis.tallies[term.effect[0]][term.level]
            names.append(term.name if events in (0, cases) else term.effect[0])
        elif term.column:
            names.append(term.column)
    return list(dict.fromkeys(names if len(set(names)) <= MOST_REMEDIES else columns))


def _dropped_rows(analysis: Analysis) -> Iterator[Note]:
    selection = analysis.design.selection
    table, lost = selection.table, selection.table.rows - len(selection.rows)
    if lost <= table.rows / 10 or not selection.dropped:
        return
    gaps = {name: table.column(name).missing for name in selection.dropped}
    lone = np.sum(list(gaps.values()), axis=0) == 1
    regained = {name: int((gaps[name] & lone).sum()) for name in gaps if name in selection.features}
    best = max(regained, key=regained.__getitem__, default=None)
    text = (
        f"{lost:,} of {counted(table.rows, 'row')} ({lost / table.rows:.0%}) were dropped for missing values"
    )
    if best and regained[best]:
        text += f', and may differ from the rest. Removing "{best}" regains {regained[best]:,}.'
        yield Note("rows_dropped", text, _without(analysis, best))
    else:
        yield Note(
            "rows_dropped", f"{text} in {listed(list(gaps))}. Removing no single predictor regains any."
        )


def _repeated_identifiers(analysis: Analysis) -> Iterator[Note]:
    selection = analysis.design.selection
    for column in selection.table.columns:
        if column.name in (selection.target, selection.trials) or not is_identifier(column):
            continue
        values = column.categories()[1] if column.values is None else column.values
        present = values[selection.rows][~column.missing[selection.rows]]
        different = len(distinct(present))
        # An identifier that is in the model as a category has had its groups allowed for.
        if different < len(present) and column.name not in selection.categorical:
            yield Note(
                "repeated_identifier",
                f'The identifier "{column.name}" repeats: {counted(len(present), "row")} share '
                f"{counted(different, 'value')}. If rows with the same one are not independent, the "
                "intervals are too narrow and the cross-validated figures too good.",
            )


def _few_events(analysis: Analysis) -> Iterator[Note]:
    rarer, terms = min(analysis.events, analysis.total - analysis.events), len(analysis.estimated) - 1
    if rarer < EVENTS_A_TERM * terms and not analysis.l2:
        noun = "event" if rarer == analysis.events else "non-event"
        yield Note(
            "few_events",
            f"Only {counted(rarer, noun)} for {counted(terms, 'term')}: {rarer * 10 // terms / 10:g} a "
            f"term, where {EVENTS_A_TERM} is the usual minimum. "
            "The estimates may be unstable and too extreme.",
            [Remedy("Shrink them with an L2 penalty", {"l2": 1})],
        )


def _tiny_references(analysis: Analysis, outcome: Outcome) -> Iterator[Note]:
    facts, remedies = [], []
    for predictor in analysis.formula.predictors:
        if predictor.reference is None:
            continue
        tally = analysis.tallies[predictor.name]
        commonest = max(tally, key=lambda level: tally[level][0])
        (cases, events), most = tally[predictor.reference], tally[commonest][0]
        is_tiny = (cases < 10 and most >= 2 * cases) or (
            min(events, cases - events) < 10 and most >= 5 * cases
        )
        if is_tiny and len(tally) > 2:  # With two levels, swapping them only inverts the ratio.
            facts.append(
                f'"{predictor.reference}" of "{predictor.name}" has only {counted(cases, outcome.unit)} '
                f"({counted(events, 'event')})"
            )
            change = {"reference": {predictor.name: commonest}}
            remedies.append(Remedy(f'Compare "{predictor.name}" with "{commonest}"', change))
    if facts:
        yield Note(
            "tiny_reference",
            "A tiny reference level makes every comparison with it imprecise: "
            f"{'; '.join(facts[:MOST_REMEDIES])}.",
            remedies[:MOST_REMEDIES],
        )


def _redundant(analysis: Analysis) -> Iterator[Note]:
    if names := [analysis.formula.terms[index].name for index in analysis.estimate.basis.dropped]:
        yield Note(
            "redundant",
            f"Dropped {counted(len(names), 'redundant term')}, constant or following exactly from earlier "
            f"ones: {listed(names, 8)}.",
        )


def _rare_outcome(analysis: Analysis, outcome: Outcome, threshold: float) -> Iterator[Note]:
    share = analysis.events / analysis.total
    found = int(analysis.ranking.confusion(np.array([threshold])).true_positives[0])
    if share <= 0.2 and share < threshold / 2 and found <= analysis.events / 20:
        lower = float(f"{share:.2g}")
        yield Note(
            "rare_outcome",
            f"Only {100 * share:.2g}% of {outcome.unit}s have {outcome.event}, so a threshold of "
            f"{threshold:g} finds {found or 'none'} of the {counted(analysis.events, 'event')}.",
            [Remedy(f"Use a threshold of {lower:g}", {"threshold": lower})],
        )
