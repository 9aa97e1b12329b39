"""The one place where results become JSON, for the command and for the page."""

import dataclasses
import json
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from logreg import progress
from logreg.messages import InputError


def plain(value: Any, array: Callable[[np.ndarray], Any] | None = None) -> Any:
    """Return `value` made of JSON's types alone. NaN and infinity become None.

    Arrays become lists, unless `array` says what else to do with them.
    """
    if isinstance(value, np.ndarray) and array:
        return array(value)
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {key: plain(item, array) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, array) for item in value]
    return value


def answer(
    service: object, method: str, arguments: str, listener: progress.Listener, data: bytes | None = None
) -> tuple[str, list[bytes]]:
    """Call a method of `service` for the page, with `arguments` (a JSON object) and a file's `data`.

    Returns JSON text, `{"value": ...}` or `{"refusal": {"message", "remedies"}}`, and the buffers that it
    refers to. An array travels flat as `{"$float64": index}`, and an array of bytes as `{"$bytes": index}`.
    """
    buffers: list[bytes] = []

    def attach(array: np.ndarray) -> dict[str, int]:
        is_bytes = array.dtype == np.uint8
        buffers.append((array if is_bytes else array.astype(np.float64, copy=False)).tobytes())
        return {"$bytes" if is_bytes else "$float64": len(buffers) - 1}

    named = json.loads(arguments) | ({} if data is None else {"data": data})
    try:
        with progress.listening(listener):
            reply = {"value": getattr(service, method)(**named)}
    except InputError as refusal:
        reply = {"refusal": {"message": str(refusal), "remedies": refusal.remedies}}
    return json.dumps(plain(reply, attach)), buffers
