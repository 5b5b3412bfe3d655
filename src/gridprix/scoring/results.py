"""A round's results and a season's table, from files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec

from gridprix.errors import InputError
from gridprix.formats.files import StrPath, opened
from gridprix.scoring import rules
from gridprix.scoring.built import read_built
from gridprix.scoring.rules import Result, Standing
from gridprix.scoring.rulings import read_rulings
from gridprix.scoring.sheet import lines_of, player_name, read_sheet

_Score = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
_EXPECTED = "expected the output of: gridprix score DIR SUBMISSIONS.csv --json"


class _Line(msgspec.Struct):
    player: str
    total: _Score
    normalised: _Score | None = None
    rounds: int | None = None
    """Only a season's own table has this."""


def score(folder: StrPath, submissions: StrPath, *, rulings: StrPath | None = None) -> list[Result]:
    """The results of a built round, best first, from a CSV file and a TOML file of rulings."""
    if submissions == rulings == "-":
        raise InputError("standard input (-) can be read only once")
    terms = read_built(Path(folder)).terms
    sheet = read_sheet(submissions, terms.keys, terms.minutes)
    players = {submission.player for submission in sheet.submissions}
    ruled = [] if rulings is None else read_rulings(rulings, terms.keys, players)
    return rules.score(terms, sheet.submissions, ruled, sheet.extra_seconds)


def season(files: Iterable[StrPath], *, best: int = 6, normalised: bool = False) -> list[Standing]:
    """Each player's best few rounds, added up. A file is the output of `score --json`."""
    if best < 1:
        raise InputError("expected at least 1", "best")
    return rules.season((_scores(file, normalised) for file in files), best)


def _scores(file: StrPath, normalised: bool) -> dict[str, float]:
    scores: dict[str, float] = {}
    with opened(file) as stream:
        for number, line in enumerate(lines_of(stream), 1):
            if line.strip():
                player, amount = _score_in(line, number, normalised)
                if player in scores:
                    cause = f"{player[:60]!r} is here twice; give each round a file of its own"
                    raise InputError(cause, line=number)
                scores[player] = amount
        if not scores:
            raise InputError(f"the file is empty; {_EXPECTED}")
    return scores


def _score_in(text: str, number: int, normalised: bool) -> tuple[str, float]:
    if not text.lstrip().startswith("{"):  # A quoted CSV heading would pass for a JSON string.
        raise InputError(f"this is not a line of JSON; {_EXPECTED}", line=number)
    try:
        line = msgspec.json.decode(text, type=_Line)
    except msgspec.ValidationError as error:
        raise InputError(f"{error}; {_EXPECTED}", line=number) from None
    except (msgspec.DecodeError, RecursionError):
        raise InputError(f"this is not a line of JSON; {_EXPECTED}", line=number) from None
    if line.rounds is not None:
        raise InputError(f"this is a season's table; {_EXPECTED}", line=number)
    amount = line.normalised if normalised else line.total
    if amount is None:
        raise InputError(f"the key 'normalised' is missing; {_EXPECTED}", line=number)
    return player_name(line.player), amount
