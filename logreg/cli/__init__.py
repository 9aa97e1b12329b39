"""The `logreg` command. Each subcommand is a module whose `register` adds its parser and sets `run`.

`run(arguments)` returns the exit status, or None for 0. It imports what it needs, so that start-up is quick.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from logreg import progress
from logreg.cli import check, describe, fit, predict, serve, site
from logreg.cli.terminal import ProgressLine, print_refusal
from logreg.messages import InputError

COMMANDS = [
    describe,
    fit,
    predict,
    check,
    serve,
    site,
]
REFUSED, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="logreg", description="Logistic regression on a table of data.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.register(commands)
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write a pipe in its own code page.
    try:
        with ProgressLine() as line, progress.listening(line.show):
            status: int = arguments.run(arguments) or 0
        sys.stdout.flush()
        return status
    except InputError as refusal:
        print_refusal(refusal)
    except MemoryError:
        print_refusal(InputError("There is not enough memory for this. Use fewer rows or columns."))
    except BrokenPipeError:  # As with `| head`. Python's own last flush must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        print_refusal(InputError(f"{error.filename}: {error.strerror}." if error.filename else str(error)))
    except KeyboardInterrupt:
        return INTERRUPTED
    return REFUSED
