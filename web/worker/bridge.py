"""The Python end of the worker: holds the service, and lets no exception through to JavaScript.

An exception that crossed would stay in `sys.last_exc`, and keep every array of the failed call alive.
"""

import importlib
import json
from collections.abc import Callable
from typing import Any

import sitecustomize
from pyodide.ffi import to_js

from logreg import progress, wire

OUT_OF_MEMORY = (
    "There is not enough memory in this browser tab for that. "
    "Use fewer rows or predictors, or the logreg command, which can use all of your computer's memory."
)

_service: object = None


def open_service(name: str) -> Any:
    """Make the object, named as "module:Class", that later calls go to."""

    def make() -> tuple[str, list[bytes]]:
        global _service
        module, _, factory = name.partition(":")
        _service = getattr(importlib.import_module(module), factory)()
        sitecustomize.started()
        return "{}", []

    return _guarded(make)


def call(method: str, arguments: str, listener: progress.Listener, data: Any = None) -> Any:
    """Return `wire.answer` as a JavaScript array. `data` is a Uint8Array."""
    return _guarded(
        lambda: wire.answer(_service, method, arguments, listener, None if data is None else data.to_bytes())
    )


def _guarded(work: Callable[[], tuple[str, list[bytes]]]) -> Any:
    try:
        return to_js(work())
    except MemoryError:
        crash = {"message": OUT_OF_MEMORY}
    except Exception as error:
        import traceback

        crash = {
            "message": f"Something went wrong inside logreg ({type(error).__name__}: {error}).",
            "detail": traceback.format_exc(),
        }
    return to_js((json.dumps({"crash": crash}), []))
