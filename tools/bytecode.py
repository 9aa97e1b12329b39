"""Lays out all the Python that the page can import, compiled, in trees that mirror /lib/python3.14."""

import shutil
import zipfile
from pathlib import Path

from tools import ROOT
from tools.cache import cached, digest
from tools.programs import node, pip

PYODIDE = ROOT / "node_modules" / "pyodide"
WHEELS = ROOT / "tools" / "requirements" / "browser.txt"
COMPILER = ROOT / "tools" / "in_pyodide" / "compile.py"
START_UP = ROOT / "web" / "worker" / "sitecustomize.py"
WHEEL_OPTIONS = (
    *("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--ignore-requires-python"),
    *("--only-binary=:all:", "--no-deps", "--require-hashes", f"--requirement={WHEELS}"),
)

# Type stubs, C sources and the libraries' own tests and build tools are of no use at run time.
UNUSED = shutil.ignore_patterns(
    *("*.pyi", "*.pxd", "*.pyx", "*.h", "*.c", "*.a", "*.dist-info", "__pycache__", "bin"),
    *("tests", "conftest.py", "_examples", "_pyinstaller", "cversions.py"),
)


def wheels() -> Path:
    """Return the pinned wheels, unpacked as they come."""

    def install(folder: Path) -> None:
        print("Downloading NumPy for the browser", flush=True)
        pip("install", *WHEEL_OPTIONS, "--no-compile", "--target", folder)

    return cached("wheels", digest(WHEELS), install)


def library() -> Path:
    """Return the standard library and the wheels, compiled without their docstrings."""
    standard = PYODIDE / "python_stdlib.zip"

    def fill(folder: Path) -> None:
        with zipfile.ZipFile(standard) as archive:
            archive.extractall(folder)
        shutil.copytree(wheels(), folder / "site-packages", ignore=UNUSED, dirs_exist_ok=True)
        shutil.copy(START_UP, folder)
        print("Compiling Python's library, once", flush=True)
        node("pyodide.js", {"script": COMPILER, "stages": ["compile_tree(2)"], "work": folder})

    return cached("library", digest(standard, WHEELS, START_UP, COMPILER, Path(__file__)), fill)


def package() -> Path:
    """Return logreg, less its command, with the worker's bridge."""
    sources = {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for path in sorted((ROOT / "logreg").rglob("*"))
        if path.is_file() and not {"__pycache__", "cli"} & set(path.relative_to(ROOT).parts)
    }
    sources["bridge.py"] = (ROOT / "web" / "worker" / "bridge.py").read_bytes()
    trees = [library()]

    def fill(folder: Path) -> None:
        for name, data in sources.items():
            path = folder / "site-packages" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        node(
            "pyodide.js", {"script": COMPILER, "stages": ["compile_tree(0)"], "work": folder, "trees": trees}
        )

    return cached("package", digest(trees[0].name, *sources, *sources.values()), fill)
