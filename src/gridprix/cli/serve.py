"""`gridprix serve`."""

from pathlib import Path

import click

from gridprix.cli import hosting
from gridprix.cli.output import harmless, say


@click.command("serve")
@click.argument("folders", metavar="DIR...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--port", default=8000, type=click.IntRange(1, 65535), metavar="N")
@click.option("--host", default="127.0.0.1", help="The address to listen on; by default loopback.")
@hosting.data_option
@click.option("--public-url", metavar="URL", help="The https address, behind a TLS proxy.")
@click.option(
    "--practice", type=click.Path(path_type=Path), metavar="DIR", help="Your own practice round."
)
@click.option("--replace", is_flag=True, help="Take a rebuilt round though players have started.")
@click.option("--new-password", is_flag=True, help="Give the organiser a new password.")
def command(
    folders: tuple[Path, ...],
    port: int,
    host: str,
    data: Path | None,
    public_url: str | None,
    practice: Path | None,
    replace: bool,
    new_password: bool,
) -> None:
    """Host built rounds on a contest site.

    Rounds that were served before stay on the site.
    """
    from gridprix.contest import server

    server.serve(
        folders,
        host=host,
        port=port,
        data=data,
        public_url=public_url,
        practice=practice,
        replace=replace,
        new_password=new_password,
        tell=lambda line: say(harmless(line)),
    )
