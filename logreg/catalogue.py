"""All that the page knows before Python has loaded. The build turns it into a JavaScript module."""

import inspect
from textwrap import dedent
from typing import Any

import numpy as np

from logreg import wire, workspace
from logreg.core import rules
from logreg.core.descent import descend
from logreg.core.objective import Point
from logreg.data.decoding import ENCODINGS
from logreg.data.examples import EXAMPLES, OPENING
from logreg.session import Session
from logreg.settings import GROUPS
from logreg.teach import rows
from logreg.teach.exercise import tasks
from logreg.teach.lessons import lessons


def catalogue() -> Any:
    return wire.plain(
        {
            "settings": {
                group: [vars(each) | {"choices": list(each.choices.items())} for each in settings]
                for group, settings in GROUPS.items()
            },
            "examples": [vars(example) | {"table": None} for example in EXAMPLES.values()],
            "encodings": ENCODINGS,
            "lessons": lessons(),
            "maxBytes": workspace.MAX_BYTES,
            "pageRows": rows.PAGE_ROWS,
            "source": _source(),
            "exercise": tasks.catalogue(),
            "opening": _opening(),
        }
    )


def _source() -> dict[str, str]:
    """Return the package's own code for a step, since the page ships as bytecode."""
    parts = {
        "loop": descend,
        "gradient": vars(Point)["gradient"].func,
        "batch": rules.Plain.update,
        "mini-batch": rules.Plain.update,
        "momentum": rules.Momentum.update,
        "adam": rules.Adam.update,
        "newton": rules.Newton.update,
    }
    return {name: dedent(inspect.getsource(code)) for name, code in parts.items()}


def _opening() -> dict[str, object]:
    """Return the opening example at its first step, with no more digits than a chart can show."""

    def brief(array: np.ndarray) -> list[float]:
        return [float(f"{value:.7g}") for value in array.ravel().tolist()]

    session, settings = Session(), {"example": OPENING.id, **OPENING.settings}
    snapshot = wire.plain(session.train("advance", settings, step=0), brief)
    return {"example": OPENING.id, "data": session.describe(settings), "snapshot": snapshot}
