"""What the commands print: JSON on standard output; notes, refusals and progress on standard error."""

import json
import re
import sys
import time
from collections.abc import Iterable, Sequence

from logreg.cli.options import flag, spell_change
from logreg.messages import InputError, Note, Remedy

_ERASE_LINE = "\r\x1b[K"


def printable(text: str) -> str:
    """Return text from a file without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def print_json(value: object) -> None:
    from logreg.wire import plain

    print(json.dumps(plain(value), indent=2, allow_nan=False))


def print_notes(notes: Iterable[Note]) -> None:
    for note in notes:
        _say(f"Note: {note.text}", note.remedies)


def print_refusal(refusal: InputError) -> None:
    answered = any(refusal.option in remedy.change for remedy in refusal.remedies)
    hint = f" (See {flag(refusal.option)}.)" if refusal.option and not answered else ""
    _say(f"logreg: {refusal}{hint}", refusal.remedies)


def _say(text: str, remedies: Sequence[Remedy]) -> None:
    lines = [text, *(f"  {remedy.label}: {spell_change(remedy.change)}" for remedy in remedies)]
    print(printable("\n".join(lines)), file=sys.stderr)


class ProgressLine:
    """One line that shows how far slow work has got. Quick work, and a log file, get none."""

    PATIENCE, INTERVAL = 0.5, 0.1  # seconds

    def __init__(self) -> None:
        self._due = time.monotonic() + self.PATIENCE
        self._shown = False

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown:
            print(end=_ERASE_LINE, file=sys.stderr, flush=True)

    def show(self, stage: str, share: float) -> None:
        if time.monotonic() >= self._due and sys.stderr.isatty():
            self._due, self._shown = time.monotonic() + self.INTERVAL, True
            # The line is erased and the cursor left at its start, so that what is printed next covers it.
            print(f"{_ERASE_LINE}{stage}: {share:.0%}", end="\r", file=sys.stderr, flush=True)
