"""A Nurikabe position as a solver sees it: islands, stray white cells, and what can get where."""

from functools import cached_property
from typing import NamedTuple

from gridprix.genres.fitting import Sprout
from gridprix.genres.nurikabe.rules import BLACK, WHITE
from gridprix.grid import Cell, Grid, Marks
from gridprix.grid.bits import Bits, union


class Island(NamedTuple):
    """The white cells that are joined to a clue so far."""

    root: Cell
    cells: int
    halo: int
    size: int
    """0 for a question mark."""
    lacks: int
    """How many more cells it may take."""


class Chart:
    """Every set of cells here is a mask of `bits`. A step cites a clue by reading its cell."""

    def __init__(self, grid: Grid, bits: Bits, clues: int, marks: Marks) -> None:
        self.bits = bits
        colours = {BLACK: 0, WHITE: 0, None: 0}
        for cell, bit in bits.bit.items():
            colours[marks.get(cell)] |= bit
        self.black, self.white, self.open = colours.values()
        self.islands: list[Island] = []
        self.strays: list[int] = []
        self.claimed = self.contested = 0
        """The cells in the halo of at least one island, and of at least two."""
        for piece in bits.pieces(self.white):
            if not piece & clues:
                self.strays.append(piece)
                continue
            root, halo = bits.first(piece & clues), bits.halo(piece)
            size = grid.numbers.get(root, 0)
            lacks = (size or len(grid)) - piece.bit_count()
            self.islands.append(Island(root, piece, halo, size, lacks))
            self.contested |= self.claimed & halo
            self.claimed |= halo
        self.free = bits.all & ~self.black & ~self.claimed
        self.growing = [island for island in self.islands if island.lacks > 0]

    def room(self, island: Island) -> int:
        return self.free | island.halo & ~self.black & ~self.contested

    @cached_property
    def reach(self) -> dict[Island, int]:
        return {i: self.bits.flood(i.cells, self.room(i), i.lacks) for i in self.growing}

    @cached_property
    def unreached(self) -> int:
        return self.free & ~union(self.reach.values())

    def limits(self, island: Island) -> int:
        """An island, and the black cells and other islands that stand in its way."""
        room = self.room(island)
        barred = self.bits.rim(self.bits.flood(island.cells, room, island.lacks - 1)) & ~room
        return island.cells | self._behind(barred)

    def approaches(self, cells: int) -> int:
        """The black cells round the space that these lie in, and every island that borders it.

        Even a distant island counts, since only its number keeps it away.
        """
        space = self.bits.flood(cells & self.free, self.free)
        return self._behind(cells | self.bits.rim(space))

    def _behind(self, border: int) -> int:
        gaps = border & ~self.black
        return border & self.black | union(i.cells for i in self.islands if i.halo & gaps)

    def steps_to(self, island: Island, target: int) -> int:
        """How far an island may go to meet a target. Stray cells there must all fit in it too."""
        return max(0, island.lacks - max(0, (target & self.white).bit_count() - 1))

    def suitors(self, target: int) -> list[Island]:
        """The islands that can get to a stray piece, or to any of some open cells."""
        return [
            island
            for island, reach in self.reach.items()
            if reach & target
            and self.bits.flood(island.cells, reach, self.steps_to(island, target)) & target
        ]

    def split(self, black: int, white: int) -> int:
        """If the white cells part the black ones: the cells that show it."""
        bits, room = self.bits, self.bits.all & ~white
        part = bits.flood(black & -black, room)
        if not (rest := black & ~part):
            return 0
        fence = min(bits.rim(part), bits.rim(bits.flood(rest & -rest, room)), key=int.bit_count)
        return fence | black & -black | rest & -rest

    @cached_property
    def sprouts(self) -> dict[Island, Sprout]:
        """The islands that must grow to a known size."""
        flood, white = self.bits.flood, self.white
        return {
            i: Sprout(i.cells, i.size, reach, flood(reach, white) & white, self.limits(i))
            for i, reach in self.reach.items()
            if i.size
        }
