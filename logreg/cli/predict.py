"""`logreg predict`: scores a file with a saved model."""

import argparse
import sys

from logreg.cli import options
from logreg.cli.terminal import print_notes, printable


def register(commands: options.Commands) -> None:
    summary = "score each row of a file with a saved model, as CSV"
    parser = commands.add_parser("predict", help=summary, description=summary)
    parser.add_argument("model", metavar="MODEL", help="a model saved by logreg fit, Python or the page")
    options.add_file(parser)
    parser.add_argument("--threshold", type=float, metavar="X", help="instead of the model's own")
    parser.add_argument("--output", metavar="CSV", help="write this file, marked as UTF-8 for spreadsheets")
    parser.set_defaults(run=run, all_rows=True)


def run(arguments: argparse.Namespace) -> None:
    from logreg.model import load, storage

    options.refuse_to_overwrite([arguments.model, arguments.file], [arguments.output])
    model = load(arguments.model)
    table = options.read_file(arguments)
    scored = model.score(table, arguments.threshold)
    if arguments.output:
        storage.write(arguments.output, "".join(scored.csv()).encode("utf-8-sig"))
    elif sys.stdout.isatty():
        sys.stdout.writelines(printable(piece.replace("\r\n", "\n")) for piece in scored.csv())
    else:
        sys.stdout.buffer.writelines(piece.encode() for piece in scored.csv())
    print_notes(scored.notes)
