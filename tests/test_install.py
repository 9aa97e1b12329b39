"""Installing into a fresh virtual environment, from a git repository of this source. Needs the registries."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import urlopen

import pytest

from tools import ROOT

SOURCE = ("logreg", "tools", "web", "pyproject.toml", "README.md", "package.json", "package-lock.json")
TABLE = "hours,passed\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n"
PIP = (sys.executable, "-m", "pip", "--quiet")


def run(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in (*SOURCE, ".gitignore"):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    for command in ("init", "add .", "-c user.name=test -c user.email= commit --no-gpg-sign -m source"):
        run("git", *command.split(), cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install a requirement in a new environment, away from the checkout, and return its command."""
    monkeypatch.chdir(tmp_path)

    def into_new_environment(requirement, **options):
        venv.create("environment")
        run(*PIP, "--python", "environment", "install", "--no-compile", requirement, **options)
        return shutil.which(
            "logreg", path=tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
        )

    return into_new_environment


def test_the_wheel_carries_the_site_which_is_served_and_written_out(git_url, install):
    run(*PIP, "wheel", "--no-deps", "--no-cache-dir", git_url)
    (wheel,) = Path().glob("logreg-*-py3-none-any.whl")
    logreg = install(wheel)

    run(logreg, "site", "www")
    files = [path.relative_to("www").as_posix() for path in Path("www").rglob("*.*")]
    assert {"index.html", "licences.txt", "embed-host.js"} < set(files)
    assert any(name.startswith("assets/interpreter-") for name in files)

    with subprocess.Popen([logreg, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            for name in files:
                with urlopen(address + name) as response:
                    assert response.read() == Path("www", name).read_bytes()
        finally:
            server.terminate()


def test_without_node_the_library_installs_and_the_two_commands_say_what_is_missing(git_url, install):
    programs = Path("programs").resolve()
    programs.mkdir()
    (programs / "git").symlink_to(shutil.which("git"))
    logreg = install(git_url, env=os.environ | {"PATH": str(programs), "PIP_NO_CACHE_DIR": "1"})

    Path("table.csv").write_text(TABLE)
    assert (
        json.loads(run(logreg, "fit", "table.csv", "--target", "passed", "--json").stdout)["rows_used"] == 6
    )
    for command in (["serve"], ["site", "www"]):
        assert "needs Node.js" in run(logreg, *command, status=2).stderr
    assert not Path("www").exists()
