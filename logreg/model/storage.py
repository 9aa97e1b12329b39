"""The saved model: versioned JSON, described in docs/model-format.md."""

import dataclasses
import json
import math
import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import numpy as np

from logreg.messages import InputError, Note
from logreg.model.records import Report
from logreg.model.scoring import Scorer
from logreg.wire import plain

FORMAT = "logreg model"
VERSION = 1
_NUMERAL = re.compile(r"-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?")
_hints = cache(get_type_hints)


def dumps(scorer: Scorer, report: Report) -> str:
    notes = [Note(note.id, note.text) for note in report.notes]  # Remedies need the data.
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "model": scorer,
        "report": dataclasses.replace(report, notes=notes),
    }
    return json.dumps(plain(saved), ensure_ascii=False, allow_nan=False) + "\n"


def loads(text: str | bytes) -> tuple[Scorer, Report]:
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as problem:
        raise InputError(
            f"This is not a saved model, or it is damaged: it is not whole JSON ({problem})."
        ) from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError("This is not a model saved by logreg.")
    version = saved.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"This model was saved by a newer logreg, in format version {version}; this one reads up to "
            f"version {VERSION}. Update logreg to open it."
        )
    try:
        _require(type(version) is int and version == VERSION, "version")
        scorer = _restore(Scorer, saved.get("model"), "model")
        _check(scorer)
        report = _restore(Report, saved.get("report"), "report")
        _check_report(report, scorer)
        return scorer, report
    except _Damaged as place:
        raise InputError(
            f'This model file is damaged: "{place}" is missing or wrong. Save it again.'
        ) from None


def write(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace a file all at once, so that a failure leaves the old one whole."""
    target = Path(path)
    if target.exists() and not target.is_file():  # A pipe or a device is written to, never replaced.
        target.write_bytes(content)
        return
    target = target.resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


class _Damaged(Exception):
    """Its argument is the place in the file."""


def _require(holds: object, place: str) -> None:
    if not holds:
        raise _Damaged(place)


def _restore(kind: Any, value: Any, place: str) -> Any:
    """Return JSON's `value` as the annotated type `kind`: the reverse of `plain`, with every part checked."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:  # always "something | None"
        return None if value is None else _restore(parts[0], value, place)
    if origin in (tuple, Sequence):
        _require(isinstance(value, list), place)
        items = [_restore(parts[0], item, f"{place}[{index}]") for index, item in enumerate(value)]
        return tuple(items) if origin is tuple else items
    if origin is Mapping:
        _require(isinstance(value, dict), place)
        return {key: _restore(parts[1], item, f"{place}.{key}") for key, item in value.items()}
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        hints = _hints(kind)
        _require(isinstance(value, dict), place)
        for name in hints:
            _require(name in value, f"{place}.{name}")
        fields = {name: _restore(hint, value[name], f"{place}.{name}") for name, hint in hints.items()}
        try:
            return kind(**fields)
        except (KeyError, InputError):  # A formula checks its effects against its predictors.
            raise _Damaged(place) from None
    if kind is np.ndarray:
        cells = np.array(value, object)
        _require(all(map(_is_number, cells.ravel())), place)
        return cells.astype(float)
    _require(
        value in parts if origin is Literal else _is_number(value) if kind is float else type(value) is kind,
        place,
    )
    return value


def _is_number(value: object) -> bool:
    return (type(value) is float and math.isfinite(value)) or (type(value) is int and abs(value) < 2**63)


def _check(scorer: Scorer) -> None:
    """Check that the parts agree with each other."""
    for predictor in scorer.formula.predictors:
        name, levels = predictor.name, predictor.levels
        _require(name in scorer.formats and scorer.formats[name].decimal in (None, ".", ","), "model.formats")
        _require(name in scorer.typical, "model.typical")
        if levels is not None:
            _require(predictor.reference in levels and len(set(levels)) == len(levels), "model.formula")
            is_numeric = scorer.formats[name].numeric_levels
            _require(not is_numeric or all(map(_NUMERAL.fullmatch, levels)), "model.formats")
            _require(scorer.typical[name] in range(len(levels)), "model.typical")
    numbers = {each.name for each in scorer.formula.predictors if each.levels is None}
    _require(scorer.typical.keys() == scorer.formula.references.keys(), "model.typical")
    _require(scorer.ranges.keys() == numbers, "model.ranges")
    _require(all(len(ends) == 2 for ends in scorer.ranges.values()), "model.ranges")
    terms = len(scorer.formula.terms)
    _require(scorer.coefficients.shape == (terms,), "model.coefficients")
    _require(scorer.centres.shape == (terms,), "model.centres")
    _require(scorer.error_root is None or scorer.error_root.shape[1:] == (terms,), "model.error_root")
    _require(0 <= scorer.threshold <= 1, "model.threshold")


def _check_report(report: Report, scorer: Scorer) -> None:
    _require(
        [row.name for row in report.terms] == [term.name for term in scorer.formula.terms], "report.terms"
    )
    for index, row in enumerate(report.terms):
        _require((row.cases is None) == (row.events is None), f"report.terms[{index}].events")
    _require((report.aic is None) == (report.bic is None), "report.bic")
    _require(report.p is None or None not in (report.chi_squared, report.df), "report.p")
