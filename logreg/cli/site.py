"""`logreg site`: writes the app into a folder, for any static web host."""

import argparse
import sys
from pathlib import Path

from logreg.cli import options


def register(commands: options.Commands) -> None:
    summary = "write the app into a folder, ready for any static web host"
    details = f"{summary}. An earlier copy there is replaced, and other files are left alone."
    parser = commands.add_parser("site", help=summary, description=details)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from logreg import hosting

    hosting.copy_site(hosting.packaged_site(), arguments.folder)
    print(f'Wrote the app to "{arguments.folder}". Put that folder on any web server.', file=sys.stderr)
