"""`gridprix season`."""

import json

import click

from gridprix.cli import options
from gridprix.cli.output import say, table


@click.command("season")
@click.argument("files", metavar="RESULTS...", nargs=-1, required=True)
@click.option(
    "--best",
    type=click.IntRange(min=1),
    default=6,
    metavar="N",
    help="Count each player's best N rounds. The default is 6.",
)
@click.option("--normalised", is_flag=True, help="Add normalised points instead of totals.")
@options.json
def command(files: tuple[str, ...], best: int, normalised: bool, as_json: bool) -> None:
    """Add up each player's best rounds.

    Each file is one round, as `gridprix score --json` prints it.
    """
    from gridprix.scoring.results import season

    standings = season(files, best=best, normalised=normalised)
    if as_json:
        for standing in standings:
            say(json.dumps(standing._asdict()))
    else:
        decimals = 2 if normalised else 1
        rows = [(s.rank, s.player, s.rounds, f"{s.total:.{decimals}f}") for s in standings]
        say(table([("rank", "player", "rounds", "total"), *rows], "><>>"))
