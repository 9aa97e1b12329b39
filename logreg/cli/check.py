"""`logreg check`: runs a learner's solution to the exercise and says what is wrong with it."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from logreg.cli import options
from logreg.cli.terminal import print_json, printable
from logreg.messages import InputError, counted

if TYPE_CHECKING:
    from logreg.teach.exercise.report import Report


def register(commands: options.Commands) -> None:
    parser = commands.add_parser(
        "check",
        help="run a solution to the exercise and say what is wrong with it",
        description="Check a file that defines train_logreg, or train_logistic_regression and predict_proba. "
        "This runs the file with your own rights, in a child process with a time limit but no sandbox: "
        "check only code that you would run yourself. Exits 0 if it passes and 1 if it does not.",
    )
    parser.add_argument("solution", metavar="SOLUTION.py", type=Path, help="the Python file to run")
    parser.add_argument("--json", action="store_true", help="write JSON")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from logreg.data.decoding import decode
    from logreg.teach.exercise.process import check_in_child

    try:
        source = "\n".join(decode(arguments.solution.read_bytes(), None).lines)
    except InputError:
        raise InputError(
            f"{arguments.solution} cannot be read as text. Save the Python code as UTF-8."
        ) from None
    report = check_in_child(source)
    if arguments.json:
        cases = [
            {"function": case.function, "name": case.name, "passed": case.passed} for case in report.cases
        ]
        print_json(vars(report) | {"cases": cases})
    else:
        for text in filter(None, [report.output, report.traceback.rstrip()]):
            print(printable(text), end="\n\n", file=sys.stderr, flush=True)
        print(printable(_for_people(report)))
    return 0 if report.passed else 1


def _for_people(report: "Report") -> str:
    cases = [f"{'pass' if case.passed else 'FAIL'}  {case.function}: {case.name}" for case in report.cases]
    mistakes = [f"{mistake.title} [{mistake.id}]\n  {mistake.message}" for mistake in report.mistakes]
    verdict = f"Passed all {counted(len(cases), 'case')}." if report.passed else "Not passed."
    return "\n\n".join(filter(None, ["\n".join(cases), *mistakes, verdict]))
