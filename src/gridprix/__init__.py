"""Set, prove, print and run logic-puzzle contests.

The names below are the public API, which every later release keeps; docs/api.md describes it.
Each is imported on first use, so that a command starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridprix.booklet import Built, build, render, walkthrough
    from gridprix.contest.backups import backup, restore
    from gridprix.contest.server import serve
    from gridprix.engine.diagnosis import Clue, Diagnosis, diagnose
    from gridprix.engine.explanation import Deduction, Explanation, explain
    from gridprix.engine.generator import Made
    from gridprix.engine.judge import Fault, Judgement, check
    from gridprix.engine.rating import Rating, rate
    from gridprix.engine.solver import Verdict, check_answer, solve
    from gridprix.errors import ConversionWarning, InputError
    from gridprix.formats import from_dict, load, load_all, loads, to_dict, to_toml
    from gridprix.formats.exporting import export
    from gridprix.formats.starters import PuzzleType, new_puzzle, new_round, types
    from gridprix.genre import Puzzle
    from gridprix.grid import Cell, Edge, Grid
    from gridprix.making import Unmet
    from gridprix.rounds import BadFiles, Refused, RoundEntry, freeze
    from gridprix.scoring.results import score, season
    from gridprix.scoring.rules import Mark, Result, Standing
    from gridprix.setting import generate, generate_many
    from gridprix.studio.editor import edit
    from gridprix.studio.player import play

__all__ = [
    "BadFiles",
    "Built",
    "Cell",
    "Clue",
    "ConversionWarning",
    "Deduction",
    "Diagnosis",
    "Edge",
    "Explanation",
    "Fault",
    "Grid",
    "InputError",
    "Judgement",
    "Made",
    "Mark",
    "Puzzle",
    "PuzzleType",
    "Rating",
    "Refused",
    "Result",
    "RoundEntry",
    "Standing",
    "Unmet",
    "Verdict",
    "backup",
    "build",
    "check",
    "check_answer",
    "diagnose",
    "edit",
    "explain",
    "export",
    "freeze",
    "from_dict",
    "generate",
    "generate_many",
    "load",
    "load_all",
    "loads",
    "new_puzzle",
    "new_round",
    "play",
    "rate",
    "render",
    "restore",
    "score",
    "season",
    "serve",
    "solve",
    "to_dict",
    "to_toml",
    "types",
    "walkthrough",
]

_HOMES = {
    "booklet": ("Built", "build", "render", "walkthrough"),
    "contest.backups": ("backup", "restore"),
    "contest.server": ("serve",),
    "engine.diagnosis": ("Clue", "Diagnosis", "diagnose"),
    "engine.explanation": ("Deduction", "Explanation", "explain"),
    "engine.rating": ("Rating", "rate"),
    "engine.judge": ("Fault", "Judgement", "check"),
    "engine.solver": ("Verdict", "check_answer", "solve"),
    "errors": ("ConversionWarning", "InputError"),
    "formats.exporting": ("export",),
    "formats": ("from_dict", "load", "load_all", "loads", "to_dict", "to_toml"),
    "formats.starters": ("PuzzleType", "new_puzzle", "new_round", "types"),
    "genre": ("Puzzle",),
    "grid": ("Cell", "Edge", "Grid"),
    "engine.generator": ("Made",),
    "making": ("Unmet",),
    "rounds": ("BadFiles", "Refused", "RoundEntry", "freeze"),
    "scoring.results": ("score", "season"),
    "scoring.rules": ("Mark", "Result", "Standing"),
    "setting": ("generate", "generate_many"),
    "studio.editor": ("edit",),
    "studio.player": ("play",),
}

if not TYPE_CHECKING:  # Hidden, or a type checker would accept any misspelt name.

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__all__, *(name for name in globals() if name.startswith("__"))]
