"""One case tried on a solution: the numbers that came back, and what is wrong with them."""

import traceback
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np

from logreg.messages import counted, listed
from logreg.teach.exercise.cases import Prediction, Training
from logreg.teach.exercise.mistakes import Mistake, mistake
from logreg.teach.exercise.solution import Call, own_traceback

Kind = TypeVar("Kind", Training, Prediction)


@dataclass(eq=False)
class Trial(Generic[Kind]):
    case: Kind
    call: Call
    values: np.ndarray | None = None  # the weights or the probabilities
    losses: np.ndarray | None = None
    mistakes: list[Mistake] = field(default_factory=list)

    def read(self, value: Any, what: str) -> np.ndarray | None:
        """Return `value` as a flat array. A column is a wrong shape, but its numbers can still be judged."""
        try:
            array = np.array(value)
        except (TypeError, ValueError):
            self.misshapen(f"its {what} as a mixture of numbers and sequences, not as one flat sequence")
            return None
        if array.dtype.kind not in "biuf":
            self.misshapen(f"{described(value)} where the {what} should be a sequence of floats")
            return None
        if array.ndim != 1:
            found = f"in the shape {array.shape}" if array.ndim else "as a single number"
            self.misshapen(f"its {what} {found}, not as a flat sequence")
        return array.astype(float).ravel() if array.ndim and array.squeeze().ndim <= 1 else None

    def misshapen(self, returned: str) -> None:
        where = f'In the case "{self.case.name}", {self.case.function}'
        self.mistakes.append(mistake("wrong-shape", f"{where} returns {returned}."))

    def miscounted(self, found: int, what: str, wanted: int, why: str) -> None:
        self.misshapen(f"{counted(found, what)} instead of {wanted:,}: {why}")


def described(value: Any) -> str:
    if value is None:
        return "nothing (None)"
    if isinstance(value, list | tuple):
        kinds = " and ".join(sorted({type(item).__name__ for item in value}))
        return f"a {type(value).__name__} of {counted(len(value), 'item')}{f' ({kinds})' if kinds else ''}"
    return f"one {type(value).__name__}"


def raised(error: BaseException, when: str) -> Mistake:
    """Return the mistake of having raised `error`. `when` starts the sentence."""
    _, line = own_traceback(error)
    summary = next(part for part in traceback.format_exception_only(error) if not part.startswith(" "))
    advice = {
        EOFError: " Nobody is there to answer input(): the data arrives as arguments.",
        SystemExit: " The code should return, not end the program.",
    }
    what = f"line {line}" if line else "the code"
    cause = summary.splitlines()[0][:300].rstrip(". ")
    return mistake("exception", f"{when}, {what} raised {cause}.{advice.get(type(error), '')}")


def mutated(function: str, call: Call) -> Mistake:
    return mistake(
        "mutates-input",
        f"{function} changes {listed(call.changed)} in place, so the caller's data is altered.",
    )
