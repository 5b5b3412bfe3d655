"""`gridprix render`."""

import sys
from pathlib import Path

import click

from gridprix.cli import options
from gridprix.cli.output import complain, harmless, say, warn


@click.command("render")
@click.argument("file")
@options.genre
@click.option("--out", "-o", required=True, metavar="FILE", help="Ending in .svg, .png or .pdf.")
@click.option("--solution", is_flag=True, help="Solve the puzzle, and draw its solution.")
@options.timeout
@options.font_dirs
def command(
    file: str,
    genre: str | None,
    out: str,
    solution: bool,
    timeout: float | None,
    font_dirs: tuple[Path, ...],
) -> None:
    """Draw one puzzle as SVG, PNG or PDF."""
    from gridprix import formats
    from gridprix.booklet import render
    from gridprix.rounds import Refused

    puzzle = (entry := formats.entry_of(file, genre)).load()
    try:
        with entry.placing_errors():
            warn(render(puzzle, out, solution=solution, timeout=timeout, font_dirs=font_dirs))
    except Refused as refusal:
        complain(f"{entry.file}: {refusal}")
        sys.exit(1)
    say(harmless(f"Wrote {out}."))
