"""A Fillomino position as a solver sees it: regions, and the room that each number has."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from gridprix.genres.fillomino.areas import LARGE
from gridprix.genres.fitting import GLANCE, STUDY, Critic, Fit, Objection, Patience, Sprout
from gridprix.grid.bits import Bits, singles, union
from gridprix.logic import Position

SMALL_POCKET = 4
"""The most cells that a solver tries to fill in their head."""


class Region(NamedTuple):
    """Equal numbers that are joined so far. LARGE ones lack at least `lacks` cells."""

    token: str
    cells: int
    lacks: int


class Chart:
    """Every set of cells here is a mask of `bits`. A step cites a clue by reading its cell."""

    def __init__(self, bits: Bits, sizes: Mapping[str, int], at: Position) -> None:
        self.bits, self.sizes = bits, sizes
        self.sure = dict.fromkeys(sizes, 0)
        alike: dict[frozenset[str], int] = defaultdict(int)
        for cell, bit in bits.bit.items():
            if token := at.marks.get(cell):
                self.sure[token] |= bit
            else:
                alike[at.options[cell]] |= bit
        self.open = union(alike.values())
        self.may = dict(self.sure)
        for tokens, cells in alike.items():
            for token in tokens:
                self.may[token] |= cells
        self.regions = [
            Region(token, piece, sizes[token] - piece.bit_count())
            for token, cells in self.sure.items()
            for piece in bits.pieces(cells)
        ]
        self.growing = [region for region in self.regions if region.lacks > 0]

    def name(self, region: Region) -> str:
        what = "large region" if region.token == LARGE else region.token
        return f"the {what} at {self.bits.first(region.cells)}"

    def seed(self, cell: int, token: str) -> Region:
        """The region that an open cell would start, on its own."""
        return Region(token, cell, self.sizes[token] - 1)

    def reach(self, region: Region, taken: int = 0) -> int:
        return self.bits.flood(region.cells, self.may[region.token] & ~taken, region.lacks)

    @cached_property
    def reaches(self) -> dict[Region, int]:
        return {region: self.reach(region) for region in self.growing}

    def cramped(self, region: Region, taken: int = 0) -> bool:
        return self.reach(region, taken).bit_count() < self.sizes[region.token]

    def limits(self, region: Region, taken: int = 0) -> int:
        """A region, and the cells that stand in its way."""
        may = self.may[region.token]
        if region.lacks <= 0:
            return region.cells
        inner = self.bits.flood(region.cells, may & ~taken, region.lacks - 1)
        return region.cells | self.bits.rim(inner) & ~may

    def fit(
        self, region: Region, patience: Patience, critic: Critic | None = None, taken: int = 0
    ) -> Fit | None:
        """A region's shapes, unless they are too many."""
        reach, sure = self.reach(region, taken), self.sure[region.token]
        if reach.bit_count() < (size := self.sizes[region.token]):
            return Fit([], self.limits(region, taken))
        if region.token == LARGE:
            return None
        twins = self.bits.flood(reach, sure) & sure
        sprout = Sprout(region.cells, size, reach, twins, self.limits(region, taken))
        return sprout.fit(self.bits, patience, critic)

    @cached_property
    def fits(self) -> dict[Region, Fit]:
        """The shapes that do no harm by themselves, of the regions whose shapes can be listed."""
        return {
            region: fit
            for region in self.growing
            if (fit := self.fit(region, STUDY, partial(self.objection, {}, region.token)))
        }

    def narrowed(self, fits: Mapping[Region, Fit]) -> dict[Region, Fit]:
        """The shapes that also suit those of the neighbours."""
        return {r: fit.sifted(partial(self.objection, fits, r.token)) for r, fit in fits.items()}

    def barred(self, token: str, placed: Sequence[tuple[str, int]]) -> int:
        """The cells that some whole regions take from a number."""
        return union(self.bits.halo(shape) if t == token else shape for t, shape in placed)

    def objection(
        self, fits: Mapping[Region, Fit], token: str, shape: int, reach: int
    ) -> Objection | None:
        """What is wrong once a region holds a shape, if the others keep to their `fits`."""
        bits, halo = self.bits, self.bits.halo(shape)
        for other, room in self.reaches.items():
            twin = other.token == token
            taken = halo if twin else shape
            if not room & taken or (twin and other.cells & reach):
                continue
            if self.cramped(other, taken):
                return Objection(("crowd out", self.name(other)), self.limits(other, taken))
            if other in fits and all(rival & taken for rival in fits[other].shapes):
                return Objection(("crowd out", self.name(other)), fits[other].reads)
        if shape != reach:
            return None
        rest = self.open & ~shape
        for cell in singles(halo & rest):
            pocket = bits.flood(cell, rest, SMALL_POCKET)
            cells = pocket if pocket.bit_count() <= SMALL_POCKET else cell
            if cells != pocket and cell & self.may["1"] and token != "1":
                continue
            if reads := self.unfillable(cells, [(token, shape)]):
                return Objection(("leave no way to fill", str(bits.first(cells))), reads)
        return None

    def unfillable(self, cells: int, placed: Sequence[tuple[str, int]]) -> int:
        """If no regions can cover these cells beside those placed: the cells that show it."""
        reads = cell = cells & -cells
        for token, may in self.may.items():
            if may & cell and not (taken := self.barred(token, placed)) & cell:
                if (fit := self.fit(self.seed(cell, token), GLANCE, taken=taken)) is None:
                    return 0
                reads |= fit.reads
                for shape in fit.shapes:
                    if not (grounds := self.unfillable(cells & ~shape, [*placed, (token, shape)])):
                        return 0
                    reads |= grounds
        return reads
