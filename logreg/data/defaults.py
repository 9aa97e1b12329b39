"""The choices that are made for a user who has made none: the outcome, its positive value, the predictors."""

import re
from collections.abc import Sequence
from itertools import filterfalse

import numpy as np

from logreg.data.cells import spread
from logreg.data.column import Column
from logreg.data.kinds import MOST_LEVELS
from logreg.data.levels import distinct
from logreg.data.names import unnamed
from logreg.data.table import Table
from logreg.messages import Note

IDENTIFIER = "an identifier"
MOST_CODES = 6
MOST_GROUPS = 50  # rows, in a table that is taken for grouped on its numbers alone

# fmt: off
_OUTCOME_WORDS = {
    "target", "outcome", "label", "class", "y", "response", "result", "status", "event", "case", "diagnosis",
    "survived", "died", "death", "churn", "default", "admit", "admitted", "fail", "failed", "pass", "passed",
    "success", "fraud", "spam", "disease", "cured", "converted", "purchased", "approved", "attrition",
    "exited",
}
_POSITIVE_WORDS = {
    "true", "t", "yes", "y", "case", "cases", "died", "dead", "death", "deceased", "positive", "pos", "+",
    "present", "event", "success", "disease", "diseased", "sick", "ill", "malignant", "abnormal", "fraud",
    "spam", "churn", "churned", "default", "admitted", "accepted", "approved", "win", "won", "on", "ja", "j",
    "oui", "si", "sí", "sì", "sim", "da", "да", "tak", "ano", "evet", "wahr", "waar", "vrai", "verdadero",
}
_NEGATIVE_WORDS = {
    "false", "no", "n", "none", "control", "controls", "alive", "negative", "neg", "-", "absent", "healthy",
    "normal", "benign", "nein", "non",
}
_IDENTIFIER_WORDS = {"id", "uuid", "guid", "identifier", "rownames", "rowname", "rowid"}
# These name an identifier only when no value repeats.
_COUNTER_WORDS = {
    "obs", "observation", "index", "idx", "row", "no", "nr", "num", "number", "key", "serial", "record",
    "case", "subject", "patient", "participant", "respondent", "sample", "code", "#",
}
_JOINED_ID = re.compile(  # "custid" is one, but "paid" and "lipid" are not
    "(p|s|u|pt|pat|patient|subj|subject|cust|customer|client|user|person|case|record|emp|employee"
    "|student|member|order|passenger|sample|resp|respondent|hh)id|seqn"
)
_COUNT_WORDS = {"n", "freq", "frequency", "count", "counts"}
_TRIALS_WORDS = {"n", "total", "trials", "size", "tested", "exposed", "attempts"}
_ADDRESS_WORDS = {"zip", "zipcode", "postcode", "postal", "plz", "phone", "telephone"}
# fmt: on


def _words(name: str) -> list[str]:
    """Return the words of a name such as "PassengerId" or "row.names", in lower case."""
    return re.findall(r"[^\W\d_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def guess_target(table: Table) -> str:
    """Return the likeliest outcome: a column with two values, by its name or else by its place."""
    binary = [each.name for each in table.columns if each.has_at_most(2) and not each.has_at_most(1)]
    named = [name for name in binary if _OUTCOME_WORDS.intersection(_words(name))]
    ends = (next(filterfalse(is_identifier, order), None) for order in (table.columns, table.columns[::-1]))
    at_an_end = [end.name for end in ends if end and end.name in binary]
    if table.names[-1] in named:
        return table.names[-1]
    categories = [each.name for each in table.columns if each.kind == "category"]
    return (named or at_an_end or binary or categories or table.names)[-1]


def guess_positive(pair: Sequence[str]) -> int:
    """Return which of two sorted values is the event: "yes", "died" and their like, or else the second."""

    def leaning(word: str, other: str) -> int:
        denies_other = re.fullmatch(rf"(no|not|non|un|did not)[-_ ]?{re.escape(other)}", word)
        return (word in _POSITIVE_WORDS) - 2 * bool(word in _NEGATIVE_WORDS or denies_other)

    first, second = (re.sub(r"^\(?\d+[-–.:=)_ ]+(?=\D)", "", word).casefold() for word in pair)  # 1. Yes
    return 0 if leaning(first, second) > leaning(second, first) else 1


def is_identifier(column: Column) -> bool:
    """Say whether a column is named like an identifier, or numbers the rows under no name or a counter's."""
    words = _words(column.name) or [""]
    if words[-1] in _IDENTIFIER_WORDS or words[0] == "id" or "".join(words) in _IDENTIFIER_WORDS:
        return not column.has_at_most(2)
    if column.values is not None and words[0] in _ADDRESS_WORDS and set(words[1:]) <= _COUNTER_WORDS:
        return not column.has_at_most(2)
    is_counter = (
        set(words) <= _COUNTER_WORDS or words[-1] in ("no", "nr", "number") or _JOINED_ID.fullmatch(words[-1])
    )
    if column.values is None:
        return False
    if is_counter or column.name == unnamed(0) or words == ["unnamed"]:
        return _are_serial(column.values)
    sample = column.values[spread(len(column.values), 20)]
    return _are_serial(sample) and _is_zero_padded(column, column.values) and _are_serial(column.values)


def _are_serial(values: np.ndarray) -> bool:
    if float(values[0]) % 1 > 0:  # This settles most columns.
        return False
    present = values[~np.isnan(values)]
    return bool(np.all(present == np.floor(present))) and len(distinct(present)) == len(present)


def _is_zero_padded(column: Column, values: np.ndarray) -> bool:
    """Say whether a column's lowest number has zeros in front that make it as long as the highest."""
    if np.isnan(values).all():
        return False
    low, high = map(str.strip, column.written.at(np.array([np.nanargmin(values), np.nanargmax(values)])))
    return low.startswith("0") and (low + high).isdecimal() and len(low) == len(high) > 3


def _are_counts(column: Column) -> bool:
    if column.values is None or column.refusal():
        return False
    present = column.values[~column.missing]
    return bool(len(present) and np.all((present >= 0) & (present == np.floor(present))))


def guess_trials(table: Table, outcome: Column) -> str | None:
    """Return the column that an outcome's counts may be out of: one named so, or the only one."""
    if not _are_counts(outcome):
        return None
    able = [
        each.name
        for each in table.columns
        if each is not outcome and _are_counts(each) and not np.any(each.numbers() < outcome.numbers())
    ]
    named = [name for name in able if _TRIALS_WORDS.intersection(_words(name))]
    return next(iter(named or (able if len(able) == 1 and table.rows <= MOST_GROUPS else ())), None)


def guess_frequency(table: Table) -> str | None:
    """Return the column that counts each row's cases, in a table with one row for each mix of levels."""
    for column in table.columns:
        if " ".join(_words(column.name)) in _COUNT_WORDS and _are_counts(column):
            others = [each for each in table.columns if each is not column and not is_identifier(each)]
            if others and all(each.has_at_most(min(MOST_LEVELS, table.rows // 2)) for each in others):
                mixes = zip(*(each.categories()[1].tolist() for each in others), strict=True)
                return column.name if len(set(mixes)) == table.rows else None
    return None


def _holds_dates_as_numbers(column: Column) -> bool:
    """Say whether a column holds dates such as 20240131 or, under a date's name, Excel's day counts."""
    if column.values is None:
        return False
    values = distinct(column.values[spread(len(column.values), 100)])
    if not len(values) or np.any(values != np.floor(values)):
        return False
    if 19000101 <= values[0] <= values[-1] <= 21001231:
        return bool(np.all((abs(values // 100 % 100 - 6.5) < 6) & (abs(values % 100 - 16) < 16)))
    return bool(5000 < values[0] <= values[-1] < 60000 and {"date", "dob"} & set(_words(column.name)))


def mixed_note(column: Column) -> Note | None:
    """Return the note that a column was read as text because too many words stand among its numbers."""
    return next((note for note in column.notes if note.id == "mixed_column"), None)


def _reason_to_leave_out(column: Column) -> str | None:
    if column.kind == "empty":
        return "empty"
    if is_identifier(column):
        return IDENTIFIER
    if column.kind == "date" or _holds_dates_as_numbers(column):
        return "dates or times"
    if column.missing.mean() > 0.5:
        return "mostly missing"
    if column.has_at_most(1):
        return "constant"
    if column.kind != "text":
        return None
    if mixed_note(column):
        return "a mix of numbers and words"
    if not column.has_at_most(int(np.count_nonzero(~column.missing)) // 2):
        return "text that is mostly distinct"
    return "text" if column.has_at_most(MOST_LEVELS) else f"text with over {MOST_LEVELS} levels"


def default_features(
    table: Table, target: str, trials: str | None = None
) -> tuple[tuple[str, ...], dict[str, str]]:
    """Return the predictors to use when none are chosen, and the reason for each column that is left out."""
    taken = [table.column(name) for name in (target, trials) if name is not None]
    reasons = {column: _reason_to_leave_out(column) for column in table.columns if column not in taken}
    if all(reasons.values()):  # 1, 2, 3, … may well be the doses of a small experiment.
        counters = [
            each for each, reason in reasons.items() if reason == IDENTIFIER and each.kind == "number"
        ]
        reasons |= dict.fromkeys(counters[-1:])
    features = tuple(column.name for column, reason in reasons.items() if not reason)
    return features, {column.name: reason for column, reason in reasons.items() if reason}


def looks_like_codes(column: Column) -> bool:
    """Say whether a number column holds a few small whole numbers, which often stand for categories."""
    if column.kind != "number" or not column.has_at_most(MOST_CODES) or column.refusal():
        return False
    values = distinct(column.numbers())
    repeats = int(np.count_nonzero(~column.missing)) >= 3 * len(values)
    return len(values) > 2 and repeats and set(values.tolist()) <= set(range(10))
