"""What the commands that open a page share."""

import sys
from collections.abc import Callable

import click

from gridprix.cli.output import say

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The port to listen on."
)
browser_option = click.option(
    "--no-browser",
    "open_browser",
    flag_value=False,
    default=True,
    help="Print the address, but do not open it.",
)


def announce(open_browser: bool) -> Callable[[str], None]:
    def ready(address: str) -> None:
        say(f"The page is at {address} until you press Ctrl-C.")
        if open_browser and sys.stdout.isatty():
            import threading
            import webbrowser

            # A browser that runs in the terminal would wait for the page, and the page for it.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    return ready
