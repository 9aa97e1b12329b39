"""`logreg describe`: shows what was understood of a file, and which rows a model would use."""

import argparse
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from logreg.cli import options
from logreg.cli.terminal import print_json, print_notes, printable
from logreg.messages import counted, listed
from logreg.settings import GROUPS, pick

if TYPE_CHECKING:
    from logreg.data.receipt import ColumnReceipt, Receipt
    from logreg.data.selection import Selection

_MARKS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces", ".": "point"}
_MOST_SKIPPED = 8


def register(commands: options.Commands) -> None:
    summary = "show how a file is read, and with --target which rows and columns a model would use"
    parser = commands.add_parser("describe", help=summary, description=summary)
    options.add_file(parser)
    options.add_group(parser, "columns")
    parser.add_argument("--json", action="store_true", help="write JSON")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from logreg.data.design import build_design

    table = options.read_file(arguments)
    receipt, selection = table.receipt, None
    if any(getattr(arguments, setting.name) is not None for setting in GROUPS["columns"]):
        selection = build_design(table, **pick(vars(arguments), "columns")).selection
    notes = [*receipt.notes, *(selection.notes if selection else ())]
    if arguments.json:
        print_json(vars(receipt) | {"notes": notes} | (_model_json(selection) if selection else {}))
        return
    lines = [*_file_lines(receipt), "", *_column_lines(receipt.columns)]
    print(printable("\n".join([*lines, "", *_model_lines(selection)] if selection else lines)), flush=True)
    print_notes(notes)


def _model_json(selection: "Selection") -> dict[str, object]:
    keys = ["target", "positive", "trials", "features", "categorical", "left_out", "dropped"]
    return {key: getattr(selection, key) for key in keys} | {"rows_used": len(selection.rows)}


def _labelled(facts: Sequence[tuple[str, object]]) -> Iterator[str]:
    return (f"{label:<14}{value}" for label, value in facts if value)


def _file_lines(receipt: "Receipt") -> Iterator[str]:
    skipped = [f"line {each.line} ({each.reason}): {each.text}" for each in receipt.skipped[:_MOST_SKIPPED]]
    if len(receipt.skipped) > _MOST_SKIPPED:
        skipped.append(f"and {counted(len(receipt.skipped) - _MOST_SKIPPED, 'more line')}")
    return _labelled(
        [
            ("Table", f"{counted(receipt.rows, 'row')}, {counted(len(receipt.columns), 'column')}"),
            ("Sheet", receipt.sheet),
            ("Encoding", receipt.encoding),
            ("Separator", _MARKS.get(receipt.separator or "", receipt.separator)),
            ("Decimal mark", _MARKS.get(receipt.decimal or "")),
            ("Header", f"line {receipt.header}" if receipt.header else "none"),
            *(("" if index else "Skipped", text) for index, text in enumerate(skipped)),
        ]
    )


def _column_lines(columns: Sequence["ColumnReceipt"]) -> Iterator[str]:
    width = max(len("Column"), *(len(column.name) for column in columns))
    yield f"{'Column':<{width}}  {'Kind':<8}  {'Missing':>7}  Values"
    for column in columns:
        yield f"{column.name:<{width}}  {column.kind:<8}  {column.missing:>7,}  {_values(column)}".rstrip()


def _values(column: "ColumnReceipt") -> str:
    if column.low is not None:
        return f"{column.low:.10g} to {column.high:.10g}"
    if not column.levels:
        return ""
    examples = column.examples if column.kind == "category" else column.examples[:1]
    more = ", …" if column.levels > len(examples) else ""
    return f"{column.levels:,} distinct: {', '.join(examples)}{more}"


def _model_lines(selection: "Selection") -> Iterator[str]:
    event = f'out of "{selection.trials}"' if selection.trials else f'is "{selection.positive}"'
    gaps = ", ".join(f'"{name}" {count:,}' for name, count in selection.dropped.items())
    lost = selection.table.rows - len(selection.rows)
    return _labelled(
        [
            ("Outcome", f'"{selection.target}" {event}'),
            ("Predictors", listed(selection.features, 30)),
            ("Categories", listed(selection.categorical, 30)),
            ("Rows used", f"{len(selection.rows):,}"),
            ("Rows dropped", lost and f"{lost:,}" + (f" (missing: {gaps})" if gaps else "")),
        ]
    )
