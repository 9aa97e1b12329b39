"""Column names: made unique when a table is read, and matched forgivingly when a user types one."""

import re
from collections import Counter
from collections.abc import Sequence

from logreg.data.levels import find, fold, tidy
from logreg.messages import InputError, Note, listed


def unnamed(index: int) -> str:
    return f"column_{index + 1}"


def unique_names(header: Sequence[str]) -> tuple[list[str], list[Note]]:
    """Return a name for each column: "column_3" for an empty one, and "age_2" for a second "age"."""
    written = list(map(tidy, header))
    taken, seen, copies = set(written), set[str](), Counter[str]()
    names, renamed = [], []
    for index, word in enumerate(written):
        name = stem = word or unnamed(index)
        while name in seen or (name != word and name in taken):
            copies[stem] += 1
            name = f"{stem}_{copies[stem] + 1}"
        seen.add(name)
        names.append(name)
        if word and name != word:
            renamed.append(name)
    note = Note("repeated_names", f"Some column names repeat, so the later ones became {listed(renamed)}.")
    return names, [note] if renamed else []


def locate(name: str, names: Sequence[str]) -> int:
    """Return the index of the column that `name` means. The refusal suggests the nearest."""
    index = find(name, names)
    if index is not None:
        return index
    if re.search(r"[*~+]|^(log|exp|sqrt|factor|poly|I)\w*\(", name) and set(
        re.findall(r"[\w.]+", fold(name))
    ) & set(map(fold, names)):
        raise InputError(
            f'There is no column "{name}", and R\'s formulas are not read. Name each column by itself, and '
            "write an interaction as a:b and a square as a^2. For other functions, add a column."
        )
    from difflib import get_close_matches

    folded = [fold(each) for each in names]
    nearest = get_close_matches(fold(name), folded, n=1)
    if alike := [f'"{each}"' for each, key in zip(names, folded, strict=True) if key in nearest]:
        raise InputError(f'There is no column "{name}". Did you mean {" or ".join(alike)}?')
    raise InputError(f'There is no column "{name}". The columns are {listed(names, 20)}.')
