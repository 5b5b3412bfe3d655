"""`gridprix freeze`."""

import sys

import click

from gridprix.cli import options
from gridprix.cli.output import complain, harmless, inform, say
from gridprix.words import counted


@click.command("freeze")
@click.argument("round_file", metavar="ROUND.toml")
@options.timeout
@options.jobs(0)
def command(round_file: str, timeout: float | None, jobs: int) -> None:
    """Turn a round's generate entries into puzzle files.

    What was test-solved is then what is printed, whatever later versions would generate. A folder
    stands for the round.toml in it.
    """
    from gridprix.rounds import BadFiles, Refused, freeze

    try:
        files = freeze(round_file, jobs=jobs, timeout=timeout, progress=inform)
    except (BadFiles, Refused) as failure:
        for line in failure.errors if isinstance(failure, BadFiles) else failure.problems:
            complain(str(line))
        sys.exit(2 if isinstance(failure, BadFiles) else 1)
    if files:
        written = f"{counted(len(files), 'puzzle')} in {files[0].parent}"
        say(harmless(f"Wrote {written}. The round now names these files."))
    else:
        say("The round has no generate entries.")
