"""`gridprix render`."""

import sys
from pathlib import Path

import click

from gridprix.cli import common, printing
from gridprix.cli.output import complain
from gridprix.errors import InputError


@click.command("render")
@click.argument("file")
@click.option("--out", "-o", required=True, metavar="FILE", help="Ending in .svg, .png or .pdf.")
@click.option("--solution", is_flag=True, help="Solve the puzzle, and draw its solution.")
@common.timeout_option
@printing.font_dirs_option
def command(
    file: str, out: str, solution: bool, timeout: float | None, font_dirs: tuple[Path, ...]
) -> None:
    """Draw one puzzle as SVG, PNG or PDF."""
    from gridprix import formats
    from gridprix.booklet import render
    from gridprix.rounds import Refused

    puzzle = formats.load(file)
    try:
        printing.warn(render(puzzle, out, solution=solution, timeout=timeout, font_dirs=font_dirs))
    except InputError as error:
        raise formats.locate(error, file) from None
    except Refused as refusal:
        complain(f"{file}: {refusal}")
        sys.exit(1)
