"""`logreg fit`: the exact fit of a file, with its statistics."""

import argparse
from typing import Any

from logreg.cli import options
from logreg.cli.terminal import print_json, print_notes, printable
from logreg.messages import InputError, Note
from logreg.settings import pick


def register(commands: options.Commands) -> None:
    summary = "fit a logistic regression exactly, and report it"
    parser = commands.add_parser("fit", help=summary, description=summary)
    options.add_file(parser)
    options.add_group(parser, "columns")
    group = parser.add_argument_group("the fit and its report")
    for name in ("l2", "standardise", "intervals", "per", "unadjusted", "threshold", "folds", "seed"):
        options.add_setting(group, name)
    group.add_argument("--quick", action="store_true", help="skip the predictors' tests and cross-validation")
    group.add_argument("--save", metavar="MODEL", help="save the model as JSON, for logreg predict")
    group.add_argument("--table", metavar="CSV", help="save the coefficient table")
    group.add_argument("--json", action="store_true", help="write JSON")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from logreg.data.defaults import guess_target
    from logreg.model import fit, storage, summary

    settings = pick(vars(arguments), "columns", "penalty", "results", "training")
    options.refuse_to_overwrite([arguments.file], [arguments.save, arguments.table])
    table = options.read_file(arguments)
    if arguments.target is None:
        raise InputError(f'Name the outcome, such as "{guess_target(table)}".', option="target")
    chosen = {name: settings[name] for name in ("l2", "standardise", "intervals", "per", "threshold")}
    model = fit(table, **pick(settings, "columns"), **chosen)
    report, notes = model.report, list(model.notes)
    if arguments.save:
        model.save(arguments.save)

    def show(text: str, before: str = "\n") -> None:
        if text and not arguments.json:
            print(before + printable(text), flush=True)

    show(summary.of_report(report), before="")
    more: dict[str, Any] = {}
    if settings["unadjusted"]:
        more["unadjusted"] = model.unadjusted()
        show(summary.of_unadjusted(more["unadjusted"]))
    if arguments.table:
        text = summary.coefficients_csv(report, more.get("unadjusted", ()))
        storage.write(arguments.table, text.encode("utf-8-sig"))
    if not arguments.quick:
        more["tests"] = model.tests()
        show(summary.of_tests(more["tests"]))
        try:
            more["cross_validation"] = validated = model.cross_validate(settings["folds"], settings["seed"])
        except InputError as reason:
            notes.append(Note("not_validated", f"The model was not cross-validated. {reason}"))
        else:
            show(summary.of_quality(report, validated))
            if validated.folds < settings["folds"]:
                text = f"Cross-validation used {validated.folds} folds, so that each has both outcomes."
                notes.append(Note("fewer_folds", text))
    if arguments.json:
        facts = {key: value for key, value in vars(report).items() if key != "outcome"}
        print_json(vars(report.outcome) | facts | more | {"notes": notes})
    print_notes(notes)
