"""Sentences that several genres' rule sheets share."""

from gridprix.genre import Puzzle

EACH_LINE = "Along each marked row or column, in the direction of its arrow,"
LAST_DIGIT = "From 10 up, give the last digit only."


def runs_format(puzzle: Puzzle, what: str) -> str:
    has_gaps = len(puzzle.grid) < puzzle.grid.height * puzzle.grid.width
    gaps = " A run carries on across a gap in the grid." if has_gaps else ""
    return (
        f"{EACH_LINE} give the length of every run of {what}.{gaps} {LAST_DIGIT} "
        "If there is no run, give 0."
    )


def unknown_numbers(puzzle: Puzzle) -> list[str]:
    return ["A question mark stands for any number."] if "?" in puzzle.grid.values() else []
