"""Some cells and as many digits, which keep each other to themselves."""

from collections.abc import Iterator
from itertools import combinations

from gridprix.genres.sudoku.techniques.board import Family, Why
from gridprix.genres.sudoku.techniques.masks import having
from gridprix.genres.sudoku.techniques.phrases import named
from gridprix.genres.sudoku.tokens import BLACK
from gridprix.grid import Cell
from gridprix.grid.bits import union
from gridprix.logic import Level, Position, Step, per_position, technique
from gridprix.words import listed


class Subsets(Family):
    @technique("Naked pair", Level.MEDIUM)
    def naked_pair(self, at: Position) -> Iterator[Step]:
        return self.naked(at, 2)

    @technique("Hidden pair", Level.MEDIUM)
    def hidden_pair(self, at: Position) -> Iterator[Step]:
        return self.hidden(at, 2)

    @technique("Naked triple", Level.HARD)
    def naked_triple(self, at: Position) -> Iterator[Step]:
        return self.naked(at, 3)

    @technique("Hidden triple", Level.HARD)
    def hidden_triple(self, at: Position) -> Iterator[Step]:
        return self.hidden(at, 3)

    @technique("Naked quad", Level.HARD)
    def naked_quad(self, at: Position) -> Iterator[Step]:
        return self.naked(at, 4)

    @technique("Hidden quad", Level.HARD)
    def hidden_quad(self, at: Position) -> Iterator[Step]:
        return self.hidden(at, 4)

    @per_position
    def unwritten(self, at: Position) -> dict[Cell, int]:
        """The candidates of each open cell, but for the known half of a split one."""
        candidates = self.board.candidates(at)
        return {c: candidates[c] & ~self.board.written(at, c) for c in at.open(candidates)}

    def room(self, at: Position, cells: tuple[Cell, ...]) -> int:
        """How many more digits open cells can take."""
        split = self.board.sudoku.doubles.intersection(cells)
        return len(cells) + sum(1 - self.board.written(at, cell).bit_count() for cell in split)

    def naked(self, at: Position, size: int) -> Iterator[Step]:
        board, unwritten = self.board, self.unwritten(at)
        for group in at.near(board.groups_at):
            if len(vacant := at.open(group.cells)) <= size:
                continue
            few = [
                c
                for c in vacant
                if 0 < unwritten[c].bit_count() <= size and BLACK not in at.options[c]
            ]
            for count in range(size - 1 if board.sudoku.doubles else size, size + 1):
                for cells in combinations(few, count):
                    digits = union([unwritten[cell] for cell in cells])
                    if digits.bit_count() == size == self.room(at, cells):
                        rest = [c for c in vacant if c not in cells and unwritten[c] & digits]
                        if rest:
                            text = f"in {group.name}, {listed(cells)} use up {named(digits)}"
                            yield from board.strike(
                                at, Why(text, [group.rule], cells), digits, rest
                            )

    def hidden(self, at: Position, size: int) -> Iterator[Step]:
        board = self.board
        for house in at.near(board.houses_at):
            few = [need for need in board.needs_of(at, house) if len(need.cells) <= size]
            for needs in combinations(few, size):
                places = {cell for need in needs for cell in need.cells}
                if len(places) > size or self.room(at, cells := tuple(sorted(places))) != size:
                    continue
                digits = union(1 << need.digit for need in needs)
                allowed = {
                    cell: having(tokens := board.tokens[cell], digits)
                    - having(tokens, ~(digits | board.written(at, cell)))
                    for cell in cells
                }
                if all(at.options[cell] <= allowed[cell] for cell in cells):
                    continue
                text = f"{house.name} has room for {named(digits)} only in {listed(cells)}"
                why = Why(text, [house.rule], [c for c in house.cells if c not in places], digits)
                if not board.sudoku.doubles.isdisjoint(cells):
                    why = Why(text, [house.rule], house.cells)
                yield from board.keep(at, why, allowed)
