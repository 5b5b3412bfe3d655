"""Triomino: three black cells in each house."""

from msgspec.structs import replace

from gridprix.errors import InputError
from gridprix.genres.sudoku.fields import Digits
from gridprix.genres.sudoku.generator.base import Drafter
from gridprix.genres.sudoku.rules import Sudoku
from gridprix.logic import Level
from gridprix.making import Maker


class TriominoDrafter(Drafter):
    def __init__(self, maker: Maker[Sudoku], start: Sudoku) -> None:
        super().__init__(maker, start)
        # Too few pairs of cells both hold a digit for a pattern of few givens.
        self.symmetric = maker.brief.level < Level.HARD

    def frame(self) -> Sudoku:
        if self.start.triominoes:
            return self.start
        if self.size < 8:
            raise InputError("triominoes need a grid of at least 8x8", "size")
        digits = Digits(1, self.size - 3)
        return replace(self.start, triominoes=True, digits=self.start.digits or digits)
