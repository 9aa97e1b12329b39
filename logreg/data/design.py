"""From a table and a choice of columns to the numbers that are fitted."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations_with_replacement, islice

import numpy as np

from logreg.core.objective import Objective
from logreg.core.scaling import Scaling, standardise
from logreg.core.sparse import FEWEST, SparseObjective, is_sparse
from logreg.data.defaults import default_features, guess_target
from logreg.data.formula import MAX_TERMS, Effect, Formula, Predictor, parse, spell
from logreg.data.selection import Selection, select
from logreg.data.table import Table
from logreg.messages import InputError, Remedy, listed


@dataclass(frozen=True)
class Cases:
    """Labelled rows, ready to be fitted. A grouped row is here twice: its successes and its failures."""

    formula: Formula
    values: Mapping[str, np.ndarray]  # by predictor: numbers, or indices into its levels
    labels: np.ndarray  # 0.0 or 1.0
    counts: np.ndarray | None  # how many cases each stands for; None for one each
    origins: np.ndarray  # each one's place in `Selection.rows`

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, chosen: np.ndarray) -> "Cases":
        """Return the cases with these indices."""
        values = {name: column[chosen] for name, column in self.values.items()}
        counts = None if self.counts is None else self.counts[chosen]
        return Cases(self.formula, values, self.labels[chosen], counts, self.origins[chosen])

    def matrix(self) -> np.ndarray:
        """Return a new design matrix, one term to a row, in the data's own units."""
        try:
            with np.errstate(over="raise", under="ignore"):
                return self.formula.encode(self.values, len(self))
        except FloatingPointError:
            raise InputError(
                "A power or interaction is too large for float64. Scale its columns down."
            ) from None

    def objective(
        self, standardised: bool = True, l2: float = 0.0, skip_zeros: bool = False
    ) -> tuple[Objective, Scaling]:
        """Return the summed objective, and how its columns were scaled.

        `skip_zeros` leaves the terms of a category with many levels uncentred, which is quicker. The
        intercept makes up for that, so the optimum is the same model, but the way down to it is not.
        """
        columns = self.matrix()
        wide = {each.name for each in self.formula.predictors if skip_zeros and len(each.contrasts) >= FEWEST}
        marks = (index for index, term in enumerate(self.formula.terms) if wide.intersection(term.effect))
        sparse = {index for index in marks if is_sparse(columns[index])}
        scaling = standardise(columns, self.counts, sparse) if standardised else Scaling.none(len(columns))
        return (SparseObjective if sparse else Objective).of(columns, self.labels, self.counts, l2), scaling

    def typical(self, predictor: Predictor) -> float:
        """Return the predictor's mean, or the index of its commonest level."""
        values = self.values[predictor.name]
        if predictor.levels is None:
            return float(np.average(values, weights=self.counts))
        return int(np.bincount(values, self.counts).argmax())


@dataclass(frozen=True)
class Design:
    selection: Selection
    formula: Formula
    values: Mapping[str, np.ndarray]  # by predictor, for each of `selection.rows`
    cases: Cases


def build_design(
    table: Table,
    target: str | None = None,
    *,
    positive: str | None = None,
    trials: str | None = None,
    features: Sequence[str] | None = None,
    categorical: Sequence[str] | None = None,
    reference: Mapping[str, str] | None = None,
    terms: Sequence[str] | None = None,
    degree: int = 1,
    max_cells: float = math.inf,
) -> Design:
    """Choose the rows and the terms. Squares and interactions may stand in `features` or in `terms`."""

    def effects_of(texts: Sequence[str]) -> list[Effect]:
        effects = ((text,) if text in known else parse(text, table.names) for text in texts)
        return [tuple(table.column(name).name for name in effect) for effect in effects]

    known = set(table.names)
    if features is None and terms:
        features = default_features(table, guess_target(table) if target is None else target, trials)[0]
    asked = effects_of([*(features or ()), *(terms or ())])
    names = None if features is None else list(dict.fromkeys(name for effect in asked for name in effect))
    categorical = list(categorical or ())
    for name in categorical:
        _named(table, name, {"categorical": [other for other in categorical if other != name]})
    references = {
        _named(table, name, {"reference": {name: None}}): level for name, level in (reference or {}).items()
    }
    choose = partial(select, table, target, positive=positive, features=names, trials=trials)
    selection = choose(categorical=categorical)
    # To give a predictor a reference level is to call it categorical.
    if implied := references.keys() & {*selection.features} - {*selection.categorical}:
        selection = choose(categorical=[*categorical, *sorted(implied)])
    predictors, values = [], {}
    for name in selection.features:
        predictor, values[name] = _predictor(selection, name, references.get(name))
        predictors.append(predictor)
    effects = _effects(predictors, asked or [(name,) for name in selection.features], degree)
    formula = Formula(tuple(predictors), effects)
    cells = len(selection.rows) * (len(formula.terms) - 1)
    if cells > max_cells:
        raise InputError(
            f"{len(selection.rows):,} rows × {len(formula.terms) - 1:,} terms is past the page's limit of "
            f"{max_cells:,} cells. Use fewer predictors or rows, or the logreg command."
        )
    return Design(selection, formula, values, _cases(selection, formula, values))


def _named(table: Table, name: str, forget: Mapping[str, object]) -> str:
    """Return a column's own name. A column that is gone has no control left on the page, hence the remedy."""
    try:
        return table.column(name).name
    except InputError as refusal:
        raise InputError(str(refusal), Remedy(f'Go on without "{name}"', forget)) from None


def _predictor(selection: Selection, name: str, reference: str | None) -> tuple[Predictor, np.ndarray]:
    """Return a column as a predictor, with its values in the rows that are used."""
    column = selection.table.column(name)
    rows = slice(None) if len(selection.rows) == selection.table.rows else selection.rows
    if name not in selection.categorical:
        return Predictor(name), column.numbers()[rows]
    every_level, codes = column.categories()
    present = np.bincount(codes[rows], minlength=len(every_level)) > 0
    levels = tuple(level for level, is_present in zip(every_level, present, strict=True) if is_present)
    if reference is None:
        reference = levels[0]
    elif reference not in levels:
        alike = [level for level in levels if level.casefold() == str(reference).strip().casefold()]
        if len(alike) != 1:
            raise InputError(
                f'Column "{name}" has no level "{reference}" in the rows used. It has {listed(levels)}.',
                Remedy(f'Compare "{name}" with "{levels[0]}"', {"reference": {name: None}}),
                option="reference",
            )
        (reference,) = alike
    return Predictor(name, levels, reference), (np.cumsum(present) - 1)[codes[rows]]


def _effects(predictors: Sequence[Predictor], asked: Sequence[Effect], degree: int) -> tuple[Effect, ...]:
    """Return each effect once, single columns first, with those that `degree` and categories call for."""
    numbers = [predictor.name for predictor in predictors if predictor.levels is None]
    categories = {predictor.name for predictor in predictors} - set(numbers)
    effects = list(asked)
    for power in range(2, degree + 1):  # One past the limit is enough for the formula to refuse.
        effects += islice(combinations_with_replacement(numbers, power), MAX_TERMS + 1)
    for effect in asked:
        if any(effect.count(name) > 1 for name in categories.intersection(effect)):
            raise InputError(f'"{spell(effect)}" multiplies a category by itself. Only numbers have powers.')
        if categories.intersection(effect):
            # Without its columns' own terms, the model would depend on which level is the reference.
            effects += [(name,) for name in effect]
    distinct: dict[Effect, Effect] = {}
    for effect in sorted(effects, key=lambda effect: len(effect) > 1):
        distinct.setdefault(tuple(sorted(effect)), effect)
    return tuple(distinct.values())


def _cases(selection: Selection, formula: Formula, values: Mapping[str, np.ndarray]) -> Cases:
    places = np.arange(len(selection.rows))
    if selection.totals is None:
        return Cases(formula, values, selection.successes, None, places)
    counts = np.column_stack([selection.successes, selection.totals - selection.successes]).ravel()
    kept = np.flatnonzero(counts)
    origins = kept // 2
    repeated = {name: column[origins] for name, column in values.items()}
    return Cases(formula, repeated, 1.0 - kept % 2, counts[kept], origins)
