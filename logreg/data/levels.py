"""A category's levels: which spellings are one level, and which mean that there is no value."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from logreg.data.cells import Spellings
from logreg.data.numerals import PADDING, is_gap

_PLAIN_WORDS = re.compile(
    "YES|NO|TRUE|FALSE|ON|OFF|LOW|MID|MED|HIGH|MALE|POS|NEG|PASS|FAIL|GOOD|BAD|DEAD|DIED|ALIVE|CASE|NONE"
)
_ALLELE_PAIRS = re.compile(r"(?:([a-z])/?\1)+", re.IGNORECASE)


def tidy(cell: str) -> str:
    """Return a cell without padding, with single spaces, and in one Unicode form."""
    return unicodedata.normalize("NFC", " ".join(cell.strip(PADDING).split()))


def fold(cell: str) -> str:
    """Return what two spellings share when they differ only in padding, Unicode form or letter case."""
    return tidy(cell).casefold()


def are_codes(words: Collection[str]) -> bool:
    """Say whether these are short upper-case codes, such as EU and APAC, among which NA is one more."""
    return bool(words) and all(
        re.fullmatch("[A-Z]{2,5}", word) and not _PLAIN_WORDS.fullmatch(word) for word in words
    )


def _case_is_meaning(words: Collection[str]) -> bool:
    """Say whether these are genotypes (AA, Aa, aa), or single letters that would all become one (A, a)."""
    if all(len(word) == 1 for word in words):
        return len({word.casefold() for word in words}) == 1
    return all(map(_ALLELE_PAIRS.fullmatch, words))


def gaps_among(words: Iterable[str]) -> set[str]:
    """Return the tidy words of a text column that mean "no value". "Na" is sodium, and "Nan" a name."""
    gaps = {word for word in words if is_gap(word)}
    return gaps - {"Na", "Nan", "Nat", "NAT", "nat"}


@dataclass(frozen=True)
class Levels:
    names: tuple[str, ...]  # in order of code point
    codes: np.ndarray  # each row's index into `names`, or -1
    merged: Sequence[tuple[str, str]] = ()  # a spelling in another letter case, and the level that took it
    match_case: bool = False


def merge(spellings: Spellings, words: Sequence[str], gaps: Collection[str], keep: Collection[str]) -> Levels:
    """Return the levels of a column, given its spellings' tidy `words`. Those in `keep` are never merged."""
    rows: dict[str, int] = {}
    for word, count in zip(words, spellings.counts().tolist(), strict=True):
        if word not in gaps:
            rows[word] = rows.get(word, 0) + count
    level_of = {word: word for word in rows}
    collide = len(set(map(str.casefold, rows))) < len(rows)
    match_case = collide and _case_is_meaning(rows)
    if collide and not match_case:
        commonest: dict[str, str] = {}
        for word in sorted(rows, key=lambda word: (-rows[word], word)):
            if word not in keep:
                level_of[word] = commonest.setdefault(word.casefold(), word)
    names = tuple(sorted(set(level_of.values())))
    index = {name: code for code, name in enumerate(names)}
    codes = np.array([index[level_of[word]] if word in rows else -1 for word in words], np.int32)
    merged = [(word, level) for word, level in level_of.items() if word != level]
    return Levels(names, codes[spellings.codes], merged, match_case)


def find(word: str, names: Sequence[str]) -> int | None:
    """Return the index of the one name that `word` means, whatever its padding and letter case."""
    for same in (str, tidy, fold):
        wanted = same(word)
        found = [index for index, name in enumerate(names) if same(name) == wanted]
        if len(found) == 1:
            return found[0]
    return None


def distinct(values: np.ndarray) -> np.ndarray:
    """Return the different numbers in `values`, in order, without NaN."""
    ordered = np.sort(values[~np.isnan(values)])
    first = np.ones(len(ordered), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return ordered[first]
