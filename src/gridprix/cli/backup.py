"""`gridprix backup`."""

from pathlib import Path

import click

from gridprix.cli import hosting
from gridprix.cli.output import harmless, say


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
@hosting.data_option
def command(file: Path, data: Path | None) -> None:
    """Save the whole contest site to one file, even while it runs."""
    from gridprix.contest import server

    server.backup(file, data)
    say(harmless(f"Wrote {file}."))
