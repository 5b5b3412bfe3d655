"""Bust: a clue at both ends of every line, for a solution in which many are far from average."""

from functools import cached_property
from itertools import accumulate

from msgspec.structs import replace

from gridprix.genres.sudoku.fields import BustClues
from gridprix.genres.sudoku.generator.base import Digits, Drafter, digits_in
from gridprix.genres.sudoku.rules import Sudoku
from gridprix.grid import Cell, Clues, Grid


class BustDrafter(Drafter):
    symmetric = False

    @cached_property
    def limit(self) -> int:
        """21 for the digits 1 to 9, and the same share of any other line's total."""
        return self.start.bust.limit if self.start.bust else round(sum(self.start.range) * 21 / 45)

    @cached_property
    def sides(self) -> dict[str, list[tuple[Cell, ...]]]:
        rows, columns = ([x.cells for x in xs] for xs in (self.shape.rows, self.shape.columns))
        right, bottom = ([cells[::-1] for cells in lines] for lines in (rows, columns))
        return {"left": rows, "right": right, "top": columns, "bottom": bottom}

    def number(self, digits: Digits, line: tuple[Cell, ...]) -> int | None:
        sums = accumulate(sum(digits[cell]) for cell in line)
        return next((count for count, total in enumerate(sums, 1) if total > self.limit), None)

    def fill(self, frame: Sudoku) -> Grid | None:
        lines = [line for side in self.sides.values() for line in side]
        usual = self.size * self.limit / sum(frame.range) + 0.6

        def surprise(digits: Digits) -> float:
            return sum(((self.number(digits, line) or 0) - usual) ** 2 for line in lines)

        return self.renamed(super().fill(frame), surprise)

    def clued(self, puzzle: Sudoku) -> Sudoku:
        digits = digits_in(puzzle.solution)
        clues = {
            side: Clues(self.number(digits, line) for line in lines)
            for side, lines in self.sides.items()
        }
        return replace(puzzle, bust=BustClues(limit=self.limit, **clues))

    def plain(self, puzzle: Sudoku) -> Sudoku:
        return replace(puzzle, bust=None)
