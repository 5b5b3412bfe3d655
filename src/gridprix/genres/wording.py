"""Sentences that several genres' rule sheets share."""

from gridprix.genre import Puzzle

LAST_DIGIT = "From 10 up, give the last digit only."


def each_line(puzzle: Puzzle) -> str:
    """The opening of an answer format, true of the lines that this puzzle marks."""
    if puzzle.keyed_by == "lines" or any("column" in line.name for line in puzzle.key_lines()):
        return "For each marked row or column, in the direction of its arrow,"
    return "For each marked row, from left to right,"


def runs_format(puzzle: Puzzle, what: str) -> str:
    has_gaps = len(puzzle.grid) < puzzle.grid.height * puzzle.grid.width
    gaps = " A run carries on across a gap in the grid." if has_gaps else ""
    return (
        f"{each_line(puzzle)} give the length of every run of {what}.{gaps} {LAST_DIGIT} "
        "If there is no run, give 0."
    )


def unknown_numbers(puzzle: Puzzle) -> list[str]:
    return ["A question mark stands for any number."] if "?" in puzzle.grid.values() else []
