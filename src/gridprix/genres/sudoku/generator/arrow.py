"""Arrow: of all the arrows that a solution allows, the most telling and the straightest."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from math import log

from msgspec.structs import replace

from gridprix.genres.sudoku.fields import SumArrow
from gridprix.genres.sudoku.generator.base import CellDigits, Drafter, digits_by_cell
from gridprix.genres.sudoku.rules import Sudoku
from gridprix.grid import Cell, Cells, Point

Path = tuple[Cell, ...]
"""The circle comes first."""

_SHORTEST, _LONGEST = 2, 4


def bends(path: Path) -> list[int]:
    """How far it turns at each cell, in eighths of a full turn."""
    compass = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
    headings = [compass.index((b.row - a.row, b.column - a.column)) for a, b in pairwise(path)]
    return [min((a - b) % 8, (b - a) % 8) for a, b in pairwise(headings)]


def footprint(path: Path) -> set[Point]:
    """Its cells and the points between them, one of which two crossing diagonals would share."""
    centres = [cell.centre for cell in path]
    return {*centres, *(Point((a.x + b.x) / 2, (a.y + b.y) / 2) for a, b in pairwise(centres))}


class ArrowDrafter(Drafter):
    symmetric = False

    def paths(self, digits: CellDigits, path: Path, rest: int) -> Iterator[Path]:
        """The ways on that add up to the rest, with no sharp bend and little winding."""
        if rest == 0 and len(path) > _SHORTEST:
            yield path
        elif len(path) <= _LONGEST:
            for cell in self.shape.around[path[-1]]:
                if cell not in path and (value := sum(digits[cell])) <= rest:
                    turns = bends(longer := (*path, cell))
                    if max(turns, default=0) <= 2 and sum(turns) <= 3:
                        yield from self.paths(digits, longer, rest - value)

    def merit(self, path: Path) -> float:
        """Cells in one house hold different digits, which leaves a long arrow few options."""
        houses = [set(house.cells) for house in self.start.houses if path[2] in house.cells]
        apart = sum(any({a, b} <= h for h in houses) for a, b in combinations(path[1:], 2))
        return len(path) + log(1 + apart) - 0.3 * sum(bends(path)) + self.rng.random()

    def clued(self, puzzle: Sudoku) -> Sudoku:
        digits, arrows = digits_by_cell(puzzle.solution), list(puzzle.arrows)
        taken = {point for a in arrows for point in footprint((*a.circle, *a.path))}
        circles = [cell for cell in puzzle.grid if len(digits[cell]) == 1]
        paths = [path for c in circles for path in self.paths(digits, (c,), sum(digits[c]))]
        most = round(len(puzzle.grid) / 7.5)
        for path in sorted(paths, key=self.merit, reverse=True):
            if len(arrows) < most and taken.isdisjoint(footprint(path)):
                taken |= footprint(path)
                arrows.append(SumArrow(Cells(path[:1]), Cells(path[1:])))
        return replace(puzzle, arrows=tuple(arrows))

    def unwanted(self, puzzle: Sudoku) -> set[Cell]:
        return super().unwanted(puzzle).union(*(arrow.circle for arrow in puzzle.arrows))

    def plain(self, puzzle: Sudoku) -> Sudoku:
        return replace(puzzle, arrows=())
