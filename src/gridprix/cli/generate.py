"""`gridprix generate`."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gridprix.cli import common, printing
from gridprix.cli.output import complain, drawn, inform, say
from gridprix.errors import InputError

if TYPE_CHECKING:
    from gridprix.engine.generator import Made

MAX_COUNT = 1_000_000


@click.command("generate")
@click.argument("type")
@click.option("--size", metavar="RxC", help="A plain grid of rows x columns.")
@click.option(
    "--shape",
    metavar="FILE|NAME",
    help="A file of . and #, or lakes, ring, windmill, butterfly, diamond or pebble.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzle.")
@click.option("--count", type=int, default=1, metavar="N", help="So many, from seeds in a row.")
@click.option("--difficulty", default="medium", metavar="easy|medium|hard|expert")
@click.option("--symmetry", metavar="KIND", help="none, rotational, quarter, mirror or diagonal.")
@click.option("--words", metavar="FILE", help="Scrabble: words to draw on, one a line.")
@click.option("--all-words", is_flag=True, help="Scrabble: fail rather than leave a word out.")
@click.option("--theme", default="", metavar="NAME", help="Scrabble: a built-in list of words.")
@click.option("--special", default="", metavar="LETTER", help="Scrabble: the letter to give.")
@click.option("--from", "from", metavar="DRAFT", help="Keep this puzzle's clues, and complete it.")
@click.option("--out", "-o", metavar="FILE|DIR", help="Save as TOML, never over another file.")
@click.option("--scheduler", metavar="URL", help="Work on the Dask cluster at this address.")
@common.timeout_option
@common.jobs_option(0)
@common.json_option
def command(
    count: int,
    out: str | None,
    scheduler: str | None,
    timeout: float | None,
    jobs: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Make puzzles that are proved unique and can be solved without guessing.

    `gridprix types` lists the types.
    """
    from gridprix import formats, setting
    from gridprix.engine.generator import Made

    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"give a number from 1 to the limit of {MAX_COUNT:,}", "count")
    to_file = out is not None and out.lower().endswith(".toml")
    if to_file and count > 1:
        raise InputError("several puzzles need a folder, not one file", "out")
    request = formats.convert(options, setting.Request)
    first = request.order(setting.fresh_seed() if request.seed is None else request.seed)
    orders = (first._replace(seed=first.seed + n) for n in range(count))
    results = setting.generate_many(
        orders, jobs=min(jobs, count), scheduler=scheduler, timeout=timeout
    )
    status = 0
    with closing(results):
        for seed, result in enumerate(results, first.seed):
            if count > 1 and not sys.stdout.isatty() and sys.stderr.isatty():
                inform(f"{seed - first.seed + 1} of {count}")
            if isinstance(result, InputError):
                raise result
            if not isinstance(result, Made):
                status = 1
                complain(f"seed {seed}: {result}")
                if as_json:
                    say(json.dumps({"status": "error", "error": str(result)}))
                continue
            printing.warn(f"{result.puzzle.id}: {warning}" for warning in result.warnings)
            say(json.dumps(formats.to_dict(result.puzzle)) if as_json else _shown(result))
            if out is not None:
                file = Path(out) if to_file else Path(out, f"{result.puzzle.id}.toml")
                formats.write_new({file: formats.to_toml(result.puzzle)})
                inform(f"Wrote {file}.")
    if out is None and not as_json and not status:
        inform(f"To save, run this again with --seed {first.seed} and --out FILE.toml or DIR.")
    sys.exit(status)


def _shown(made: "Made") -> str:
    from gridprix.engine.picture import picture

    puzzle, rating = made.puzzle, made.rating
    worth = f"{rating.difficulty}, about {rating.minutes:.1f} minutes"
    return f"{puzzle.id} ({puzzle.name}): {worth}\n{drawn(picture(puzzle))}"
