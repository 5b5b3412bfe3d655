"""Bust: the clues that are furthest from average, for a solution that has many such."""

from functools import cached_property
from itertools import accumulate

from msgspec.structs import replace

from gridprix.genres.sudoku.fields import BustClues
from gridprix.genres.sudoku.generator.base import CellDigits, Drafter, digits_by_cell
from gridprix.genres.sudoku.rules import Sudoku
from gridprix.genres.sudoku.variants.bust import usual_limit
from gridprix.grid import Cell, Clues, Grid


class BustDrafter(Drafter):
    symmetric = False

    @cached_property
    def limit(self) -> int:
        return self.start.bust.limit if self.start.bust else usual_limit(self.start.range)

    @cached_property
    def sides(self) -> dict[str, list[tuple[Cell, ...]]]:
        rows, columns = ([x.cells for x in xs] for xs in (self.shape.rows, self.shape.columns))
        right, bottom = ([cells[::-1] for cells in lines] for lines in (rows, columns))
        return {"left": rows, "right": right, "top": columns, "bottom": bottom}

    def number(self, digits: CellDigits, line: tuple[Cell, ...]) -> int | None:
        sums = accumulate(sum(digits[cell]) for cell in line)
        return next((count for count, total in enumerate(sums, 1) if total > self.limit), None)

    @cached_property
    def lines(self) -> list[tuple[Cell, ...]]:
        return [line for side in self.sides.values() for line in side]

    @cached_property
    def usual(self) -> float:
        """The clue of a line of average digits, which says least."""
        return self.size * self.limit / sum(self.start.range) + 0.6

    def surprise(self, digits: CellDigits, line: tuple[Cell, ...]) -> float:
        return ((self.number(digits, line) or self.usual) - self.usual) ** 2

    def fill(self, frame: Sudoku) -> Grid | None:
        return self.renamed(
            super().fill(frame), lambda digits: sum(self.surprise(digits, x) for x in self.lines)
        )

    def clued(self, puzzle: Sudoku) -> Sudoku:
        digits, lines = digits_by_cell(puzzle.solution), self.maker.shuffled(self.lines)
        lines.sort(key=lambda line: self.surprise(digits, line), reverse=True)
        shown = set(lines[: round(self.maker.by_level(0.67, 0.6, 0.67, 0.55) * len(lines))])
        for side, own in puzzle.bust.sides() if puzzle.bust else ():
            shown |= {line for line, n in zip(self.sides[side], own, strict=True) if n}
        clues = {
            side: Clues(self.number(digits, line) if line in shown else None for line in lines)
            for side, lines in self.sides.items()
        }
        return replace(puzzle, bust=BustClues(limit=self.limit, **clues))

    def plain(self, puzzle: Sudoku) -> Sudoku:
        return replace(puzzle, bust=None)
