"""`gridprix types`."""

import json

import click

from gridprix.cli import options
from gridprix.cli.output import say


@click.command("types")
@options.json
def command(as_json: bool) -> None:
    """List the types of puzzle."""
    from gridprix.formats.starters import types

    found = types()
    width = max(len(kind.name) for kind in found)
    for name, genre, title in found:
        fields = {"type": name, "genre": genre, "title": title}
        say(json.dumps(fields) if as_json else f"{name:{width}}  {title}")
