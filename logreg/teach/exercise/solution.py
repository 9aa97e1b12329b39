"""Runs a learner's code, and records what it returns, prints, raises and changes."""

import ast
import io
import linecache
import random
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from contextvars import copy_context
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Literal

import numpy as np
from numpy.random import seed as seed_numpy

from logreg.teach.exercise import imports, overflow
from logreg.teach.exercise.cases import Case

FILENAME = "solution.py"
MOST_PRINTED = 2000  # bytes, for each call

Echo = Callable[[str], None]

# Correct code may count on any one of these ways of being given X, y and w. The first is the usual one.
Form = Literal["arrays", "integer labels", "lists"]
FORMS: tuple[Form, ...] = ("arrays", "integer labels", "lists")


@dataclass
class Call:
    """What was seen of one call, or of running the file itself."""

    heading: str
    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    warnings: set[str] = field(default_factory=set)
    changed: list[str] = field(default_factory=list)  # the names of arguments


class _Printer(io.RawIOBase):
    """Adds what is written to the current call's text, under its heading, until that is full."""

    def __init__(self) -> None:
        self.begin(Call(""), None)

    def begin(self, call: Call, echo: Echo | None) -> None:
        self.call, self.echo, self.room = call, echo, MOST_PRINTED

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.room >= 0:
            text = "" if self.call.printed else f"\n── {self.call.heading} ──\n"
            text += bytes(data[: self.room]).decode(errors="ignore")
            self.room -= len(data)
            text += "\n[The rest is cut.]\n" if self.room < 0 else ""
            self.call.printed += text
            if self.echo:
                self.echo(text)
        return len(data)


class Solution:
    """A learner's file. Load it and call it inside `with solution.surroundings()`."""

    def __init__(self, source: str, echo: Echo) -> None:
        self.source = source
        self.forbidden: list[str] = []
        self._echo = echo
        self._module = ModuleType("solution")  # not __main__, so a demonstration at the end does not run
        self._module.__file__ = FILENAME
        self._printer = _Printer()
        self._context = copy_context()  # keeps the learner's np.seterr from call to call, and away from us

    @contextmanager
    def surroundings(self) -> Iterator[None]:
        """Give the code streams, warnings and imports of its own, and put the real ones back afterwards."""
        stream = io.TextIOWrapper(self._printer, "utf-8", "backslashreplace", "\n", write_through=True)  # type: ignore[type-var]
        with ExitStack() as stack:
            stack.enter_context(redirect_stdout(stream))
            stack.enter_context(redirect_stderr(stream))
            stack.callback(setattr, sys, "stdin", sys.stdin)
            sys.stdin = io.StringIO()
            stack.enter_context(warnings.catch_warnings(action="always"))
            warnings.showwarning = self._note_warning
            stack.enter_context(imports.forbidding(self.forbidden))
            stack.enter_context(overflow.watching_functions())
            sys.modules["solution"] = self._module
            stack.callback(sys.modules.pop, "solution")
            # Tracebacks then quote this source, and not some file of the same name.
            linecache.cache[FILENAME] = (0, None, io.StringIO(self.source, None).readlines(), FILENAME)
            yield

    def load(self) -> Call:
        def run() -> None:
            tree = overflow.watch_powers(ast.parse(self.source, FILENAME), vars(self._module))
            exec(compile(tree, FILENAME, "exec"), vars(self._module))

        return self._observe(FILENAME, run, self._echo)

    def defines(self, function: str) -> bool:
        return callable(vars(self._module).get(function))

    def call(self, case: Case, form: Form, probe: bool = False) -> Call:
        """Call the case's function on copies of its arguments. A `probe` is kept from the learner's eyes."""
        given, kept = _copies(case, form), _copies(case, form)
        call = self._observe(
            f"{case.function}: {case.name.lower()}",
            lambda: getattr(self._module, case.function)(*given.values()),
            self._echo if form == FORMS[0] and not probe else None,
        )
        call.changed = [name for name in given if not _same(given[name], kept[name])]
        return call

    def _observe(self, heading: str, run: Callable[[], Any], echo: Echo | None) -> Call:
        call = Call(heading)
        self._printer.begin(call, echo)
        # With these a random start is the same in every call, and so can be reproduced.
        random.seed(0)
        seed_numpy(0)  # noqa: NPY002 (the learner may draw from the legacy generator)
        try:
            call.value = self._context.run(run)
        except BaseException as error:  # sys.exit() is the learner's error too
            call.error = error
        self._printer.begin(Call(""), None)
        return call

    def _note_warning(
        self, message: object, category: type[Warning], filename: str, lineno: int, *_: object, **__: object
    ) -> None:
        text = f"{f'Line {lineno}: ' if filename == FILENAME else ''}{category.__name__}: {message}"
        if text not in self._printer.call.warnings:
            self._printer.call.warnings.add(text)
            self._printer.write(f"{text}\n".encode(errors="backslashreplace"))


def own_traceback(error: BaseException) -> tuple[str, int | None]:
    """Return the traceback through the learner's lines alone, and the number of the last of them."""
    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [frame for frame in trace.stack if frame.filename == FILENAME]
    line = trace.stack[-1].lineno if trace.stack else getattr(error, "lineno", None)
    parts = trace.format(chain=False)
    return "".join(p if len(p) <= MOST_PRINTED else f"{p[:MOST_PRINTED]}…\n" for p in parts), line


def _copies(case: Case, form: Form) -> dict[str, object]:
    def copy(array: np.ndarray) -> object:
        return array.tolist() if form == "lists" else array.astype(float if form == "arrays" else array.dtype)

    return {name: copy(v) if isinstance(v, np.ndarray) else v for name, v in case.arguments.items()}


def _same(given: Any, kept: Any) -> bool:
    if isinstance(kept, list):
        return isinstance(given, list) and len(given) == len(kept) and all(map(_same, given, kept))
    return np.array_equal(given, kept) if isinstance(kept, np.ndarray) else repr(given) == repr(kept)
