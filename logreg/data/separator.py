"""Finds the character between a file's cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from logreg.data.grid import Row, split
from logreg.data.numerals import is_number
from logreg.messages import InputError

SEPARATORS = "\t;|, "  # in the order that breaks a tie
NO_SEPARATOR = "\x1f"  # stands in for one in a file of a single column
_NAMED = {"tab": "\t", "\\t": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " ", "spaces": " "}


def given_separator(text: str) -> str:
    """Return the separator that a user typed, as itself or by name."""
    separator = _NAMED.get(text.lower(), text)
    if len(separator) != 1 or separator in '"\r\n\0.+-' or separator.isalnum():
        raise InputError(
            f'"{text}" cannot separate cells. Give one sign, such as ; or |, or the word tab or space.',
            option="separator",
        )
    return separator


def declared_separator(line: str) -> str | None:
    """Return the separator that a spreadsheet's `sep=;` line declares."""
    match = re.fullmatch(r'"?sep=([^\w".+-]|\\t)"?[\s,;]*', line, re.IGNORECASE)
    return given_separator(match[1]) if match else None


def single_spaced(lines: Sequence[str]) -> list[str]:
    """Return lines with one space for each run of spaces and tabs, except where quotes could guard one."""
    return [
        line.strip().replace("\t", " ")
        if '"' in line
        else " ".join(filter(None, line.replace("\t", " ").split(" ")))
        for line in lines
    ]


def common_width(rows: Sequence[Row]) -> int:
    """Return the number of cells in the rows that hold most of the cells, so that a long preamble loses."""
    rows_of = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(rows_of, key=lambda width: (rows_of[width] * min(width, 4), width), default=1)


@dataclass(frozen=True)
class _Trial:
    """How evenly a separator splits some lines."""

    separator: str
    first: int  # the first line that has the common width
    even: int  # how many lines have it
    share: float  # of the lines from `first` on


def _try(lines: Sequence[str], separator: str) -> _Trial | None:
    rows = list(split(single_spaced(lines) if separator == " " else lines, separator))
    width = common_width(rows)
    even = [row for row in rows if len(row.cells) == width]
    if width == 1:
        return None
    first = even[0].start
    if first and len(rows[rows.index(even[0]) - 1].cells) == width - 1 > 1:
        first -= 1  # R writes no name over its row names.
    count = sum(row.stop - row.start for row in even)
    return _Trial(separator, first, count, count / (len(lines) - first))


def find_separator(lines: Sequence[str]) -> str:
    """Return the separator that gives even rows, from the earliest line on."""
    lines = [line for line in lines if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    if (
        lines
        and not re.search("[\t;|, ]", lines[0].strip())
        and lines[1:]
        and all(map(_is_one_number, lines[1:]))
    ):
        return NO_SEPARATOR  # A name over 1,5 and 2,25.
    trials = [
        trial for each in SEPARATORS if any(each in line for line in lines) and (trial := _try(lines, each))
    ]
    trials = [trial for trial in trials if _is_plausible(trial, lines)]
    if not trials:
        return NO_SEPARATOR
    # Titles and notes are full of spaces, so those must do clearly better than a sign.
    best = max(trials, key=lambda trial: trial.even * (0.7 if trial.separator == " " else 1))
    rivals = [trial for trial in trials if trial.even >= 0.8 * best.even and trial.first <= best.first]
    spaces = trials[-1]
    if (
        rivals[0].separator == ","
        and spaces.separator == " "
        and _is_spaced_with_decimal_commas(spaces, lines)
    ):
        return " "
    return rivals[0].separator


def _is_one_number(line: str) -> bool:
    return is_number(line) and "\t" not in line and " " not in line.strip()


def _is_plausible(trial: _Trial, lines: Sequence[str]) -> bool:
    if trial.separator != " ":
        return trial.first == 0 or trial.share >= 0.5
    # "New York" under "city" is one column. A table under a title has numbers in it.
    return trial.share >= 0.8 and (trial.first == 0 or any(map(is_number, lines[-1].split())))


def _is_spaced_with_decimal_commas(spaces: _Trial, lines: Sequence[str]) -> bool:
    return spaces.even > len(lines) / 2 and not any(
        re.search(r"\D,|,\D|,\S*,", line) for line in lines[spaces.first :]
    )
