"""Consecutive: many bars leave few givens, but only few bars make an expert puzzle."""

from msgspec.structs import replace

from gridprix.genres.sudoku.generator.base import CellDigits, Drafter, digits_by_cell
from gridprix.genres.sudoku.rules import Sudoku
from gridprix.grid import Cells, Edge, Grid


class ConsecutiveDrafter(Drafter):
    symmetric = False

    def bars(self, digits: CellDigits) -> list[Edge]:
        return [
            edge
            for edge in self.shape.inner_edges
            if any(abs(a - b) == 1 for a in digits[edge.a] for b in digits[edge.b])
        ]

    def fill(self, frame: Sudoku) -> Grid | None:
        sign = self.maker.by_level(1, 1, 1, -1)
        return self.renamed(super().fill(frame), lambda digits: sign * len(self.bars(digits)))

    def clued(self, puzzle: Sudoku) -> Sudoku:
        """A draft's bars are all that there are, since a missing bar is a clue too."""
        if puzzle.consecutive is not None:
            return puzzle
        return replace(
            puzzle, consecutive=tuple(map(Cells, self.bars(digits_by_cell(puzzle.solution))))
        )

    def plain(self, puzzle: Sudoku) -> Sudoku:
        return replace(puzzle, consecutive=None)
