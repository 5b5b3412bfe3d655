"""Making Nurikabe: lay out islands, then move numbers and shores where techniques stall."""

from collections.abc import Iterator, Sequence
from random import Random

from gridprix.genres.nurikabe.layouts import Landscaper
from gridprix.genres.nurikabe.rules import BLACK, WHITE, Nurikabe
from gridprix.grid import Cell
from gridprix.grid.bits import Bits, singles
from gridprix.making import Bench, Brief, Maker, Survey


class NurikabeMaker(Maker[Nurikabe]):
    attempts = 6
    contenders = (1, 1, 1, 1)
    repairs = 300
    climbs = 100

    def __init__(self, brief: Brief[Nurikabe], rng: Random, bench: Bench) -> None:
        super().__init__(brief, rng, bench)
        self.bits = bits = Bits(self.shape)
        self.own = brief.draft.grid.clues if brief.draft else {}
        self.untouched = brief.draft
        sizes = {bits.bit[c]: int(n) if n.isdecimal() else 0 for c, n in self.own.items()}
        self.land = Landscaper(bits, rng, sizes, self.by_level(2.7, 3.3, 4, 4))
        self.most_ones = max(2, len(self.grid) // 60)

    def draft(self) -> Nurikabe | None:
        # A setter's draft is first tried as it stands.
        draft, self.untouched = self.untouched, None
        if draft and self.own and (solution := self.bench.fill(draft)):
            return Nurikabe(grid=draft.grid, solution=solution)
        white = self.land.fresh(150 if self.own else 30)
        return self.numbered(white, 0) if white else None

    def numbered(self, white: int, roots: int) -> Nurikabe:
        """Each island has its number on one of `roots`, if it can."""
        numbers = {}
        for island in self.bits.pieces(white):
            if not island & self.land.pinned:
                root = self.rng.choice(self.bits.cells(island & roots or island))
                numbers[root] = str(island.bit_count())
        colours = {cell: WHITE if bit & white else BLACK for cell, bit in self.bits.bit.items()}
        grid = self.grid
        return Nurikabe(
            grid=grid.with_tokens(numbers | self.own), solution=grid.with_tokens(colours)
        )

    def mend(self, puzzle: Nurikabe, near: Sequence[Cell]) -> Nurikabe | None:
        """Move a number to one of these cells, or flip a cell or two there."""
        assert puzzle.solution is not None
        bits, land = self.bits, self.land
        white, roots = bits.of(puzzle.solution.groups()[WHITE]), bits.of(puzzle.grid.clues)
        for _ in range(40):
            cell = bits.bit[self.rng.choice(near)]
            if cell & white & ~roots and self.rng.random() < 0.3:
                if not (island := bits.flood(cell, white)) & land.pinned:
                    return self.numbered(white, roots & ~island | cell)
            around = list(singles(bits.halo(bits.halo(cell))))
            flips = (cell | self.rng.choice([0, self.rng.choice(around)])) & ~land.pinned
            if flips and white ^ flips and land.is_sound(white ^ flips):
                loss = land.cost(white ^ flips, bits.halo(flips)) - land.cost(
                    white, bits.halo(flips)
                )
                if loss < self.rng.expovariate(1) and self.ones(white ^ flips) <= max(
                    self.most_ones, self.ones(white)
                ):
                    return self.numbered(white ^ flips, roots)
        return None

    def ones(self, white: int) -> int:
        return sum(island.bit_count() == 1 for island in self.bits.pieces(white))

    def flaws(self, puzzle: Nurikabe, survey: Survey) -> Iterator[str]:
        ones = [cell for cell, n in puzzle.grid.numbers.items() if n == 1 and cell not in self.own]
        if len(ones) > self.most_ones:
            yield "has many 1s"
