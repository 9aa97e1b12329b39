"""`logreg serve`: opens the app, served from this computer to this computer."""

import argparse
import sys
from contextlib import suppress

from logreg.cli import options


def register(commands: options.Commands) -> None:
    summary = "open the app in a browser, served to this computer only"
    parser = commands.add_parser("serve", help=summary, description=summary)
    parser.add_argument("--port", type=int, help="the port to use (default: 8000, or any free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    import threading
    import webbrowser

    from logreg import hosting

    with hosting.server(hosting.packaged_site(), arguments.port) as server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.port}/"
        print(address, flush=True)
        print("logreg is running at that address. Press Ctrl+C to stop.", file=sys.stderr)
        if not arguments.no_browser and sys.stdout.isatty():
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
