"""The one object that the page talks to. Every call carries all the settings."""

from functools import cached_property
from typing import Any

from logreg import wire
from logreg.data.examples import OPENING
from logreg.description import Description, describe
from logreg.teach.trainer import Trainer
from logreg.workspace import Settings, Workspace


class Session:
    def __init__(self) -> None:
        self._workspace = Workspace()
        self._trainer = Trainer(self._workspace)

    def hold(self, data: bytes) -> None:
        """Take a new file. All that was worked out from the last one goes, to leave room for it."""
        vars(self).pop("_results", None)
        self._workspace = Workspace(data)
        self._trainer = Trainer(self._workspace)

    def describe(self, settings: Settings) -> Description:
        return describe(self._workspace, settings)

    def train(self, action: str, settings: Settings, **arguments: Any) -> Any:
        """Call a method of `Trainer`."""
        return getattr(self._trainer, action)(settings, **arguments)

    def results(self, action: str, settings: Settings, **arguments: Any) -> Any:
        """Call a method of `Results`."""
        return getattr(self._results, action)(settings, **arguments)

    @cached_property
    def _results(self) -> object:
        from logreg.results import Results  # The page starts without the statistics.

        return Results(self._workspace)


def warm_up() -> None:
    """Do what the page does first, so that the build can see which modules that takes."""
    session, settings = Session(), {"example": OPENING.id, **OPENING.settings}
    wire.plain([session.describe(settings), session.train("advance", settings)])
