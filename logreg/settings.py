"""Every setting's name, default and range, declared once for the page, the link, Python and the command."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal

from logreg.messages import InputError

# "texts" and "numbers" are lists. The two mappings are by column: to one text, or to a list of texts.
Kind = Literal[
    "text", "choice", "switch", "integer", "number", "texts", "numbers", "mapping", "mapping of lists"
]
Group = Literal["reading", "columns", "penalty", "training", "results", "view"]


@dataclass(frozen=True)
class Setting:
    """One setting. A default of None means that the value is worked out from the data."""

    name: str
    kind: Kind
    label: str
    help: str
    default: Any = None
    low: float = -math.inf
    high: float = math.inf
    choices: Mapping[str, str] = field(default_factory=dict)  # each value with its label

    def check(self, value: Any) -> Any:
        """Return `value`, or the default for None. A choice or a number outside its range is refused."""
        if value is None:
            return self.default
        if self.kind == "choice" and value not in self.choices:
            raise self._refusal(f"one of {', '.join(map(repr, self.choices))}", value)
        if self.kind in ("integer", "number"):
            whole = self.kind == "integer"
            is_number = isinstance(value, Real) and not isinstance(value, bool)
            if not (is_number and self.low <= value <= self.high) or (whole and value % 1):
                noun = "a whole number" if whole else "a number"
                raise self._refusal(f"{noun} from {self.low:,.10g} to {self.high:,.10g}", value)
            return int(value) if whole else float(value)
        return value

    def _refusal(self, wanted: str, value: object) -> InputError:
        return InputError(f"{self.label} must be {wanted}, not {value!r}.", option=self.name)


# fmt: off
GROUPS: dict[Group, tuple[Setting, ...]] = {
    "reading": (
        Setting("sheet", "text", "Sheet", "The name of the sheet to read from a workbook."),
        Setting("encoding", "text", "Encoding", "How the file's bytes stand for letters, such as utf-8."),
        Setting("separator", "text", "Separator", "The character between cells, or tab or space."),
        Setting("decimal", "choice", "Decimal mark", "The mark before a number's fraction: . or ,",
                choices={".": "Point (1.5)", ",": "Comma (1,5)"}),
        Setting("header", "integer", "Header line", "The line that names the columns; 0 if there is none.",
                low=0, high=1_000_000),
        Setting("skip", "integer", "Lines to skip", "How many lines at the top are not part of the table.",
                low=0, high=1_000_000),
        Setting("kinds", "mapping", "Kind", "Read a column as number, category or text."),
        Setting("missing", "mapping of lists", "Missing markers", "Cells that mean “no value” in a column."),
        Setting("decimals", "mapping", "Column's decimal mark", "The decimal mark of one column."),
        Setting("keep", "mapping of lists", "Kept as written", "Words in a column that are levels of their "
                "own, though they look like a missing marker or like another level."),
        Setting("all_rows", "switch", "Keep every row", "Take every row of the full width as data, though it "
                "looks like units, a total or a blank."),
    ),
    "columns": (
        Setting("target", "text", "Outcome", "The column to predict."),
        Setting("positive", "text", "Positive value", "The outcome whose probability the model gives."),
        Setting("trials", "text", "Trials", "For grouped rows, the column of trials that the outcome counts "
                "successes in."),
        Setting("features", "texts", "Predictors", "The columns to predict from."),
        Setting("categorical", "texts", "Categories", "Number columns whose values are codes, not amounts."),
        Setting("reference", "mapping", "Reference level", "The level that the others are compared with."),
        Setting("terms", "texts", "Squares and interactions", "Extra terms, written a^2 or a:b."),
        Setting("degree", "integer", "Degree", "Adds every power and product of the number columns up to "
                "this degree, so that the boundary can bend.", 1, low=1, high=9),
    ),
    "penalty": (
        Setting("l2", "number", "L2 penalty", "Adds (λ/2)‖w‖² to the summed loss, which pulls every weight "
                "but the bias towards zero.", 0.0, low=0, high=1e12),
    ),
    "training": (
        Setting("method", "choice", "Method", "How a gradient becomes a step.", "batch",
                choices={"batch": "Full batch", "mini-batch": "Mini-batch", "momentum": "Momentum",
                         "adam": "Adam", "newton": "Newton"}),
        Setting("rate", "number", "Learning rate", "Each step is the gradient times this number.",
                low=1e-300, high=1e12),
        Setting("steps", "integer", "Steps", "How many times the weights are updated.", 500,
                low=1, high=1_000_000),
        Setting("loss", "choice", "Loss", "Summing over n rows makes the gradient n times the mean's.",
                "mean", choices={"mean": "Mean", "sum": "Summed"}),
        Setting("standardise", "switch", "Standardise", "Train on columns shifted to mean 0 and scaled to "
                "spread 1.", True),
        Setting("bias", "switch", "Learn a bias", "The bias is the score of a row of zeros. Off, it stays "
                "at zero, and standardising only scales.", True),
        Setting("batch", "integer", "Batch size", "The most rows that one step looks at.", 16,
                low=1, high=1_000_000),
        Setting("momentum", "number", "Momentum", "The share of its velocity that each step keeps.", 0.9,
                low=0, high=0.999),
        Setting("holdout", "number", "Hold-out", "This share of the rows is not trained on, so its loss "
                "shows how the model does on new rows.", 0.0, low=0, high=0.9),
        Setting("seed", "integer", "Seed", "The same seed gives the same shuffles.", 1,
                low=0, high=2**32 - 1),
        Setting("start", "numbers", "Starting weights", "The weights before the first step, bias first."),
    ),
    "results": (
        Setting("intervals", "choice", "Intervals", "Wald's are quick; profile likelihood is better with few "
                "events.", "wald", choices={"wald": "Wald", "profile": "Profile likelihood"}),
        Setting("folds", "integer", "Folds", "How many parts cross-validation splits the rows into.", 5,
                low=2, high=100),
        Setting("threshold", "number", "Threshold", "A row is called positive from this probability up.", 0.5,
                low=0, high=1),
        Setting("per", "mapping", "Odds ratio per", "How many units of a number its odds ratio is for."),
        Setting("unadjusted", "switch", "Unadjusted odds ratios", "Also fit each predictor alone, on the "
                "same rows.", False),
    ),
    "view": (
        Setting("example", "text", "Example", "A built-in data set."),
        Setting("data", "text", "Data URL", "The address of a table to open."),
        Setting("file", "text", "File", "The name of a file of the user's own, which a link cannot carry."),
        Setting("rows", "text", "Rows", "A small table, carried in the link itself."),
        Setting("added", "numbers", "Added points", "Points added by hand: each one's predictors, then its "
                "label."),
        Setting("removed", "numbers", "Removed points", "The rows removed by hand, counted from 0."),
        Setting("lesson", "text", "Lesson", "A short guided experiment."),
        Setting("tab", "choice", "Tab", "The part of the page that is open.", "train",
                choices={"train": "Train", "results": "Results", "exercise": "Exercise"}),
        Setting("task", "choice", "Task", "The exercise that is open.", "losses",
                choices={"losses": "Task 1", "probabilities": "Task 2"}),
        Setting("step", "integer", "Step", "The step that a link opens on, paused.", low=0, high=1_000_000),
        Setting("speed", "choice", "Speed", "How fast the run is played.", "auto",
                choices={"auto": "Auto speed", "1": "1 step/s", "10": "10 steps/s", "100": "100 steps/s",
                         "1000": "1,000 steps/s"}),
        Setting("gap", "switch", "Gap on a log scale", "Show how far the loss is above the optimum.", False),
        Setting("axes", "texts", "Shown predictors", "The predictors on the axes of the data view."),
        Setting("plane", "texts", "Shown weights", "The two weights on the axes of the loss surface."),
        Setting("show", "texts", "Opened", "Folded panels that are open."),
        Setting("hide", "texts", "Hidden", "Panels and controls that are left out.",
                choices={"tabs": "Tabs", "data": "Choice of data", "columns": "Columns",
                         "settings": "All settings", "lessons": "Lessons", "transport": "Play and step",
                         "rate": "Learning rate", "view": "Data view", "loss": "Loss",
                         "surface": "Loss surface", "verdict": "Verdict", "weights": "Weights",
                         "probabilities": "Probabilities", "numbers": "One step in numbers"}),
        Setting("controls", "texts", "Beside Play", "Settings that are brought out beside the Play button.",
                choices={name: name for name in ("method", "steps", "loss", "standardise", "bias", "l2",
                                                 "batch", "momentum", "holdout", "seed", "degree")}),
        Setting("embed", "switch", "Embed", "The compact layout for a frame in another page.", False),
    ),
}
# fmt: on

SETTINGS = {setting.name: setting for group in GROUPS.values() for setting in group}


def pick(values: Mapping[str, Any], *groups: Group) -> dict[str, Any]:
    """Return the checked value of each setting in `groups`, with defaults for those not in `values`."""
    return {each.name: each.check(values.get(each.name)) for group in groups for each in GROUPS[group]}
