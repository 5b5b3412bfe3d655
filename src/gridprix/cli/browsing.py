"""Opening the page that a command serves."""

import sys
from collections.abc import Callable

from gridprix.cli.output import say


def announce(open_browser: bool) -> Callable[[str], None]:
    def ready(address: str) -> None:
        say(f"The page is at {address} until you press Ctrl-C.")
        if open_browser and sys.stdout.isatty():
            import threading
            import webbrowser

            # A browser that runs in the terminal would wait for the page, and the page for it.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    return ready
