"""A loop that is pushed about at random, a square at a time, and stays one loop."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from random import Random

from gridprix.grid import Cell, Shape

_RING = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
_LEVEL_CHANCE, _SHORTER_CHANCE = 0.4, 0.03
"""Of taking a change that does not lengthen the loop."""


class Winding:
    def __init__(self, shape: Shape, inside: Iterable[Cell]) -> None:
        self.inside = set(inside)
        self._parts = [*((cell,) for cell in shape.cells), *shape.holes]
        self._rings = {s: [s.step(*way) for way in _RING] for part in self._parts for s in part}
        self._sweeps = 2 * (shape.height + shape.width)

    def lines(self, square: Cell) -> int:
        """How many of its edges the loop uses."""
        here = square in self.inside
        return sum((n in self.inside) != here for n in self._rings[square][1::2])

    def wander(self, rng: Random, allowed: Callable[[], bool]) -> None:
        """Favouring length makes the loop wind, and drives it into every corner."""
        for part in rng.choices(self._parts, k=self._sweeps * len(self._parts)):
            flipped, gain = self._flip(part)
            chance = 1 if gain > 0 else _LEVEL_CHANCE if gain == 0 else _SHORTER_CHANCE
            if flipped and not (len(flipped) == len(part) and rng.random() < chance and allowed()):
                self.inside.symmetric_difference_update(flipped)

    def _flip(self, part: Sequence[Cell]) -> tuple[list[Cell], int]:
        """Move as much of a cell or hole across as can go. Tells which, and the length gained."""
        flipped, gain, waiting = [], 0, list(part)
        while square := next(filter(self._loose, waiting), None):
            gain += 4 - 2 * self.lines(square)
            self.inside ^= {square}
            waiting.remove(square)
            flipped.append(square)
        return flipped, gain

    def _loose(self, square: Cell) -> bool:
        """Whether the loop passes a square just once, so that it can go by the other side."""
        ring = [n in self.inside for n in self._rings[square]]
        return 0 < sum(ring[1::2]) < 4 and sum(a != b for a, b in pairwise(ring)) == 2
