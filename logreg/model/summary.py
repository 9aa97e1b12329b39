"""Results as text for a terminal, and the coefficient table as CSV."""

from collections.abc import Sequence

from logreg.data.export import csv_text
from logreg.messages import counted
from logreg.model.analysis import PredictorTest
from logreg.model.records import Odds, Report, TermRow
from logreg.model.validation import Validated
from logreg.model.wording import amount, method, odds_texts

QUALITY = {
    "auc": "AUC",
    "average_precision": "Average precision",
    "log_loss": "Log loss",
    "brier": "Brier score",
}


def of_report(report: Report) -> str:
    outcome = report.outcome
    of = f" out of {outcome.trials}" if outcome.trials else ""
    trials = f" in {counted(report.cases, 'trial')}" if outcome.trials else ""
    gaps = ", ".join(f"{name} {count:,}" for name, count in report.missing.items())
    dropped = f"; {report.rows_dropped:,} dropped" + (f" (missing: {gaps})" if gaps else "")
    head = [
        f"Logistic regression of {outcome.event}{of}",
        f"{counted(report.rows_used, 'row')} used, with {counted(report.events, 'event')}{trials}"
        + (dropped if report.rows_dropped else ""),
        method(report),
    ]
    references = "; ".join(
        f"{each.column} = {each.level} ({each.events:,}/{each.cases:,})" for each in report.references
    )
    table = _terms(report) + (f"\nReference levels: {references}" if references else "")
    return "\n\n".join(["\n".join(head), table, _statistics(report)])


def of_tests(tests: Sequence[PredictorTest]) -> str:
    rows = [
        [
            each.predictor,
            _number(each.statistic, ".2f"),
            _number(each.df, "d"),
            _p(each.p),
            _number(each.vif, ".2f"),
        ]
        for each in tests
    ]
    return _table(["Predictor", "LR chi-squared", "df", "p", "VIF"], rows)


def of_unadjusted(terms: Sequence[TermRow]) -> str:
    rows = [[_label(term), *odds_texts(term), _p(term.p)] for term in terms]
    return _table(["Each predictor alone", "Odds ratio", "95% interval", "p"], rows)


def of_quality(report: Report, validated: Validated) -> str:
    rows = [
        [label, *(f"{getattr(each, key):.4f}" for each in (report, validated))]
        for key, label in QUALITY.items()
    ]
    return _table(["Prediction", "In-sample", f"{validated.folds}-fold cross-validated"], rows)


def coefficients_csv(report: Report, unadjusted: Sequence[TermRow] = ()) -> str:
    """Return the coefficient table at full precision, with a row for each reference level."""
    alone = {term.name: term.odds for term in unadjusted}

    def odds_cells(prefix: str, odds: Odds | None) -> dict[str, float | None]:
        ends = {"ratio": odds.ratio, "lower": odds.lower, "upper": odds.upper} if odds else {}
        return {prefix + end: ends.get(end) for end in ("ratio", "lower", "upper")}

    rows: list[dict[str, str | float | None]] = []
    references = {each.column: each for each in report.references}
    for term in report.terms:
        if reference := references.pop(term.column or "", None):
            rows.append(
                {"term": f"{reference.column} = {reference.level}", **vars(reference), "meaning": "Reference"}
            )
        keys = ("column", "level", "cases", "events", "coef", "se", "z", "p", "lower", "upper", "interval")
        rows.append(
            {"term": term.name, **{key: getattr(term, key) for key in keys}}
            | {"per": term.odds.per if term.odds else None, **odds_cells("odds_", term.odds)}
            | (odds_cells("unadjusted_", alone.get(term.name)) if alone else {})
            | {"method": report.method, "meaning": term.sentence}
        )
    names = list(rows[0])
    return csv_text(names, ([row.get(name) for row in rows] for name in names))


def _terms(report: Report) -> str:
    rows = [
        [
            term.name + " †" * (term.separates and report.separation == "quasi"),
            "" if term.cases is None else f"{term.events:,}/{term.cases:,}",
            "redundant" if term.coef is None else f"{term.coef:#.5g}",
            _number(term.se, "#.4g"),
            _number(term.z, ".2f"),
            _p(term.p),
            *odds_texts(term),
            f"per {amount(term.odds.per)}" if term.odds and term.odds.per != 1 else "",
        ]
        for term in report.terms
    ]
    return _table(
        ["Term", "Events", "Coefficient", "Std. error", "z", "p", "Odds ratio", "95% interval", ""], rows
    )


def _statistics(report: Report) -> str:
    lines = [
        f"Log-likelihood {report.log_likelihood:.3f}, deviance {report.deviance:.3f}, "
        f"null deviance {report.null_deviance:.3f}"
        + ("" if report.aic is None else f", AIC {report.aic:.3f}, BIC {report.bic:.3f}"),
        f"R²: McFadden's {report.mcfadden:.3f}, Nagelkerke's {report.nagelkerke:.3f}, "
        f"Tjur's {report.tjur:.3f}; in-sample AUC {report.auc:.3f}",
    ]
    if report.p is not None:
        p = _p(report.p) if report.p < 1e-4 else f"= {_p(report.p)}"
        lines.insert(
            1, f"Against the intercept alone: chi-squared {report.chi_squared:.2f} on {report.df} df, p {p}"
        )
    return "\n".join(lines)


def _label(term: TermRow) -> str:
    per = f", per {amount(term.odds.per)}" if term.odds and term.odds.per != 1 else ""
    return term.name + per + " (Firth)" * term.separates


def _number(value: float | None, spec: str) -> str:
    return "" if value is None else format(value, spec)


def _p(value: float | None) -> str:
    return "< 0.0001" if value is not None and value < 1e-4 else _number(value, ".4f")


def _table(names: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Return aligned columns, the first to the left, without those that are empty."""
    columns = [column for column in zip(names, *rows, strict=True) if any(column[1:])]
    padded = [
        [(cell.rjust if index else cell.ljust)(max(map(len, column))) for cell in column]
        for index, column in enumerate(columns)
    ]
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*padded, strict=True))
