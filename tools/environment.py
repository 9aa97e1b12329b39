"""Installs what the project needs into .venv and node_modules. Uses the standard library alone."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from tools import ROOT
from tools.cache import digest
from tools.programs import pip, program, run

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS = ROOT / "tools" / "requirements"
OLDEST_NODE = 20


def enter() -> None:
    """Carry on inside .venv, making it first if need be."""
    if Path(sys.prefix).resolve() == VENV.resolve():
        return
    if not PYTHON.exists():
        print("Making .venv", flush=True)
        # Debian's Python lacks part of venv, and the command says which package supplies it.
        if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
            shutil.rmtree(VENV, ignore_errors=True)
            raise SystemExit(1)
    command = [str(PYTHON), str(ROOT / "build.py"), *sys.argv[1:]]
    if os.name == "nt":  # There, exec would return to the shell at once.
        raise SystemExit(subprocess.call(command))
    os.execv(PYTHON, command)


def _once(stamp: Path, key: str, what: str, install: Callable[[], object]) -> None:
    """Call `install` unless `stamp` shows that it has succeeded with the same inputs."""
    if not stamp.exists() or stamp.read_text() != key:
        print(f"Installing {what}", flush=True)
        install()
        stamp.write_text(key)


def python_packages(group: str) -> None:
    """Install logreg itself and the pinned packages of tools/requirements/`group`.txt."""
    pins = REQUIREMENTS / f"{group}.txt"
    key = digest(str(ROOT), pins, REQUIREMENTS / "site.txt", ROOT / "pyproject.toml")
    _once(
        VENV / f"{group}.installed",
        key,
        f"Python packages ({group})",
        lambda: pip("install", "-r", pins, "-e", ROOT),
    )


def node_problem() -> str | None:
    """Say why Node.js cannot build the page here, if it cannot."""
    needed = f"Building the page needs Node.js {OLDEST_NODE} or later with npm (https://nodejs.org)"
    if not (shutil.which("node") and shutil.which("npm")):
        return f"{needed}, and it was not found."
    version = subprocess.check_output([program("node"), "--version"], text=True).strip()
    return f"{needed}, and this is {version}." if int(version[1:].split(".")[0]) < OLDEST_NODE else None


def node_packages(folder: Path = ROOT) -> None:
    """Install the packages that `folder` locks."""
    if problem := node_problem():
        raise SystemExit(problem)
    command = (program("npm"), "install", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund")
    key = digest(folder / "package-lock.json")
    _once(folder / "node_modules" / ".installed", key, "Node packages", lambda: run(*command, cwd=folder))
