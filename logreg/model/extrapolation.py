"""Notices new numbers that are unlike those that a model was fitted to, which often means another unit."""

from collections.abc import Sequence

import numpy as np

from logreg.messages import Note
from logreg.model.wording import amount

# Fractions given for percentages can lie within the fitted range, but they are all this much too small.
SHRINKAGE = 20


def unfamiliar(name: str, values: np.ndarray, ends: Sequence[float], median: float) -> Note | None:
    """Return a note if a column's new `values` do not go with the `ends` and the `median` of its old ones."""
    known, (low, high) = values[~np.isnan(values)], ends
    if not len(known):
        return None
    least, most = float(known.min()), float(known.max())
    is_shifted = np.count_nonzero((known < low) | (known > high)) > len(known) / 2
    is_far = max(low - least, most - high) > high - low
    is_shrunk = low >= 0 and 0 < most < median / SHRINKAGE
    if not (is_shifted or is_far or is_shrunk):
        return None
    span = f"is {amount(most)}" if least == most else f"runs from {amount(least)} to {amount(most)}"
    return Note(
        "unfamiliar",
        f'"{name}" {span} here, but the model was fitted to values from {amount(low)} to {amount(high)}, '
        f"with a median of {amount(median)}. Check that the unit is the same.",
    )
