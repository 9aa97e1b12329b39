"""Gives NumPy in the browser the overflow warning that it has everywhere else.

WebAssembly has no floating-point flags, so there `np.exp(1000)` is infinite without a word, and a sigmoid
that fails `logreg check` would pass in the page. Exponentials and powers are therefore watched.
"""

import ast
import operator
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

_GROWING = ("exp", "exp2", "expm1", "power", "pow", "float_power", "sinh", "cosh")
_SILENT = sys.platform == "emscripten"


class _Watched:
    """Stands in for a function, and treats an infinite result as `np.errstate` says to."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __call__(self, *values: Any, **options: Any) -> Any:
        result = self._function(*values, **options)
        is_float = isinstance(result, np.ndarray | np.generic) and result.dtype.kind == "f"
        if is_float and (np.isinf(result) & options.get("where", True)).any():
            message, policy = f"overflow encountered in {self._function.__name__}", np.geterr()["over"]
            if policy == "raise":
                raise FloatingPointError(message)
            if policy == "warn":
                warnings.warn(message, RuntimeWarning, stacklevel=2)
        return result


class _WatchPowers(ast.NodeTransformer):
    """Turns `a ** b` into a call, since an operator of an array cannot be replaced."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow):
            return node
        return ast.copy_location(ast.Call(ast.Name("__pow__", ast.Load()), [node.left, node.right], []), node)


def watch_powers(tree: ast.Module, namespace: dict[str, Any]) -> ast.Module:
    """Return the code to run in `namespace` in place of `tree`."""
    if _SILENT:
        namespace["__pow__"] = _Watched(operator.pow)
        ast.fix_missing_locations(_WatchPowers().visit(tree))
    return tree


@contextmanager
def watching_functions() -> Iterator[None]:
    originals = {name: getattr(np, name) for name in _GROWING if _SILENT}
    vars(np).update({name: _Watched(function) for name, function in originals.items()})
    try:
        yield
    finally:
        vars(np).update(originals)
