"""Reading a built round."""

from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from gridprix import formats
from gridprix.errors import InputError
from gridprix.genre import Puzzle
from gridprix.scoring.rules import Key, Terms


class Conditions(Struct):
    opens: datetime | None = None
    closes: datetime | None = None
    bonus: float = 10
    near_bonus: float = 8
    grace_seconds: float = 0
    grading: Literal["final", "instant"] = "final"


class BuiltPuzzle(Struct):
    number: int
    points: float
    answer: tuple[str, ...]
    puzzle: dict[str, Any] = {}
    name: str = ""
    labels: tuple[str, ...] = ()

    def load(self, folder: Path) -> Puzzle:
        try:
            return formats.from_dict(self.puzzle)
        except InputError as error:
            raise error.within(str(folder / "answers.json")) from None


class BuiltRound(Struct):
    """What `build` writes in answers.json."""

    puzzles: tuple[BuiltPuzzle, ...]
    format: Literal[1] = 1
    title: str = ""
    round: int | str | None = None
    minutes: float = 90
    contest: Conditions | None = None

    @property
    def heading(self) -> str:
        label = "" if self.round is None else str(self.round)
        label = f"Round {label}" if label[:1].isdigit() else label
        return ", ".join(filter(None, [self.title, label])) or "Round"

    @property
    def terms(self) -> Terms:
        keys = {puzzle.number: Key(puzzle.points, puzzle.answer) for puzzle in self.puzzles}
        c = self.contest or Conditions()
        return Terms(keys, self.minutes, c.bonus, c.near_bonus, c.grace_seconds, c.grading)


def read_built(folder: Path | str) -> BuiltRound:
    file = Path(folder, "answers.json")
    if not file.is_file():
        cause = "this is not a built round; make one with: gridprix build ROUND.toml --out DIR"
        raise InputError(cause, file=str(folder))
    try:
        return msgspec.json.decode(file.read_bytes(), type=BuiltRound)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise InputError(f"{error}; build the round again", file=str(file)) from None
