"""Runs other programs for the build."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from tools import ROOT


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    """Run a command. If it fails, having said why, end the build with its status."""
    if status := subprocess.run(command, cwd=cwd).returncode:
        raise SystemExit(status)


def pip(*arguments: str | Path) -> None:
    run(sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet", *arguments)


def program(name: str) -> str:
    """Return the path of one of Node's programs, looking first among the project's own packages."""
    path = os.pathsep.join([str(ROOT / "node_modules" / ".bin"), os.environ.get("PATH", "")])
    return shutil.which(name, path=path) or name


def node(script: str, job: object) -> Any:
    """Give `job` to a script in tools/ as JSON, and return the JSON that it prints."""
    command = [program("node"), str(ROOT / "tools" / script)]
    done = subprocess.run(
        command, cwd=ROOT, input=json.dumps(job, default=str).encode(), stdout=subprocess.PIPE
    )
    if done.returncode:
        raise SystemExit(f"The build stopped in tools/{script}.")
    return json.loads(done.stdout)
