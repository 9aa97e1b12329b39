"""Fills in web/index.html."""

import base64
import hashlib
import subprocess
from pathlib import PurePosixPath
from typing import Any

from tools import ROOT
from tools.programs import program

ENTRIES = ("web/worker/early.js", "web/worker/head-start.js", "web/main.js", "web/styles/main.css")


def _policy(inline_script: str) -> str:
    """Return the content security policy, which the workers inherit."""
    allowed = base64.b64encode(hashlib.sha256(inline_script.encode()).digest()).decode()
    return "; ".join(
        [
            "default-src 'none'",
            f"script-src 'self' 'wasm-unsafe-eval' 'sha256-{allowed}'",
            "worker-src blob:",
            "style-src 'self' 'unsafe-inline'",  # Plot and CodeMirror write their own styles.
            "img-src 'self' blob: data:",
            # A link may name a table on any host. The decompressor's wasm is a data: URL.
            "connect-src 'self' https: http: data:",
            "frame-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
        ]
    )


def _needed(path: str, outputs: dict[str, Any]) -> list[str]:
    """Return a script and all that it imports before it can run."""
    static = [item["path"] for item in outputs[path]["imports"] if item["kind"] == "import-statement"]
    return [path, *(needed for imported in static for needed in _needed(imported, outputs))]


def _address(path: str) -> str:
    return f"assets/{PurePosixPath(path).name}"


def index(outputs: dict[str, Any]) -> str:
    """Return the page, given esbuild's account of the files that it wrote."""
    by_entry = {output.get("entryPoint"): path for path, output in outputs.items()}
    early, head_start, main, styles = (by_entry[entry] for entry in ENTRIES)
    command = [program("esbuild"), "web/worker/cannot-run.js", "--minify", "--target=es2015"]
    fallback = subprocess.check_output(command, cwd=ROOT, text=True).strip()
    imported = dict.fromkeys(_needed(early, outputs)[1:] + _needed(main, outputs))
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{_policy(fallback)}">',
        f'<script type="module" async src="{_address(early)}"></script>',
        *(f'<link rel="modulepreload" href="{_address(path)}">' for path in imported),
        f'<link rel="stylesheet" href="{_address(styles)}">',
        f'<script type="module" src="{_address(head_start)}"></script>',
    ]
    html = (ROOT / "web" / "index.html").read_text(encoding="utf-8")
    for marker, text in {"head": "\n".join(head), "fallback": f"<script>{fallback}</script>"}.items():
        before, after = html.split(f"<!-- build:{marker} -->")
        html = before + text + after
    return html
