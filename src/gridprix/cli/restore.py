"""`gridprix restore`."""

import click

from gridprix.cli import options
from gridprix.cli.output import harmless, say


@click.command("restore")
@click.argument("file")
@options.data
def command(file: str, data: str | None) -> None:
    """Load a backup into a new, empty contest site.

    Then start it with `gridprix serve`, and the same --data.
    """
    from gridprix.contest.backups import restore

    restore(file, data=data)
    say(harmless(f"Restored {file}."))
