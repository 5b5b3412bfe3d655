"""Triomino: three black cells in each house, or two on the smallest grid."""

from msgspec.structs import replace

from gridprix.errors import InputError
from gridprix.genres.sudoku.fields import Digits
from gridprix.genres.sudoku.generator.base import Drafter
from gridprix.genres.sudoku.rules import Sudoku


class TriominoDrafter(Drafter):
    def frame(self) -> Sudoku:
        if self.start.triominoes:
            return self.start
        if self.size < 6:
            raise InputError(f"triominoes do not fit a grid of {self.size}x{self.size}", "size")
        digits = Digits(1, self.size - (2 if self.size == 6 else 3))
        return replace(self.start, triominoes=True, digits=self.start.digits or digits)
