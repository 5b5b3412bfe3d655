"""Rectangles of cells, and those that a clue has room for."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product, starmap
from typing import NamedTuple

from gridprix.grid import Cell, Grid


class Box(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def round(cls, cells: Collection[Cell]) -> "Box":
        rows, columns = zip(*cells, strict=True)
        return cls(min(rows), min(columns), max(rows), max(columns))

    def __str__(self) -> str:
        first, last = Cell(self.top, self.left), Cell(self.bottom, self.right)
        return str(first) if first == last else f"{first}–{last}"

    @property
    def area(self) -> int:
        return (self.bottom - self.top + 1) * (self.right - self.left + 1)

    @property
    def cells(self) -> frozenset[Cell]:
        return _remembered(self) if self.area <= 32 else _cells(self)


def _cells(box: Box) -> frozenset[Cell]:
    rows, columns = range(box.top, box.bottom + 1), range(box.left, box.right + 1)
    return frozenset(starmap(Cell, product(rows, columns)))


_remembered = lru_cache(maxsize=4096)(_cells)


class Room:
    """The empty cells of a grid, into which rectangles grow from their clues."""

    def __init__(self, grid: Grid, areas: Mapping[Cell, Sequence[int]]) -> None:
        self.grid, self.areas = grid, areas
        # How many empty cells follow each cell to the left, the right, the top and the bottom.
        self._runs = [
            _runs(grid, [line.cells[::step] for line in lines])
            for lines in (grid.shape.rows, grid.shape.columns)
            for step in (1, -1)
        ]

    def boxes(self, root: Cell) -> Iterator[Box]:
        """The rectangles that have an area to suit this clue, and hold no other."""
        areas = self.areas.get(root) or range(1, len(self.horizon(root)) + 1)
        lefts, rights, ups, downs = self._runs
        row, column = root
        first, last = row - ups[root], row + downs[root]
        for height in range(1, min(last - first + 1, max(areas)) + 1):
            for width in [area // height for area in areas if area > 0 and not area % height]:
                for top in range(max(first, row - height + 1), min(row, last - height + 1) + 1):
                    spine = [(r, column) for r in range(top, top + height)]
                    left = column - min(width - 1, *map(lefts.__getitem__, spine))
                    right = column + min(width - 1, *map(rights.__getitem__, spine))
                    for start in range(left, right - width + 2):
                        yield Box(top, start, top + height - 1, start + width - 1)

    def horizon(self, root: Cell) -> list[Cell]:
        """The cells that a rectangle of any area can share with this clue and no other."""
        grid, found, seen = self.grid, [root], {root}
        for cell in found:
            for n in grid.shape.sides[cell]:
                if n not in seen and grid[n] == "." and seen.issuperset(towards(root, n)):
                    found.append(n)
                    seen.add(n)
        return found


def _runs(grid: Grid, lines: Sequence[Sequence[Cell]]) -> dict[tuple[int, int], int]:
    """How many empty cells come just before each cell of a line, with no hole between."""
    runs: dict[tuple[int, int], int] = {}
    clues, sides = grid.clues, grid.shape.sides
    for line in lines:
        run, last = 0, None
        for cell in line:
            runs[cell] = run = run + 1 if last in sides[cell] and last not in clues else 0
            last = cell
    return runs


def towards(root: Cell, cell: Cell) -> Iterator[Cell]:
    """The neighbours of a cell that are nearer to the root."""
    if cell.row != root.row:
        yield cell.step(1 if cell.row < root.row else -1, 0)
    if cell.column != root.column:
        yield cell.step(0, 1 if cell.column < root.column else -1)
