"""Anti-Knight has a rule, and no clues of its own."""

from msgspec.structs import replace

from gridprix.genres.sudoku.generator.base import Drafter
from gridprix.genres.sudoku.rules import Sudoku


class AntiKnightDrafter(Drafter):
    def frame(self) -> Sudoku:
        return replace(self.start, anti_knight=True)

    def plain(self, puzzle: Sudoku) -> Sudoku:
        return replace(puzzle, anti_knight=False)
