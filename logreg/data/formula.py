"""A model's terms, and how predictors' values become them: categories, powers and interactions."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, product

import numpy as np

from logreg.messages import InputError

MAX_TERMS = 2000
MAX_POWER = 9

# The columns that are multiplied together: ("a",) is a, ("a", "a") is a^2, ("a", "b") is a:b.
Effect = tuple[str, ...]


@dataclass(frozen=True)
class Predictor:
    """A column in use. Its values are numbers or, when it has `levels`, indices into them."""

    name: str
    levels: tuple[str, ...] | None = None
    reference: str | None = None

    @property
    def contrasts(self) -> Sequence[str | None]:
        """What it gives a term to: each level but the reference, or None for the number itself."""
        if self.levels is None:
            return [None]
        # A lone level keeps its term, which is constant, so that the fit can name it as redundant.
        return [level for level in self.levels if level != self.reference] or self.levels


@dataclass(frozen=True)
class Term:
    """One weight's column of the design: a product of numbers and of 0/1 marks for levels."""

    effect: Effect = ()  # empty for the intercept
    levels: tuple[str | None, ...] = ()  # for each column of the effect, its level or None

    @property
    def column(self) -> str | None:
        """Such as "age", "age^2" or "age:sex"; None for the intercept."""
        return spell(self.effect) or None

    @property
    def level(self) -> str | None:
        return ":".join(level for level in self.levels if level is not None) or None

    @property
    def name(self) -> str:
        return f"{self.column} = {self.level}" if self.level else self.column or "Intercept"


@dataclass(frozen=True)
class Formula:
    predictors: tuple[Predictor, ...]
    effects: tuple[Effect, ...]

    def __post_init__(self) -> None:
        widths = {predictor.name: len(predictor.contrasts) for predictor in self.predictors}
        sizes = {effect: math.prod(widths[name] for name in effect) for effect in self.effects}
        if sum(sizes.values()) > MAX_TERMS:
            widest = max(sizes, key=sizes.__getitem__)
            culprit = f' "{spell(widest)}" alone gives {sizes[widest]:,}.' if sizes[widest] > 1 else ""
            raise InputError(
                f"This model would have {sum(sizes.values()):,} terms, and the limit is {MAX_TERMS:,}."
                f"{culprit} Use fewer predictors.",
                option="features",
            )

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """The intercept, then each effect's terms."""
        contrasts = {predictor.name: predictor.contrasts for predictor in self.predictors}
        terms = [Term()]
        for effect in self.effects:  # As in R, the first column's levels change fastest.
            choices = product(*(contrasts[name] for name in reversed(effect)))
            terms += [Term(effect, levels[::-1]) for levels in choices]
        return tuple(terms)

    @cached_property
    def products(self) -> tuple[Effect, ...]:
        """The squares and interactions."""
        return tuple(effect for effect in self.effects if len(effect) > 1)

    @cached_property
    def references(self) -> Mapping[str, str | None]:
        """Each predictor's reference level, or None for a number."""
        return {predictor.name: predictor.reference for predictor in self.predictors}

    def encode(self, values: Mapping[str, np.ndarray], rows: int) -> np.ndarray:
        """Return the design matrix, one term to a row, for `rows` values (or one value) of each predictor."""
        codes = {
            (predictor.name, level): code
            for predictor in self.predictors
            for code, level in enumerate(predictor.levels or ())
        }
        columns = np.empty((len(self.terms), rows))
        for column, term in zip(columns, self.terms, strict=True):
            factors = [
                values[name] if level is None else values[name] == codes[name, level]
                for name, level in zip(term.effect, term.levels, strict=True)
            ]
            column[:] = factors[0] if factors else 1
            for factor in factors[1:]:
                column *= factor
        return columns


def spell(effect: Effect) -> str:
    """Return an effect as it is written: "a", "a^2" or "a:b"."""
    powers = ((name, len(list(repeats))) for name, repeats in groupby(effect))
    return ":".join(name if power == 1 else f"{name}^{power}" for name, power in powers)


def parse(text: str, names: Iterable[str]) -> Effect:
    """Return the columns that `text` multiplies. A column whose own name holds ":" or "^" is that column."""
    known = {name.strip().casefold() for name in names}

    def factors(part: str) -> Effect:
        if part.strip().casefold() in known:
            return (part,)
        power = re.fullmatch(rf"(.+)\^\s*([1-{MAX_POWER}])\s*", part)
        if power and power[1].strip().casefold() in known:
            return (power[1],) * int(power[2])
        return ()

    def split(rest: str) -> Effect:
        if whole := factors(rest):
            return whole
        for colon in reversed([match.start() for match in re.finditer(":", rest)]):
            if head := factors(rest[:colon]):
                return head + split(rest[colon + 1 :])
        return (rest,)  # No column has this name, and looking it up will say so.

    return split(text)
