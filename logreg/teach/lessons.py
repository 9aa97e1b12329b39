"""The lessons, read from lessons.toml."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from logreg.messages import Remedy
from logreg.settings import SETTINGS


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    text: str
    task: str
    settings: Mapping[str, Any]
    tries: Sequence[Remedy]


def lessons() -> list[Lesson]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["lesson"]
    return [_lesson(**entry) for entry in entries]


def _lesson(
    panels: Sequence[str], settings: Mapping[str, Any], tries: Sequence[Any] = (), **texts: str
) -> Lesson:
    hidden = [part for part in SETTINGS["hide"].choices if part not in (*panels, "tabs", "lessons")]
    return Lesson(**texts, settings={**settings, "hide": hidden}, tries=[Remedy(**each) for each in tries])
