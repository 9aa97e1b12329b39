"""Runs in Pyodide, since bytecode is particular to a version of Python."""

import importlib.util
import marshal
import sys
from pathlib import Path

UNCHECKED_HASH = (1).to_bytes(4, "little")


def compile_tree(optimize: int) -> None:
    """Replace each source file under /work by its bytecode."""
    root = Path("/work")
    installed = f"/lib/python{sys.version_info.major}.{sys.version_info.minor}"
    for path in sorted(root.rglob("*.py")):
        source = path.read_bytes()
        code = compile(source, f"{installed}/{path.relative_to(root)}", "exec", optimize=optimize)
        header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
        path.with_suffix(".pyc").write_bytes(header + marshal.dumps(code))
        path.unlink()
