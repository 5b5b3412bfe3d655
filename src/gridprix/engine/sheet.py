"""A solver's own marks, judged by the rules alone. Untouched spots need no marking."""

from collections.abc import Iterator

from gridprix.engine import judge
from gridprix.errors import InputError
from gridprix.genre import Puzzle
from gridprix.grid import Edge, Grid, Marks, Spot
from gridprix.scene import borders

UNKNOWN = "·"


def written_out(puzzle: Puzzle, solution: Grid) -> dict[Spot, str]:
    """A solution's token for every spot of every layer."""
    marks, right = puzzle.to_marks(solution), dict[Spot, str]()
    for layer in puzzle.layers():
        if layer.parts_unlike:
            [line] = (token for token in layer.glyphs if token != layer.blank)
            parted: set[Edge] = set(borders(puzzle.shape, solution))
            right |= {spot: line if spot in parted else layer.blank or "" for spot in layer.spots}
        else:
            right |= {spot: marks[spot] for spot in layer.spots}
    return right


def is_solved(puzzle: Puzzle, marks: Marks) -> bool:
    judgement = judge.check(puzzle, puzzle.read_off(marks))
    return judgement.ok and judgement.complete


def key(puzzle: Puzzle, marks: Marks) -> Iterator[str]:
    """The answer key as far as it can be read off. It says nothing of what is right."""
    grid = puzzle.read_off(marks)
    for line in puzzle.key_lines():
        _, length = puzzle.entry_form(line.cells)
        if not marks or (length is None and any(grid[cell] == "_" for cell in line.cells)):
            yield ""
            continue
        try:
            yield puzzle.entry(line.cells, grid).replace("_", UNKNOWN).replace(".", UNKNOWN)
        except InputError:  # The marks lead the line through something that has no entry.
            yield ""
