"""`gridprix restore`."""

from pathlib import Path

import click

from gridprix.cli import hosting
from gridprix.cli.output import harmless, say


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@hosting.data_option
def command(file: Path, data: Path | None) -> None:
    """Load a backup into a new, empty contest site."""
    from gridprix.contest import server

    server.restore(file, data)
    say(harmless(f"Restored {file}."))
