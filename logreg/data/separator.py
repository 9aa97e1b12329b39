"""Finds the character between a file's cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from logreg.data.grid import Row, join, split
from logreg.data.numerals import is_number
from logreg.messages import InputError

SEPARATORS = "\t;|, "  # in the order that breaks a tie
NO_SEPARATOR = "\x1f"  # stands in for one in a file of a single column
_NAMED = {"tab": "\t", "\\t": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " ", "spaces": " "}
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_QUOTED_CELL = re.compile(rf"(?<![^{SEPARATORS}\n]){_QUOTED.pattern}(?![^{SEPARATORS}\n])")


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
        else " ".join(line.split() if line.isascii() else re.findall(r"[^ \t]+", line))
        for line in lines
    ]


def aligned(lines: Sequence[str]) -> list[str]:
    """Return lines in which only two spaces or more part the cells, as lines in which one space does."""
    return [join(re.split(r"\s*\t\s*| {2,}", line.strip()), " ") for line in lines]


def is_aligned(lines: Sequence[str]) -> bool:
    """Say whether lines are columns set apart by wide gaps, with single spaces inside their cells."""
    lines = _table_lines(lines)
    if not lines or any('"' in line for line in lines):
        return False
    cells = aligned(lines)
    phrases = [cell.split() for cell in next(split(cells[-1:], " ")).cells if " " in cell]
    has_words_in_phrases = bool(phrases) and not any(is_number(word) for each in phrases for word in each)
    return _is_even(cells, " ") and (has_words_in_phrases or not _is_even(single_spaced(lines), " "))


def unwrapped(lines: Sequence[str]) -> list[str]:
    """Return the lines of a file that a spreadsheet took for one column, and saved again as such."""
    cells = (line.rstrip(";") for line in lines)
    return [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in cells]


def is_wrapped(lines: Sequence[str]) -> bool:
    lines = _table_lines(lines)
    if len(lines) < 2 or not (lines[0].endswith(";") or any(map(_QUOTED.fullmatch, lines))):
        return False
    if any(line.count('"') % 2 for line in lines):
        return False  # A cell spans lines.
    inner = unwrapped(lines)
    if _is_even(inner, ";") and not _QUOTED.fullmatch(lines[0].rstrip(";")):
        return False  # Its lines merely end with their separator.
    return any(_is_even(inner, separator) for separator in ",;\t")


def _table_lines(lines: Sequence[str]) -> list[str]:
    lines = [line for line in lines if line.strip()]
    return [line for line in lines if not is_comment(line)] or lines


def is_comment(line: str) -> bool:
    """Say whether a line opens as a comment does. #12, #N/A and #ff0000 are cells."""
    return bool(re.match(r"#(?!\S*[\d/!?]|[0-9a-f]{6}\b|NV\b)", line))


def _is_even(lines: Sequence[str], separator: str) -> bool:
    widths = {len(row.cells) for row in split(lines, separator)}
    return len(widths) == 1 and widths != {1}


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
    first, count = even[0].start, sum(row.stop - row.start for row in even)
    if first and len(rows[rows.index(even[0]) - 1].cells) == width - 1 > 1:
        first, count = first - 1, count + 1  # R writes no name over its row names.
    return _Trial(separator, first, count, count / (len(lines) - first))


def find_separator(lines: Sequence[str]) -> str:
    """Return the separator that gives even rows, from the earliest line on."""
    lines = _table_lines(_QUOTED_CELL.sub("0", "\n".join(lines)).split("\n"))  # What quotes guard is no clue.
    if (
        lines
        and not re.search("[\t;|, ]", lines[0].strip())
        and lines[1:]
        and all(map(_is_one_number, lines[1:]))
    ):
        return NO_SEPARATOR  # A name over 1,5 and 2,25.
    if all("\t" in line for line in lines) and _is_lined_up_with_tabs(lines):
        return " "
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
    if rivals[0].separator == "," and spaces.separator == " " and _commas_are_in_numbers(spaces, lines):
        return " "
    return rivals[0].separator


def _is_lined_up_with_tabs(lines: Sequence[str]) -> bool:
    """Say whether some rows have a second tab, which is there for the eye and holds no cell."""
    if any(" " in line.strip() for line in lines):
        return False
    return not _is_even([line.rstrip() for line in lines], "\t") and _is_even(single_spaced(lines), " ")


def _is_one_number(line: str) -> bool:
    return is_number(line) and "\t" not in line and " " not in line.strip()


def _is_plausible(trial: _Trial, lines: Sequence[str]) -> bool:
    if trial.separator != " ":
        return trial.first == 0 or trial.share >= 0.5
    if 2 * sum(bool(re.search(r"[,;|] ", line)) for line in lines) > len(lines):
        return False  # The spaces pad another separator.
    # "New York" under "city" is one column. A table under a title has numbers in it.
    return trial.share >= 0.8 and (trial.first == 0 or any(map(is_number, lines[-1].split())))


def _commas_are_in_numbers(spaces: _Trial, lines: Sequence[str]) -> bool:
    """Say whether, once spaces part the cells, the commas below the header are all marks in numbers."""
    cells = (cell for line in lines[spaces.first + 1 :] for cell in line.split() if "," in cell)
    return (
        spaces.even > len(lines) / 2
        and not re.search(r"\D,|,\D", lines[spaces.first])
        and all(map(is_number, cells))
    )
