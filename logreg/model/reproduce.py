"""Python and R code that fits the same model, and the cleaned rows that the code reads.

A name or a level is only ever written inside a quoted literal, as the cleaned file spells it.
"""

import json
from dataclasses import dataclass

import numpy as np

from logreg.data.export import csv_pieces, safe
from logreg.data.formula import Effect, Formula, Term
from logreg.data.names import unique_names
from logreg.data.selection import Selection
from logreg.model.analysis import Analysis

FILE = "cleaned-rows.csv"


@dataclass(frozen=True)
class Recipe:
    file: str
    python: str | None
    r: str
    remark: str


def cleaned_rows(analysis: Analysis) -> str:
    """Return the rows used, with plain numbers, merged levels, and the outcome as its count of events."""
    selection, values = analysis.design.selection, analysis.design.values
    columns = {selection.target: selection.successes.astype(int)}
    if (trials := _trials(selection)) and selection.totals is not None:
        columns[trials] = selection.totals.astype(int)
    for each in analysis.formula.predictors:
        columns[each.name] = (
            np.array(each.levels, object)[values[each.name]] if each.levels else values[each.name]
        )

    def run(block: slice) -> list[np.ndarray]:
        return [column[block] for column in columns.values()]

    return "".join(csv_pieces("Writing the rows", list(columns), len(selection.rows), run))


def recipe(analysis: Analysis, intervals: str) -> Recipe:
    selection = analysis.design.selection
    remark = f'The code reads {FILE}, in which "{selection.target}" is 1 for "{selection.positive}".'
    if selection.trials or (selection.positive, selection.negative) == ("1", "0"):
        remark = f"The code reads {FILE}."
    if analysis.estimate.method == "firth":
        remark += " There is no Python, as neither statsmodels nor scikit-learn has Firth's estimate."
        return Recipe(FILE, None, _r(analysis, intervals), remark)
    if intervals == "profile" and not analysis.l2:
        remark += " The intervals that statsmodels prints are Wald's."
    return Recipe(FILE, _python(analysis), _r(analysis, intervals), remark)


def _trials(selection: Selection) -> str | None:
    """Return the cleaned file's column of trials. One that is a category too is there twice, once as text."""
    if selection.trials not in selection.categorical:
        return selection.trials
    return unique_names([selection.target, *selection.features, selection.trials])[0][-1]


def _quoted(text: str) -> str:
    """Return a string literal that Python and R read alike."""
    literal = json.dumps(safe(text), ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in literal)


def _python(analysis: Analysis) -> str:
    selection, formula = analysis.design.selection, analysis.formula

    def column(name: str) -> str:
        return f"rows[{_quoted(name)}]"

    def product(term: Term) -> str:
        pairs = zip(term.effect, term.levels, strict=True)
        factors = [
            column(name) if level is None else f"({column(name)} == {_quoted(level)})"
            for name, level in pairs
        ]
        return " * ".join(factors) or "1"

    # An estimator of scikit-learn adds its own intercept.
    terms = {
        formula.terms[index].name: formula.terms[index] for index in analysis.estimated[bool(analysis.l2) :]
    }
    texts = ", ".join(f"{_quoted(each.name)}: str" for each in formula.predictors if each.levels)
    events = column(selection.target)
    failures = (trials := _trials(selection)) and f"{column(trials)} - {events}"
    lines = [
        f'rows = pd.read_csv("{FILE}", keep_default_na=False{f", dtype={{{texts}}}" if texts else ""})',
        "X = pd.DataFrame({",
        *(f"    {_quoted(name)}: {product(term)}," for name, term in terms.items()),
        "}, index=rows.index).astype(float)",
    ]
    if not analysis.l2:
        return "\n".join(
            [
                "import pandas as pd\nimport statsmodels.api as sm\n",
                *lines,
                f"y = pd.concat([{events}, {failures}], axis=1)" if failures else f"y = {events}",
                "fit = sm.GLM(y, X, family=sm.families.Binomial()).fit(tol=1e-12)",
                "coefficients = list(fit.params)\nprint(fit.summary())\n",
            ]
        )
    if failures:
        lines += [
            f"counts = pd.concat([{events}, {failures}])",
            "X, y = pd.concat([X, X]), [1] * len(X) + [0] * len(X)",
        ]
    else:
        lines.append(f"y = {events}")
    weight = ", sample_weight=counts" if failures else ""
    return "\n".join(
        [
            "import pandas as pd\nfrom sklearn.linear_model import LogisticRegression",
            "from sklearn.preprocessing import StandardScaler\n",
            *lines,
            f"scaler = StandardScaler({'' if analysis.standardised else 'with_std=False'}).fit(X{weight})",
            f'fit = LogisticRegression(C=1 / {analysis.l2!r}, solver="newton-cholesky", tol=1e-10)',
            f"fit.fit(scaler.transform(X), y{weight})",
            f"slopes = fit.coef_[0]{' / scaler.scale_' if analysis.standardised else ''}",
            "coefficients = [fit.intercept_[0] - slopes @ scaler.mean_, *slopes]",
            'print(pd.Series(coefficients, index=["Intercept", *X.columns]))\n',
        ]
    )


def _r_name(name: str) -> str:
    reserved = "if else repeat while function for in next break TRUE FALSE NULL Inf NaN NA"
    is_plain = name.isascii() and name.isidentifier() and name[0] != "_" and not name.startswith("NA_")
    if is_plain and name not in reserved.split():
        return name
    return "`" + safe(name).replace("\\", "\\\\").replace("`", "\\`") + "`"


def _r_effect(formula: Formula, effect: Effect) -> str:
    """Return an effect in R's formula language."""
    known = {(), *(tuple(sorted(each)) for each in formula.effects)}
    factors = {each.name: each.levels for each in formula.predictors if each.levels and each.name in effect}
    # R codes a factor as we do only if it has two levels and the effect without it is in the model too.
    if all(
        len(levels) > 1 and tuple(sorted(n for n in effect if n != name)) in known
        for name, levels in factors.items()
    ):
        powers = {_r_name(name): effect.count(name) for name in effect}
        return ":".join(name if power == 1 else f"I({name}^{power})" for name, power in powers.items())

    def product(term: Term) -> str:
        pairs = zip(map(_r_name, term.effect), term.levels, strict=True)
        return " * ".join(name if level is None else f"({name} == {_quoted(level)})" for name, level in pairs)

    return " + ".join(f"I(1 * {product(term)})" for term in formula.terms if term.effect == effect)


def _r(analysis: Analysis, intervals: str) -> str:
    selection, formula = analysis.design.selection, analysis.formula
    factors = [each for each in formula.predictors if each.levels]
    classes = ", ".join(f'{_quoted(each.name)} = "character"' for each in factors)
    lines = [
        f'rows <- read.csv("{FILE}", fileEncoding = "UTF-8-BOM", check.names = FALSE'
        + (f",\n  na.strings = character(), colClasses = c({classes}))" if factors else ")")
    ]
    for each in factors:
        levels = dict.fromkeys(
            _quoted(level) for level in (each.reference, *each.contrasts) if level is not None
        )
        column = f"rows${_r_name(each.name)}"
        lines.append(f"{column} <- factor({column}, levels = c({', '.join(levels)}))")
    events = _r_name(selection.target)
    trials = (name := _trials(selection)) and _r_name(name)
    terms = " + ".join(_r_effect(formula, effect) for effect in formula.effects) or "1"
    if analysis.l2:
        cases = f"rows${trials}" if trials else "1"
        return "\n".join(
            [
                "library(glmnet)\n",
                *lines,
                f"x <- model.matrix(~ {terms}, rows)  # glmnet ignores the constant column",
                f"y <- cbind({cases} - rows${events}, rows${events})",
                f'fit <- glmnet(x, y, family = "binomial", alpha = 0, lambda = {analysis.l2!r} / sum(y),',
                f"  standardize = {str(analysis.standardised).upper()}, thresh = 1e-14, maxit = 1e7)",
                "print(coef(fit)[-2, ])\n",
            ]
        )
    response = f"cbind({events}, {trials} - {events})" if trials else events
    call = f"fit <- glm({response} ~ {terms},\n  family = binomial, data = rows"
    if analysis.estimate.method == "firth":
        lines = [
            "library(brglm2)\n",
            *lines,
            f'{call}, method = "brglmFit", type = "AS_mean", response_adjustment = 0.5, maxit = 500)',
        ]
        return "\n".join([*lines, "print(summary(fit))\n"])
    interval = "confint.default" if intervals == "wald" else "confint"
    odds = f"print(exp(cbind(odds_ratio = coef(fit), {interval}(fit))))\n"
    return "\n".join([*lines, f"{call})", "print(summary(fit))", odds])
