"""Command-line options, made from the settings that the page and Python share."""

import argparse
import csv
import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from logreg.messages import InputError
from logreg.settings import GROUPS, SETTINGS, Group, Setting

if TYPE_CHECKING:
    from logreg.data.table import Table

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

_METAVARS = {
    "target": "COL",
    "trials": "COL",
    "positive": "VALUE",
    "sheet": "NAME",
    "header": "LINE",
    "skip": "LINES",
    "kinds": "COL=KIND",
    "missing": "COL=A,B",
    "keep": "COL=A,B",
    "decimal": "MARK",
    "decimals": "COL=MARK",
    "reference": "COL=LEVEL",
    "l2": "LAMBDA",
    "per": "COL=N",
}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_file(parser: argparse.ArgumentParser) -> None:
    """Add the FILE argument with its reading overrides. `read_file` gives the table."""
    parser.add_argument(
        "file", metavar="FILE", help="a text table or an .xlsx workbook; - for standard input"
    )
    add_group(parser, "reading", "reading (worked out from the file unless given)")


def add_group(parser: argparse.ArgumentParser, group: Group, title: str | None = None) -> None:
    """Add an option for each setting of a group. `settings.pick` gives their values."""
    options = parser.add_argument_group(title or group)
    for setting in GROUPS[group]:
        add_setting(options, setting.name)


def add_setting(parser: "argparse._ActionsContainer", name: str) -> None:
    """Add one setting's option. Its value is None when it is not given."""
    setting = SETTINGS[name]
    how: dict[str, Any] = {
        "text": {},
        "choice": {"choices": list(setting.choices)},
        "switch": {"action": argparse.BooleanOptionalAction},
        "integer": {"type": int, "metavar": "N"},
        "number": {"type": float, "metavar": "X"},
        "texts": {"type": _list, "action": _LastList, "metavar": "A,B"},
        "numbers": {"type": lambda text: list(map(float, _list(text))), "metavar": "X,Y"},
        "mapping": {"action": _ByColumn},
        "mapping of lists": {"action": _ByColumn},
    }
    metavar = {"metavar": _METAVARS[name]} if name in _METAVARS else {}
    parser.add_argument(flag(name), help=_help(setting), **how[setting.kind] | metavar)


def read_file(arguments: argparse.Namespace) -> "Table":
    from logreg.data.reader import MAX_BYTES, read_table

    source = sys.stdin.buffer.read(MAX_BYTES + 1) if arguments.file == "-" else arguments.file
    return read_table(source, **{each.name: getattr(arguments, each.name) for each in GROUPS["reading"]})


def refuse_to_overwrite(inputs: Sequence[str], outputs: Sequence[str | None]) -> None:
    """Refuse an output file that is also an input, or another output."""
    taken = {os.path.realpath(path) for path in inputs}
    for path in filter(None, outputs):
        if os.path.realpath(path) in taken:
            raise InputError(
                f"{path} is already in use in this command, and would be lost. Choose another name."
            )
        taken.add(os.path.realpath(path))


def spell_change(change: Mapping[str, Any]) -> str:
    """Return the options that make a remedy's change, ready to be pasted into a shell."""
    words = []
    for name, value in change.items():
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
            continue
        if isinstance(value, Mapping):
            texts = [f"{column}={_spell(each)}" for column, each in value.items()]
        else:
            texts = [_spell(value)]
        words += [flag(name) + ("=" if text.startswith("-") else " ") + shlex.quote(text) for text in texts]
    return " ".join(words)


def _help(setting: Setting) -> str:
    default = "" if setting.default is None else f" Default: {setting.default}."
    return (setting.help + default).replace("%", "%%")


def _list(text: str) -> list[str]:
    """Split at commas. An item that holds one goes in double quotes, as in a CSV file."""
    return next(csv.reader([text.replace("\n", " ")], skipinitialspace=True))


def _spell(value: object) -> str:
    if not isinstance(value, list | tuple):
        return "" if value is None else str(value)
    items = map(str, value)
    return ",".join('"' + item.replace('"', '""') + '"' if {",", '"'} & set(item) else item for item in items)


class _LastList(argparse.Action):
    """Lets a later list replace an earlier one, so that a remedy can be added to the end of a command."""

    def __call__(
        self, _: object, namespace: argparse.Namespace, names: Any, option: str | None = None
    ) -> None:
        if not {*(getattr(namespace, self.dest) or ())} <= {*names}:
            print(f"Note: Only the last {option} counts. Write several names as A,B.", file=sys.stderr)
        setattr(namespace, self.dest, names)


class _ByColumn(argparse.Action):
    """Gathers repeated COL=VALUE options into a mapping. COL= takes back an earlier value."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        text: Any,
        option: str | None = None,
    ) -> None:
        column, equals, value = text.partition("=")
        if not equals:
            parser.error(f"{option} takes {self.metavar}, not {text!r}")
        mapping = getattr(namespace, self.dest) or {}
        if SETTINGS[self.dest].kind == "mapping of lists":
            value = [*mapping.get(column, ()), *_list(value)]
        mapping = mapping | {column: value}
        setattr(namespace, self.dest, {name: each for name, each in mapping.items() if each != ""})
