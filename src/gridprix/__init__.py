"""Set, prove, print and run logic-puzzle contests.

The names below are the public API. Each is imported on first use, so that a command starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridprix.booklet import build, render, walkthrough
    from gridprix.engine.diagnosis import Diagnosis, diagnose
    from gridprix.engine.explanation import Deduction, Explanation, explain
    from gridprix.engine.generator import Made
    from gridprix.engine.judge import Fault, Judgement, check
    from gridprix.engine.rating import Rating, rate
    from gridprix.engine.solver import Verdict, check_answer, solve
    from gridprix.errors import ConversionWarning, InputError
    from gridprix.formats import from_dict, load, load_all, loads, to_dict, to_toml
    from gridprix.formats.exporting import export
    from gridprix.formats.starters import new_puzzle, new_round, types
    from gridprix.genre import Puzzle
    from gridprix.grid import Cell, Grid
    from gridprix.making import Unmet
    from gridprix.rounds import Refused, freeze
    from gridprix.scoring.results import score, season
    from gridprix.scoring.rules import Result, Standing
    from gridprix.setting import generate
    from gridprix.studio.editor import edit
    from gridprix.studio.player import play

__all__ = [
    "Cell",
    "ConversionWarning",
    "Deduction",
    "Diagnosis",
    "Explanation",
    "Fault",
    "Grid",
    "InputError",
    "Judgement",
    "Made",
    "Puzzle",
    "Rating",
    "Refused",
    "Result",
    "Standing",
    "Unmet",
    "Verdict",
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
    "load",
    "load_all",
    "loads",
    "new_puzzle",
    "new_round",
    "play",
    "rate",
    "render",
    "score",
    "season",
    "solve",
    "to_dict",
    "to_toml",
    "types",
    "walkthrough",
]

_HOMES = {
    "booklet": ("build", "render", "walkthrough"),
    "engine.diagnosis": ("Diagnosis", "diagnose"),
    "engine.explanation": ("Deduction", "Explanation", "explain"),
    "engine.rating": ("Rating", "rate"),
    "engine.judge": ("Fault", "Judgement", "check"),
    "engine.solver": ("Verdict", "check_answer", "solve"),
    "errors": ("ConversionWarning", "InputError"),
    "formats.exporting": ("export",),
    "formats": ("from_dict", "load", "load_all", "loads", "to_dict", "to_toml"),
    "formats.starters": ("new_puzzle", "new_round", "types"),
    "genre": ("Puzzle",),
    "grid": ("Cell", "Grid"),
    "engine.generator": ("Made",),
    "making": ("Unmet",),
    "rounds": ("Refused", "freeze"),
    "scoring.results": ("score", "season"),
    "scoring.rules": ("Result", "Standing"),
    "setting": ("generate",),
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
        return sorted({*globals(), *__all__})
