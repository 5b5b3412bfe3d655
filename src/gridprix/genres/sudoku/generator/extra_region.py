"""Extra Region: one compact region and its turns about the centre, none touching another."""

from msgspec.structs import replace

from gridprix.genres.sudoku.generator.base import Drafter
from gridprix.genres.sudoku.rules import Sudoku
from gridprix.grid import Cell, Cells, rim

_TRIES = 100


class ExtraRegionDrafter(Drafter):
    def frame(self) -> Sudoku | None:
        if self.start.extra_regions:
            return self.start
        # Four regions crowd a small grid, and make a large one or a draft too hard to fill.
        count = 4 if self.size == 9 and not self.start.stated() else 2 if self.size > 4 else 1
        for _ in range(_TRIES):
            if region := self.grown(count):
                regions = zip(*(self.turns(cell, count) for cell in region), strict=True)
                return replace(self.start, extra_regions=tuple(Cells(sorted(r)) for r in regions))
        return None

    def turns(self, cell: Cell, count: int) -> list[Cell]:
        (r, c), far = cell, self.size + 1
        return [cell, Cell(c, far - r), Cell(far - r, far - c), Cell(far - c, r)][:: 4 // count]

    def grown(self, count: int) -> list[Cell] | None:
        region: list[Cell] = []
        while len(region) < self.size:
            options = [
                cell
                for cell in (rim(region, self.shape.sides) if region else self.shape.cells)
                if {*region, cell}.isdisjoint(
                    near
                    for image in self.turns(cell, count)[1:]
                    for near in (image, *self.shape.around[image])
                )
            ]
            if not options:
                return None
            snugness = [6 ** sum(n in region for n in self.shape.sides[c]) for c in options]
            region += self.rng.choices(options, snugness)
        # A region that is nearly a house adds little.
        shared = max(len(set(region).intersection(house.cells)) for house in self.start.houses)
        return region if shared <= round(self.size * 2 / 3) else None

    def plain(self, puzzle: Sudoku) -> Sudoku:
        return replace(puzzle, extra_regions=())
