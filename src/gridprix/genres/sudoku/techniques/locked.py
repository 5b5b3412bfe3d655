"""Digits whose places in a house all see the same cells."""

from collections.abc import Iterator

from gridprix.genres.sudoku.techniques.board import Family, Why
from gridprix.logic import Level, Position, Step, technique

_FEW = 4


class Locked(Family):
    @technique("Locked candidates", Level.MEDIUM)
    def locked(self, at: Position) -> Iterator[Step]:
        board = self.board
        for house in at.near(board.houses_at):
            for need in board.needs_of(at, house):
                for other in board.around(need.cells):
                    rest = (cell for cell in other.cells if cell not in house.members)
                    if len(other.cells) > 2 and (targets := board.places(at, need.digit, rest)):
                        text, bit = f"{need}, within {other.name}", 1 << need.digit
                        why = Why(text, [house.rule, other.rule], need.reads, bit)
                        yield from board.strike(at, why, bit, targets)

    @technique("Common peers", Level.MEDIUM)
    def common_peers(self, at: Position) -> Iterator[Step]:
        """Only knight's moves, cages and odd regions make this more than locked candidates."""
        if not self.board.sudoku.variants:
            return
        for house in at.near(self.board.houses_at):
            for need in self.board.needs_of(at, house):
                if len(need.cells) <= _FEW:
                    why = Why(str(need), [house.rule], need.reads, 1 << need.digit)
                    yield from self.board.point(at, why, need.digit, need.cells)
