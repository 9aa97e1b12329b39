"""Hatchling's hook: puts the built site inside the wheel, if Node.js is there to build it."""

import sys
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # A checkout serves dist/.
            return
        sys.path.insert(0, self.root)
        from tools import environment, programs

        if problem := environment.node_problem():
            self.app.display_warning(
                f"{problem} This wheel will hold the library and the commands, but no page."
            )
            return
        environment.node_packages()
        self._site = tempfile.TemporaryDirectory()  # Removed when the build's process ends.
        programs.run(sys.executable, "-m", "tools.site", self._site.name)
        build_data["force_include"][self._site.name] = "logreg/site"
