"""Killer: cages cover the grid, and are cut afresh where techniques stall."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from gridprix.genres.sudoku.fields import KillerCage
from gridprix.genres.sudoku.generator.base import Drafter, digits_by_cell
from gridprix.genres.sudoku.generator.tiling import Piece, tiled
from gridprix.genres.sudoku.rules import Sudoku
from gridprix.genres.sudoku.variants.killer import digit_sets
from gridprix.grid import Cell, Cells
from gridprix.making import Maker

_CUTS = 20
_BARE_DRAFTS = 2


class KillerDrafter(Drafter):
    symmetric = False

    def __init__(self, maker: Maker[Sudoku], start: Sudoku) -> None:
        super().__init__(maker, start)
        self.drafts = 0
        # With no givens to drop, only other cages can make it harder.
        maker.climbs, maker.repairs = maker.by_level(0, 10, 12, 20), maker.by_level(200, 80, 40, 40)
        if self.size > 6:
            maker.attempts = min(maker.attempts, maker.by_level(12, 12, 8, 4))
        self.by_size: tuple[float, ...] = maker.by_level(
            (1, 0.25), (1, 0.6, 0.12), (1, 1.3, 0.5, 0.1), (1, 1.3, 0.5, 0.1)
        )[: max(2, self.size - 4)]
        """The weight of each cage of two cells, of three, and so on."""
        self.plainness = (
            maker.by_level(2, 1, 0.6, 0.4) if self.size > 6 else maker.by_level(1, 0, -1, -1)
        )
        """How strongly sums with few combinations are preferred."""

    def takes_givens(self) -> bool:
        """Only if a setter's own cages seem to leave no other way."""
        self.drafts += 1
        return bool(self.start.cages or self.start.somewhere) and self.drafts > _BARE_DRAFTS

    def cut(self, puzzle: Sudoku, cells: Collection[Cell]) -> list[KillerCage]:
        """Cages for these cells. One of a single cell would be a given in disguise."""
        digits, every = digits_by_cell(puzzle.solution), tuple(puzzle.range)

        def weight(piece: Piece) -> float:
            held = [digit for cell in piece for digit in digits[cell]]
            if len(set(held)) < len(held):
                return 0
            ways = digit_sets(every, range(len(held), len(held) + 1), sum(held))
            return float(self.by_size[len(piece) - 2] / len(ways) ** self.plainness)

        for _ in range(_CUTS):
            pieces = tiled(cells, self.shape, len(self.by_size) + 1, weight, self.rng)
            if all(len(piece) > 1 for piece in pieces):
                break
        return [
            KillerCage(sum=sum(sum(digits[cell]) for cell in piece), cells=Cells(piece))
            for piece in pieces
            if len(piece) > 1
        ]

    def caged(self, puzzle: Sudoku, kept: Sequence[KillerCage]) -> Sudoku:
        taken = {cell for cage in kept for cell in cage.cells}
        taken |= {cell for cage in puzzle.somewhere for cell in cage.cells}
        cages = [*kept, *self.cut(puzzle, puzzle.grid.keys() - taken)]
        return replace(puzzle, cages=tuple(sorted(cages, key=lambda cage: min(cage.cells))))

    def clued(self, puzzle: Sudoku) -> Sudoku:
        return self.caged(puzzle, puzzle.cages)

    def mend(self, puzzle: Sudoku, near: Sequence[Cell]) -> Sudoku | None:
        cell = self.rng.choice(near)
        around = {cell, *self.shape.sides[cell]}
        kept = [c for c in puzzle.cages if c in self.start.cages or around.isdisjoint(c.cells)]
        changed = self.caged(puzzle, kept)
        return changed if changed.cages != puzzle.cages and bare(changed) <= bare(puzzle) else None

    def rejects(self, puzzle: Sudoku) -> bool:
        return super().rejects(puzzle) or (bare(puzzle) > 0 and not self.maker.brief.draft)

    def plain(self, puzzle: Sudoku) -> Sudoku:
        return replace(puzzle, cages=())


def bare(puzzle: Sudoku) -> int:
    """How many cells are in no cage."""
    return len(puzzle.grid) - len({cell for cage in puzzle.cages for cell in cage.cells})
