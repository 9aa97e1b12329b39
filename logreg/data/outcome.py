"""The column to predict, as successes: one value against the rest, or counts out of trials."""

from dataclasses import dataclass

import numpy as np

from logreg.data.cells import shown
from logreg.data.column import Column
from logreg.data.defaults import guess_positive, guess_trials
from logreg.data.kinds import FEW_VALUES
from logreg.data.levels import UNKNOWN, find, fold
from logreg.data.numerals import Numerals, spell
from logreg.data.table import Table
from logreg.messages import InputError, Remedy, counted, listed

RESHAPE = (
    "To fit a frequency table, reshape it to one row for each group, with a column of events and one of "
    "trials, or repeat each row as often as it counts."
)


@dataclass(frozen=True)
class Outcome:
    values: tuple[str, ...]  # none for grouped rows
    positive: str | None
    negative: str
    successes: np.ndarray  # for every row of the table
    totals: np.ndarray | None = None


def labelled(table: Table, column: Column, positive: str | None) -> Outcome:
    """Return the outcome of a column of labels, in which `positive` is the event."""
    if column.kind == "number":
        column.numbers()  # A stray word is refused, not taken for one more class.
    values, codes = column.categories()
    if len(values) < 2:
        holds = f"is {shown(values[0])} in every row" if values else "is empty"
        if values and column.missing.any():
            holds += " that is not missing"
        raise InputError(f'The outcome "{column.name}" {holds}. It needs two values.', option="target")
    if positive is not None:
        chosen = _find_value(column, values, str(positive))
    elif len(values) > 2:
        raise _too_many_values(column, values, codes, guess_trials(table, column))
    else:
        chosen = 1 if column.values is not None else guess_positive(values)
    negative = values[1 - chosen] if len(values) == 2 else f"not {values[chosen]}"
    return Outcome(values, values[chosen], negative, (codes == chosen).astype(float))


def grouped(column: Column, trials: Column) -> Outcome:
    """Return the outcome of a column that counts successes out of `trials`."""
    if column is trials:
        raise InputError(f'"{column.name}" cannot be both the successes and the trials.', option="trials")
    if column.kind == "category" and column.values is None:
        raise InputError(
            f'"{column.name}" holds words, not counts out of "{trials.name}". {RESHAPE}', option="trials"
        )
    successes, totals = _counts(column), _counts(trials)
    for row in np.flatnonzero(successes > totals)[:1]:
        raise InputError(
            f'{column.written.source.place(row)}: "{column.name}" is {spell(successes[row])}, which is more '
            f'than its {spell(totals[row])} trials in "{trials.name}".'
        )
    return Outcome((), None, f"not {column.name}", successes, totals)


def _counts(column: Column) -> np.ndarray:
    values = column.numbers()
    for row in np.flatnonzero((values < 0) | (values > np.floor(values)))[:1]:
        raise InputError(
            f'{column.written.source.place(row)}, column "{column.name}": {spell(values[row])} is not a '
            "count. Successes and trials are whole numbers from 0 up."
        )
    return values


def _find_value(column: Column, values: tuple[str, ...], wanted: str) -> int:
    found = find(wanted, values)
    if found is None and column.values is not None:
        equal = [index for index, value in enumerate(values) if float(value) == _number(wanted)]
        found = equal[0] if equal else None
    if found is None:
        raise InputError(
            f'The outcome "{column.name}" has no value {shown(wanted)}. It has {listed(values)}.',
            *_choices(values),
            option="positive",
        )
    return found


def _number(text: str) -> float:
    return float(Numerals([text]).values(None)[0])


def _choices(values: tuple[str, ...]) -> list[Remedy]:
    few = values if len(values) <= FEW_VALUES else ()
    return [Remedy(f"Predict {shown(value)}", {"positive": value}) for value in few]


def _too_many_values(
    column: Column, values: tuple[str, ...], codes: np.ndarray, trials: str | None
) -> InputError:
    message = f'The outcome "{column.name}" has {counted(len(values), "value")}: {listed(values)}. '
    remedies = _choices(values)
    counts = np.bincount(codes[codes >= 0])
    rare = np.argsort(-counts, kind="stable")[2:]
    words = [value for value in values if fold(value) in UNKNOWN] if remedies else []
    if len(values) - len(words) != 2:
        words = []
    if remedies and not words and counts[rare].sum() <= max(1, counts.sum() / 20) < counts.max():  # Slips.
        words = [values[index] for index in rare]
        place = column.written.source.place(int(np.argmax(codes == rare[0])))
        message += f"{place} has {shown(words[0])}, which may be a slip. "
    if trials:
        remedies.insert(0, Remedy(f'Count "{column.name}" out of "{trials}"', {"trials": trials}))
    if words:
        change = {"missing": {column.name: [*column.markers, *words]}}
        remedies.insert(0, Remedy(f"Treat {listed(words)} as missing", change))
    message += "Choose the positive value, to be set against the rest"
    if column.values is not None:
        message += ", or the column of trials if these are counts"
    return InputError(f"{message}.", *remedies, option="positive")
