"""A choice of outcome and predictors, checked against a table, with the rows that it leaves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from logreg.data.column import Column
from logreg.data.defaults import default_features, guess_frequency, guess_target, looks_like_codes, mixed_note
from logreg.data.outcome import RESHAPE, Outcome, grouped, labelled
from logreg.data.table import Table
from logreg.messages import InputError, Note, Remedy, counted, listed


@dataclass(frozen=True)
class Selection:
    table: Table
    target: str
    positive: str | None  # None for grouped rows
    negative: str  # a label for the other class
    outcome_values: tuple[str, ...]
    trials: str | None
    features: tuple[str, ...]
    categorical: tuple[str, ...]  # every feature that is treated as categories
    left_out: Mapping[str, str]  # unused columns that are no default predictors, each with the reason
    suggested_categorical: tuple[str, ...]
    rows: np.ndarray  # the indices of the rows that are used
    dropped: Mapping[str, int]  # for each column in use that has gaps, how many
    successes: np.ndarray  # for each row used: 0 or 1, or a count
    totals: np.ndarray | None  # for each row used, its trials
    notes: tuple[Note, ...]


def select(
    table: Table,
    target: str | None = None,
    *,
    positive: str | None = None,
    features: Sequence[str] | None = None,
    categorical: Sequence[str] = (),
    trials: str | None = None,
) -> Selection:
    """Resolve the names, apply the defaults, and refuse what cannot be fitted."""
    outcome_column = table.column(guess_target(table) if target is None else target)
    trials_column = None if trials is None else table.column(trials)
    target, trials = outcome_column.name, trials_column.name if trials_column else None
    as_categories = _columns(table, categorical)
    defaults, left_out = default_features(table, target, trials)
    if features is None:  # To call a column categorical is to ask for it.
        wanted = {*defaults, *(column.name for column in as_categories)} - {target, trials}
        predictors = [column for column in table.columns if column.name in wanted]
    else:
        predictors = _columns(table, features)
    names = tuple(column.name for column in predictors)
    left_out = {name: reason for name, reason in left_out.items() if name not in names}

    outcome = (
        grouped(outcome_column, trials_column) if trials_column else labelled(table, outcome_column, positive)
    )
    if target in names:
        raise InputError(f'"{target}" is the outcome, so it cannot be a predictor too.', option="features")
    if features is None and not predictors:
        reasons = f" Left out: {_with_reasons(left_out)}." if left_out else ""
        raise InputError(f'There is no column to predict "{target}" from.{reasons}', option="features")
    for column in predictors:
        if (note := mixed_note(column)) and column not in as_categories:
            names_now = [each.name for each in as_categories]
            remedy = Remedy("Treat it as categories", {"categorical": [*names_now, column.name]})
            raise InputError(f"{note.text} Say how to use it.", *note.remedies, remedy)
    numbers = [column for column in predictors if column.kind == "number" and column not in as_categories]
    for column in numbers:
        column.numbers()
    in_use = [outcome_column, *([trials_column] if trials_column else []), *predictors]
    dropped = {column.name: count for column in in_use if (count := int(np.count_nonzero(column.missing)))}
    rows = _complete_rows(table, dropped, outcome)
    _require_both_classes(target, outcome, rows, dropped)

    suggested = tuple(column.name for column in numbers if looks_like_codes(column))
    amounts = {column.name for column in numbers}
    notes = _notes(outcome, left_out if features is None else {}, suggested, as_categories)
    if not trials and (counts := guess_frequency(table)):
        text = f'"{counts}" seems to count the cases in each row, but each row is fitted as one case.'
        notes.insert(0, Note("frequency_table", f"{text} {RESHAPE}"))
    return Selection(
        table=table,
        target=target,
        positive=outcome.positive,
        negative=outcome.negative,
        outcome_values=outcome.values,
        trials=trials,
        features=names,
        categorical=tuple(name for name in names if name not in amounts),
        left_out=left_out,
        suggested_categorical=suggested,
        rows=rows,
        dropped=dropped,
        successes=outcome.successes[rows],
        totals=None if outcome.totals is None else outcome.totals[rows],
        notes=tuple(notes),
    )


def _columns(table: Table, names: Sequence[str]) -> list[Column]:
    """Return each named column once. A lone name is not taken for a list of letters."""
    return list(dict.fromkeys(map(table.column, [names] if isinstance(names, str) else names)))


def _complete_rows(table: Table, dropped: Mapping[str, int], outcome: Outcome) -> np.ndarray:
    unusable = np.zeros(table.rows, bool) if outcome.totals is None else outcome.totals == 0
    for name in dropped:
        unusable |= table.column(name).missing
    return np.flatnonzero(~unusable)


def _require_both_classes(
    target: str, outcome: Outcome, rows: np.ndarray, dropped: Mapping[str, int]
) -> None:
    events = outcome.successes[rows].sum()
    cases = len(rows) if outcome.totals is None else outcome.totals[rows].sum()
    if 0 < events < cases:
        return
    worst = max(dropped, key=dropped.__getitem__, default=None)
    cause = (
        f' Rows with a gap are dropped, and "{worst}" is missing in {counted(dropped[worst], "row")}.'
        if worst
        else ""
    )
    if not len(rows):
        raise InputError(f"No row is left to fit.{cause}", option="features")
    raise InputError(
        f'The outcome "{target}" is the same in all the rows that are used. It needs two values.{cause}'
    )


def _with_reasons(left_out: Mapping[str, str], most: int = 12) -> str:
    parts = [f'"{name}" ({reason})' for name, reason in left_out.items()]
    return ", ".join(parts[:most]) + (f" and {len(parts) - most:,} more" if len(parts) > most else "")


def _notes(
    outcome: Outcome, left_out: Mapping[str, str], suggested: Sequence[str], as_categories: Sequence[Column]
) -> list[Note]:
    notes = []
    if len(outcome.values) > 2:
        rest = [value for value in outcome.values if value != outcome.positive]
        notes.append(
            Note("one_against_rest", f'"{outcome.positive}" is set against the rest: {listed(rest)}.')
        )
    if outcome.totals is not None and (empty := int(np.count_nonzero(outcome.totals == 0))):
        notes.append(Note("no_trials", f"Dropped {counted(empty, 'row')} with no trials."))
    if left_out:
        notes.append(Note("left_out", f"Left out of the predictors: {_with_reasons(left_out)}."))
    if suggested:
        chosen = [column.name for column in as_categories]
        notes.append(
            Note(
                "codes",
                f"Only a few small whole numbers occur in {listed(suggested)}. Where they are codes and not "
                "amounts, treat the column as categories.",
                [
                    Remedy(f'Treat "{name}" as categories', {"categorical": [*chosen, name]})
                    for name in suggested[:6]
                ],
            )
        )
    return notes
