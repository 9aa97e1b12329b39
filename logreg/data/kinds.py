"""Decides what each column holds: numbers, categories, text, dates or nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from logreg.data.cells import Source, shown, spread
from logreg.data.column import MOST_MARKERS, Column, Kind, Written, about_bounds, marked
from logreg.data.decimals import Clues, gather
from logreg.data.levels import Levels, are_codes, fold, gaps_among, merge, tidy
from logreg.data.numerals import OTHER_MARK, Evidence, Numerals
from logreg.messages import Note, Remedy, listed

FEW_VALUES = 10  # as in 0, 1, 2, 3+
MOST_LEVELS = 50

_COMMAS = {".": "thousands marks", ",": "decimal commas"}
_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DAY = (
    r"\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d){1,2}|(19|20)\d\d-(0\d|1[012])"
    rf"|(\d\d?\.?[- /]?)?{_MONTH}[- /]?(\d\d?,? )?(\d\d){{1,2}}"
)
_TIME = r"\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[ap]m)?( ?(z|utc|gmt|[-+]\d\d:?(\d\d)?))?"
_DATE = rf"(?i)([a-z]+day,? )?(?:{_DAY})(,?[ t]{_TIME})?|{_TIME}"


@dataclass(frozen=True)
class Choices:
    """What the user said about one column."""

    kind: Kind | None = None
    decimal: str | None = None
    missing: Sequence[str] = ()
    keep: Sequence[str] = ()
    order: Sequence[str] = ()  # of its levels


@dataclass
class Scanned:
    """A column whose every cell is a gap or a number under `decimal`. Under None, either mark would do."""

    values: np.ndarray
    decimal: str | None = None
    evidence: Evidence = field(default_factory=Evidence)
    units: set[str] = field(default_factory=set)


def interpret(
    source: Source,
    names: Sequence[str],
    scanned: Sequence[Scanned | None],
    choices: Sequence[Choices],
    separator: str | None,
) -> list[Column]:
    """Return the source's columns. Those that were not `scanned` as numbers are studied as written."""
    rest = [index for index, numbers in enumerate(scanned) if not numbers]
    fetched = dict(zip(rest, source.spellings(rest), strict=True))
    written = [Written(source, index, fetched.get(index)) for index in range(len(names))]
    holds_numbers = [
        bool(scanned[index]) or _holds_numbers(each, choices[index]) for index, each in enumerate(written)
    ]
    evidence = [
        numbers.evidence
        if numbers
        else each.numerals.evidence(each.spellings.counts())
        if held
        else Evidence()
        for numbers, each, held in zip(scanned, written, holds_numbers, strict=True)
    ]
    clues = gather(evidence, [choice.decimal for choice in choices], separator)
    return [
        _number_column(name, written[index], clues[index], choices[index], scanned[index])
        if holds_numbers[index]
        else _word_column(name, written[index], clues[index], choices[index])
        for index, name in enumerate(names)
    ]


def _census(written: Written, markers: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return how many rows hold each spelling that is a number, and each that is a word."""
    present = ~(written.numerals.gaps() | written.among(markers))
    counts, numeric = written.spellings.counts() * present, written.numerals.numeric()
    return counts * numeric, counts * ~numeric


def _is_mostly_words(written: Written) -> bool:
    """Say whether a sample is nearly all words, which spares a long text column the study of every cell."""
    texts = written.spellings.texts
    return len(texts) > 1000 and Numerals(texts[spread(len(texts), 200)]).numeric().mean() < 0.1


def _holds_numbers(written: Written, choices: Choices) -> bool:
    if choices.kind == "number":
        return True
    if choices.kind == "text" or _is_mostly_words(written):
        return False
    numbers, words = _census(written, choices.missing)
    if not words.any():
        return bool(numbers.any())
    return not _has_few_values(numbers + words) and numbers.sum() >= 9 * words.sum()


def _has_few_values(counts: np.ndarray) -> bool:
    return bool(np.count_nonzero(counts) <= min(FEW_VALUES, counts.sum() / 2))


def _number_column(
    name: str, written: Written, clues: Clues, choices: Choices, scanned: Scanned | None
) -> Column:
    decimal = clues.mark()
    if scanned and scanned.decimal in (None, decimal):
        values, units = scanned.values, scanned.units
        if choices.missing:
            values = np.where(marked(values, choices.missing, decimal), np.nan, values)
        missing = np.isnan(values)
    else:
        values, missing = written.read(decimal, choices.missing)
        units = written.numerals.units()
    notes = []
    if len(units) > 1:
        signs = listed(sorted(units - {""})) + (" and no sign" if "" in units else "")
        notes.append(Note("mixed_units", f'Column "{name}" mixes {signs}. Each value is the number shown.'))
    if decimal and clues.own.open_commas and not (clues.given or clues.own.mark or clues.others):
        other = OTHER_MARK[decimal]
        remedy = Remedy(f"Read them as {_COMMAS[other]}", {"decimals": {name: other}})
        notes.append(
            Note("commas", f'The commas in column "{name}" were read as {_COMMAS[decimal]}.', [remedy])
        )
    kind = "empty" if missing.all() else choices.kind or "number"
    return Column(name, kind, missing, written, clues, choices.missing, values=values, notes=notes)


def _word_column(name: str, written: Written, clues: Clues, choices: Choices) -> Column:
    words, keep, markers = written.words, set(map(tidy, choices.keep)), set(map(fold, choices.missing))
    usual = gaps_among(words) - keep
    gaps = usual | {words[index] for index in np.flatnonzero(written.among(choices.missing))}
    notes = []
    levels = merge(written.spellings, words, gaps, keep)
    if "NA" in gaps and "na" not in markers and _na_is_a_code(written, levels.names):
        levels = merge(written.spellings, words, gaps - {"NA", "na"}, keep)
        remedy = Remedy("Treat NA as missing", {"missing": {name: [*choices.missing, "NA"]}})
        notes.append(
            Note("na_level", f'In column "{name}", NA was read as a code like the others.', [remedy])
        )
    doubtful = sorted(word for word in usual if word.casefold() in {"n/a", "null"} - markers)
    if doubtful and levels.names:
        remedy = Remedy("Keep as a level", {"keep": {name: [*choices.keep, *doubtful]}})
        notes.append(
            Note("word_missing", f'In column "{name}", {listed(doubtful)} was read as missing.', [remedy])
        )
    kind = _kind_of_words(levels)
    if kind != "empty" and not _is_mostly_words(written):
        numbers, strays = _census(written, choices.missing)
        if numbers.sum() >= strays.sum() > 0 and not _has_few_values(numbers + strays):
            kind = "text"
            notes += [] if choices.kind else [_mixed_note(name, written, strays, choices)]
    if levels.merged and kind == "category":
        notes.append(_merged_note(name, levels, choices))
    kind = kind if kind == "empty" else choices.kind or kind
    levels = replace(levels, order=list(map(tidy, choices.order)))
    return Column(name, kind, levels.codes < 0, written, clues, choices.missing, levels=levels, notes=notes)


def _na_is_a_code(written: Written, others: Sequence[str]) -> bool:
    """Say whether NA is one code among `others`. R quotes every code, but not the NA that means missing."""

    def is_quoted(word: str) -> bool:
        spelling = written.words.index(word)
        row = int(np.argmax(written.spellings.codes == spelling))
        return written.source.quotes(row, written.spellings.texts[spelling])

    return are_codes(others) and (is_quoted("NA") or not is_quoted(min(others)))


def _kind_of_words(levels: Levels) -> Kind:
    names = levels.names
    if not names:
        return "empty"
    sample = [name for name in names[spread(len(names), 50)] if name[-1].isdigit() or ":" in name]
    if sum(bool(re.fullmatch(_DATE, name)) for name in sample) >= 0.8 * len(names[spread(len(names), 50)]):
        return "date"
    mostly_distinct = len(names) > max(2, np.count_nonzero(levels.codes >= 0) / 2)
    return "text" if mostly_distinct or len(names) > MOST_LEVELS else "category"


def _mixed_note(name: str, written: Written, strays: np.ndarray, choices: Choices) -> Note:
    words = list(dict.fromkeys(written.words[index] for index in np.flatnonzero(strays)[: MOST_MARKERS + 1]))
    place = written.source.place(int(np.argmax(strays[written.spellings.codes] > 0))).lower()
    example = f"{shown(words[0])} in {place}"
    text = f'Column "{name}" mixes numbers with words, such as {example}, so it was read as text.'
    text += about_bounds(words)
    change = {"kinds": {name: "number"}, "missing": {name: [*choices.missing, *words]}}
    remedies = [Remedy("Read it as numbers, with the words as missing", change)]
    return Note("mixed_column", text, remedies if len(words) <= FEW_VALUES else ())


def _merged_note(name: str, levels: Levels, choices: Choices) -> Note:
    examples = ", ".join(f"{shown(word)} as {shown(level)}" for word, level in levels.merged[:3])
    examples += ", …" if len(levels.merged) > 3 else "."
    apart = [*choices.keep, *(word for word, _ in levels.merged)]
    return Note(
        "merged_levels",
        f'In column "{name}", spellings of one level were merged: {examples}',
        [Remedy("Keep them apart", {"keep": {name: apart}})],
    )
