"""Runs in Pyodide: what a visitor does, in the usual order. The files that each step reads become a pack."""

import io
from typing import Any

ROWS = [("dose", "région", "ill"), *((row / 7, "abc"[row % 3], row * row % 5 % 2) for row in range(60))]
SETTINGS = {"file": 1}


def first() -> None:
    import bridge  # noqa: F401
    import sitecustomize

    from logreg import session

    sitecustomize.started()
    session.warm_up()


def reading() -> None:
    for encoding in ("utf-8", "utf-16", "windows-1252"):
        _open(_text().encode(encoding)).train("download", SETTINGS, step=1)


def results() -> None:
    session = _open(_text().encode())
    for action in ("table", "quality", "validation", "tests", "recipe", "score", "model_file"):
        session.results(action, SETTINGS)


def workbook() -> None:
    import openpyxl

    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(file)
    _open(file.getvalue())


def _text() -> str:
    return "\n".join(",".join(map(str, row)) for row in ROWS)


def _open(file: bytes) -> Any:
    from logreg.session import Session

    session = Session()
    session.hold(file)
    session.describe(SETTINGS)
    return session
