"""A quick look ahead, for grids on which singles finish nearly every minimal puzzle."""

from collections.abc import Sequence

from gridprix.genres.sudoku.rules import Sudoku
from gridprix.grid import Rule


class Scout:
    """A solver that knows only which cells differ. A cell's candidates are bits."""

    def __init__(self, full: Sudoku) -> None:
        self.place = {cell: n for n, cell in enumerate(full.grid)}
        self.every = sum(1 << digit for digit in full.range)
        numbers = full.grid.numbers
        self.full = [1 << numbers[cell] if cell in numbers else self.every for cell in full.grid]
        self.houses = [[self.place[cell] for cell in house.cells] for house in full.houses]
        groups = self.houses + [
            [self.place[cell] for cell in cells] for v in full.variants for _, cells in v.distinct()
        ]
        self.peers = [
            sorted({peer for group in groups if n in group for peer in group} - {n})
            for n in self.place.values()
        ]

    @staticmethod
    def suits(puzzle: Sudoku) -> bool:
        """On a full-size grid, a variant is hard often enough without it."""
        fields = {variant.field for variant in puzzle.variants}
        known = fields <= {"regions", "anti_knight", "extra_regions"}
        return known and puzzle.size <= (7 if fields else 9)

    def beyond_singles(self, groups: Sequence[list[Rule]]) -> list[list[Rule]] | None:
        """The givens that can go in this order, if singles do not finish what is then left."""
        cells, gone = self.full, []
        for group in groups:
            fewer = list(cells)
            for rule in group:
                fewer[self.place[rule.at[0]]] = self.every
            if self._count(list(fewer), self._settled(fewer)) == 1:
                cells = fewer
                gone.append(group)
        cells = list(cells)
        self._singles(cells, self._settled(cells))
        return gone if len(self._settled(cells)) < len(cells) else None

    @staticmethod
    def _settled(cells: list[int]) -> list[int]:
        return [n for n, bits in enumerate(cells) if bits.bit_count() == 1]

    def _count(self, cells: list[int], fresh: list[int]) -> int:
        """The solutions, counted no further than two."""
        if not self._singles(cells, fresh):
            return 0
        if not (choices := [(b.bit_count(), n) for n, b in enumerate(cells) if b & (b - 1)]):
            return 1
        _, n = min(choices)
        found, rest = 0, cells[n]
        while rest and found < 2:
            bit = rest & -rest
            rest ^= bit
            found += self._count([*cells[:n], bit, *cells[n + 1 :]], [n])
        return found

    def _singles(self, cells: list[int], fresh: list[int]) -> bool:
        """Follow up freshly settled cells, and say whether that went without a clash."""
        while fresh:
            for n in fresh:
                bit = cells[n]
                for peer in self.peers[n]:
                    if cells[peer] & bit:
                        cells[peer] = left = cells[peer] ^ bit
                        if not left:
                            return False
                        if not left & (left - 1):
                            fresh.append(peer)
            fresh = []
            for house in self.houses:
                once = twice = 0
                for n in house:
                    twice |= once & cells[n]
                    once |= cells[n]
                if once != self.every:
                    return False
                for n in house:
                    if (only := cells[n] & ~twice) and only != cells[n]:
                        cells[n] = only & -only
                        fresh.append(n)
        return True
