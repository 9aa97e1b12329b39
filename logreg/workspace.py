"""The page's table and choice of columns, which the Train and Results tabs share."""

from collections.abc import Mapping
from typing import Any

from logreg.data.design import Design, build_design
from logreg.data.examples import EXAMPLES
from logreg.data.table import Table
from logreg.latest import Latest
from logreg.settings import pick

MAX_BYTES = 256 * 2**20
MAX_CELLS = 100_000_000

Settings = Mapping[str, Any]


class Workspace:
    """Each method takes all of the page's settings, and works again only when those that it reads change."""

    def __init__(self, file: bytes = b"") -> None:
        """`file` is read whenever the setting "file" is given. Otherwise the table is the example."""
        self._file = file
        self._table = Latest[Table]()
        self._design = Latest[Design]()

    def table(self, settings: Settings) -> Table:
        if settings.get("file") is None:
            return self._table.get(self.table_key(settings), EXAMPLES[settings["example"]].table)
        from logreg.data.reader import read_table  # The opening example starts without it.

        return self._table.get(
            self.table_key(settings),
            lambda: read_table(self._file, max_bytes=MAX_BYTES, **pick(settings, "reading")),
        )

    def design(self, settings: Settings) -> Design:
        return self._design.get(
            self.design_key(settings),
            lambda: build_design(self.table(settings), max_cells=MAX_CELLS, **pick(settings, "columns")),
        )

    @staticmethod
    def table_key(settings: Settings) -> object:
        return settings.get("file"), settings.get("example"), pick(settings, "reading")

    @classmethod
    def design_key(cls, settings: Settings) -> object:
        return cls.table_key(settings), pick(settings, "columns")
