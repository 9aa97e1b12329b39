"""A category's levels: which spellings are one level, and which mean that there is no value."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from logreg.data.cells import Spellings
from logreg.data.numerals import GAPS, PADDING

_PLAIN_WORDS = re.compile(
    "YES|NO|TRUE|FALSE|ON|OFF|LOW|MID|MED|HIGH|MALE|POS|NEG|PASS|FAIL|GOOD|BAD|DEAD|DIED|ALIVE|CASE|NONE"
)
# A column with no other levels than one group's has two, however they are written.
_SHORT_FORMS = (
    {"y": "yes", "n": "no"},
    {"m": "male", "f": "female"},
    {"t": "true", "f": "false"},
    {"1": "true", "0": "false", "1.0": "true", "0.0": "false"},
)
UNKNOWN = frozenset({"unknown", "unk", "missing", "refused", "don't know", "not known", "not stated", "-"})
_ALLELE_PAIRS = re.compile(r"(?:([a-z])/?\1)+", re.IGNORECASE)
_FULL_STOP = re.compile(r"\.(?<=[^\W\d]\.)(?=\0)")
_TO_TYPED = str.maketrans("‘’“”‐‑–—−", "''\"\"-----")


def tidy(cell: str) -> str:
    """Return a cell without padding, with single spaces, and in one Unicode form."""
    return unicodedata.normalize("NFC", " ".join(cell.strip(PADDING).split()))


def tidy_all(cells: list[str]) -> list[str]:
    """Return each cell tidy, and the same list if all are that already, which one look at them can tell."""
    text = " ".join(["", *filter(None, cells), ""])
    if "  " not in text and text.isprintable() and unicodedata.is_normalized("NFC", text):
        return cells
    return list(map(tidy, cells))


def fold(cell: str) -> str:
    """Return what two spellings share that differ only in padding, Unicode form, case or a full stop."""
    return fold_all([tidy(cell)])[0]


def fold_all(words: Sequence[str]) -> list[str]:
    """Return `fold` of each tidy word."""
    text = "\0".join([*words, ""])
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TO_TYPED)
    return _FULL_STOP.sub("", text.casefold()).split("\0")[:-1]


def short_forms(keys: Collection[str]) -> Mapping[str, str]:
    """Return what Y and N, M and F or 1 and 0 stand for among these folded levels, if that is plain."""
    known = set(keys) - UNKNOWN - {"other"} if len(keys) < 20 else set()
    plain = [forms for forms in _SHORT_FORMS if known and known <= {*forms, *forms.values()}]
    return {short: full for forms in plain for short, full in forms.items()}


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


def gaps_among(words: Sequence[str]) -> set[str]:
    """Return the tidy words of a text column that mean "no value". "Na" is sodium, and "Nan" a name."""
    if GAPS.isdisjoint(lower := "\0".join(words).lower().split("\0")):
        return set()
    gaps = set(compress(words, map(GAPS.__contains__, lower)))
    return gaps - {"Na", "Nan", "Nat", "NAT", "nat"}


@dataclass(frozen=True)
class Levels:
    names: Sequence[str]
    codes: np.ndarray  # each row's index into `names`, or -1
    merged: Sequence[tuple[str, str]] = ()  # another spelling, and the level that took it
    match_case: bool = False
    order: Sequence[str] = ()  # as a pandas Categorical gives it

    @cached_property
    def in_order(self) -> "Levels":
        """The same levels in their `order`, or by code point. Free text is not sorted until it is used."""
        order = sorted(range(len(self.names)), key=self.names.__getitem__)
        if given := {name: rank for rank, name in enumerate(self.order)}:
            order.sort(key=lambda index: given.get(self.names[index], len(given)))
        ranks = np.full(len(order) + 1, -1, np.int32)
        ranks[order] = np.arange(len(order))
        return Levels([self.names[index] for index in order], ranks[self.codes])


def merge(spellings: Spellings, words: list[str], gaps: Collection[str], keep: Collection[str]) -> Levels:
    """Return the levels of a column, given its spellings' tidy `words`. Those in `keep` are never merged."""
    if words is not spellings.texts:
        spellings = spellings.renamed(words)
    present = [word for word in spellings.texts if word not in gaps] if gaps else spellings.texts
    keys = fold_all(present)
    if forms := short_forms(keys):
        keys = [forms.get(key, key) for key in keys]
    collide = len(set(keys)) < len(keys)
    match_case = collide and _case_is_meaning(present)
    merged = {}
    if collide and not match_case:
        rows = dict(zip(spellings.texts, spellings.counts().tolist(), strict=True))
        commonest: dict[str, str] = {}
        for word, key in sorted(zip(present, keys, strict=True), key=lambda each: (-rows[each[0]], each)):
            if word not in keep and commonest.setdefault(key, word) != word:
                merged[word] = commonest[key]
        spellings = spellings.renamed([merged.get(word, word) for word in spellings.texts])
    names, codes = spellings.texts, spellings.codes
    if gaps:
        is_level = ~np.fromiter(map(gaps.__contains__, names), bool)
        names = list(compress(names, is_level.tolist()))
        codes = np.where(is_level, np.cumsum(is_level) - 1, -1).astype(np.int32)[codes]
    return Levels(names, codes, list(merged.items()), match_case)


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
