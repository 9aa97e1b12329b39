"""What the page says of a table and of the columns chosen in it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from logreg.data.defaults import default_features, guess_target
from logreg.data.design import Design
from logreg.data.formula import Predictor
from logreg.data.receipt import Receipt
from logreg.data.table import Table
from logreg.messages import InputError, Note, Remedy
from logreg.workspace import Settings, Workspace

PREVIEW_ROWS = 8
LONGEST_CELL = 60
MOST_VALUES = 50


@dataclass(frozen=True)
class Choice:
    """The columns that the controls show, which they must do even when the choice is refused."""

    target: str
    values: Sequence[str]  # the outcome's, if there are few enough to choose from
    features: Sequence[str]
    left_out: Mapping[str, str]  # the columns that are no default predictors, each with the reason


@dataclass(frozen=True)
class Used:
    positive: str | None
    classes: Mapping[str, str]  # a label for "positive" and one for "negative"
    predictors: Sequence[Predictor]
    terms: int
    rows: int
    dropped: Mapping[str, int]
    notes: Sequence[Note]


@dataclass(frozen=True)
class Refusal:
    message: str
    remedies: Sequence[Remedy]


@dataclass(frozen=True)
class Description:
    receipt: Receipt
    preview: list[list[str]]
    choice: Choice
    used: Used | None
    refusal: Refusal | None


def describe(workspace: Workspace, settings: Settings) -> Description:
    """A file that cannot be read raises. A choice of columns that cannot be fitted is described."""
    table = workspace.table(settings)
    preview = [[cell[:LONGEST_CELL] for cell in row] for row in table.cells(slice(PREVIEW_ROWS))]
    try:
        design = workspace.design(settings)
    except InputError as error:
        refusal = Refusal(str(error), error.remedies)
        return Description(table.receipt, preview, _asked(table, settings), None, refusal)
    chosen = design.selection
    choice = Choice(chosen.target, chosen.outcome_values[:MOST_VALUES], chosen.features, chosen.left_out)
    return Description(table.receipt, preview, choice, _used(design), None)


def _used(design: Design) -> Used:
    chosen, formula = design.selection, design.formula
    return Used(
        chosen.positive,
        {"positive": chosen.positive or chosen.target, "negative": chosen.negative},
        formula.predictors,
        len(formula.terms) - 1,
        len(chosen.rows),
        chosen.dropped,
        chosen.notes,
    )


def _asked(table: Table, settings: Settings) -> Choice:
    """Return as much of a refused choice as makes sense."""

    def known(*names: str | None) -> list[str]:
        found = []
        for name in filter(None, names):
            with suppress(InputError):
                found.append(table.column(name).name)
        return found

    (target,) = known(settings.get("target")) or [guess_target(table)]
    defaults, left_out = default_features(table, target, *known(settings.get("trials")))
    features = defaults if settings.get("features") is None else known(*settings["features"])
    outcome = table.column(target)
    values = outcome.categories()[0] if outcome.has_at_most(MOST_VALUES) else ()
    return Choice(target, values, features, left_out)
