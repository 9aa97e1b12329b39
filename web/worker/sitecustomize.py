"""Python runs this before Pyodide sets itself up. It puts off what the page's own calls never use.

Pyodide imports asyncio (and so ssl, subprocess and logging) for its event loop, and zipfile, tempfile and
shutil for its package installer. NumPy writes docstrings for its C functions. Together these are a third of
the modules of a start. Stand-ins take their place until `started`; a later import gets the real module.
"""

import gc
import os
import sys
from pathlib import Path

gc.disable()  # Nearly everything that a start makes is kept, so collecting would find nothing.

_STAND_INS: dict[str, dict[str, object]] = {
    "asyncio": {},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "SITE_PACKAGES": Path(__file__).with_name("site-packages"),
        "DSO_DIR": Path("/usr/lib"),
        "init_loaded_packages": lambda: None,
    },
    "numpy._core._add_newdocs": {},
    "numpy._core._add_newdocs_scalars": {},
}
if not os.environ.get("LOGREG_LEAN_START"):
    _STAND_INS.clear()

for name, attributes in _STAND_INS.items():
    sys.modules[name] = type(sys)(name)
    vars(sys.modules[name]).update(attributes)


def started() -> None:
    """Withdraw the stand-ins, and collect garbage from here on."""
    while _STAND_INS:
        del sys.modules[_STAND_INS.popitem()[0]]
    gc.freeze()
    gc.enable()
