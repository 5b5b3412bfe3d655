"""`gridprix score`."""

import json

import click

from gridprix.cli import options
from gridprix.cli.output import say, table

FIELDS = ("rank", "player", "points", "bonus", "total", "normalised")


@click.command("score")
@click.argument("folder", metavar="DIR")
@click.argument("submissions", metavar="SUBMISSIONS.csv")
@click.option("--rulings", metavar="FILE", help="Apply the rulings in this TOML file.")
@options.json
def command(folder: str, submissions: str, rulings: str | None, as_json: bool) -> None:
    """Rank the players of a built round from their answers.

    DIR is a folder that `gridprix build` wrote. The CSV file has the columns player, seconds,
    puzzle and answer. Seconds count from that player's start. The puzzle is its number, or "claim"
    for a claim of the bonus.
    """
    from gridprix.scoring.results import score

    results = score(folder, submissions, rulings=rulings)
    if as_json:
        for result in results:
            say(json.dumps({field: getattr(result, field) for field in FIELDS}))
    elif results:
        rows = [
            (
                r.rank,
                r.player,
                *(f"{n:.1f}" for n in (r.points, r.bonus, r.total)),
                f"{r.normalised:.2f}",
            )
            for r in results
        ]
        say(table([FIELDS, *rows], "><>>>>"))
    else:
        say("There are no submissions.")
