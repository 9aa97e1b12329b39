"""What the package says to a user: refusals, notes, and the remedies that go with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Remedy:
    """A change of settings that answers a message. The page shows it as a button.

    `change` maps names from `logreg.settings` to new values. A setting that is itself a mapping by
    column is merged, so that one column's remedy leaves the other columns alone.
    """

    label: str
    change: Mapping[str, object]


@dataclass(frozen=True)
class Note:
    """Something worth knowing that does not stop the work. `id` names its kind, for scripts and tests."""

    id: str
    text: str
    remedies: Sequence[Remedy] = ()


class InputError(ValueError):
    """Input that is refused. The message says what is wrong, where, and what to do.

    `option` names the setting that would answer it, so that each interface can spell it in its own way.
    """

    def __init__(self, message: str, *remedies: Remedy, option: str | None = None) -> None:
        super().__init__(message)
        self.remedies = remedies
        self.option = option


def counted(count: float, noun: str) -> str:
    """Return "1 row" or "1,200 rows"."""
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], most: int = 6) -> str:
    """Return `"a", "b" and "c"`, ending in "and 3 more" past `most` names."""
    parts = [f'"{name}"' for name in names[:most]]
    if len(names) > most:
        parts.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
