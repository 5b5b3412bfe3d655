"""What `render` and `build` share."""

from collections.abc import Iterable
from pathlib import Path

import click

from gridprix.cli.output import harmless, say, styled

font_dirs_option = click.option(
    "--font-dir",
    "font_dirs",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A folder of fonts for characters that Inter lacks. May be repeated.",
)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"{styled('warning:', 'yellow')} {harmless(warning)}", err=True)
