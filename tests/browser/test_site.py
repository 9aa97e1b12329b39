"""The built files themselves."""

import json
import re
from pathlib import Path

from tools import ROOT
from tools.bare_host import OLDEST_TYPES

UNHASHED = {"index.html", "licences.txt", "embed-host.js", "logreg-files.json"}
LARGEST_FILE = 25 * 2**20  # Cloudflare Pages


def test_every_asset_has_a_hashed_name_that_any_host_will_serve(site_folder):
    assert {path.name for path in site_folder.iterdir()} == {*UNHASHED, "assets"}
    for path in (site_folder / "assets").iterdir():
        assert re.fullmatch(r"[a-z][\w-]*-([0-9a-f]{12}|[0-9A-Z]{8})", path.stem), path.name
        assert path.suffix in OLDEST_TYPES
        assert path.stat().st_size < LARGEST_FILE


def test_everything_that_ships_has_its_licence_notice(site_folder):
    notices = (site_folder / "licences.txt").read_text(encoding="utf-8-sig")
    titles = {title.lower() for title in re.findall(r"^={79}\n(\S+).*\n={79}$", notices, re.MULTILINE)}
    packages = json.loads((ROOT / "package.json").read_text())["dependencies"]
    wheels = re.findall(
        r"^([\w-]+)==", Path(ROOT, "tools/requirements/browser.txt").read_text(), re.MULTILINE
    )
    assert {"cpython", "example", *packages, *(name.replace("-", "_") for name in wheels)} <= titles


def test_the_policy_allows_no_eval_and_no_script_from_elsewhere(site_folder):
    (scripts,) = re.findall(r"script-src ([^;]*)", (site_folder / "index.html").read_text(encoding="utf-8"))
    assert re.fullmatch(r"'self' 'wasm-unsafe-eval' 'sha256-[^' ]+'", scripts)
