"""Builds, serves, tests and measures logreg. Each command first installs what it needs."""

import argparse
import os
import sys
from pathlib import Path

from tools import ROOT, environment
from tools.programs import program, run

DIST = ROOT / "dist"


def build_site(out: Path = DIST) -> None:
    environment.python_packages("site")
    environment.node_packages()
    run(sys.executable, "-m", "tools.site", out.resolve())


def prepare_browser() -> None:
    environment.python_packages("test")
    run(sys.executable, "-m", "tools.browser")


def site(*arguments: str) -> None:
    """build the site into dist/, or into --out DIR"""
    parser = argparse.ArgumentParser(prog="build.py site")
    parser.add_argument("--out", type=Path, default=DIST, metavar="DIR")
    build_site(parser.parse_args(arguments).out)


def serve(*arguments: str) -> None:
    """build the site and serve it on loopback; takes the options of "logreg serve" """
    build_site()
    from logreg import cli

    raise SystemExit(cli.main(["serve", *arguments]))


def test(*arguments: str) -> None:
    """build the site and run the tests; takes pytest's options"""
    prepare_browser()
    build_site(Path(os.environ.get("LOGREG_SITE", DIST)))
    run(sys.executable, "-m", "pytest", *arguments)


def lint() -> None:
    """check formatting, style and types"""
    environment.python_packages("test")
    environment.node_packages()
    run(sys.executable, "-m", "ruff", "format", "--check")
    run(sys.executable, "-m", "ruff", "check")
    run(sys.executable, "-m", "mypy")
    run(program("biome"), "ci", "--error-on-warnings")
    run(program("tsc"))


def bench(*arguments: str) -> None:
    """time logreg beside its peers; --help lists the benchmarks"""
    prepare_browser()
    build_site(Path(os.environ.get("LOGREG_SITE", DIST)))
    environment.node_packages(ROOT / "benchmarks")
    run(sys.executable, "-m", "benchmarks", *arguments)


def main() -> None:
    commands = {command.__name__: command for command in (serve, test, site, lint, bench)}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:7}{command.__doc__}" for name, command in commands.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=commands)
    parser.add_argument("options", nargs=argparse.REMAINDER, help="passed to the command")
    chosen = parser.parse_args()
    if sys.version_info < (3, 11):  # noqa: UP036
        parser.error("logreg needs Python 3.11 or later.")
    environment.enter()
    try:
        commands[chosen.command](*chosen.options)
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
