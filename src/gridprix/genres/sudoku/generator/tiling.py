"""Cutting cells into small connected cages."""

from collections.abc import Callable, Collection
from random import Random

from gridprix.grid import Cell, Shape, rim

Piece = tuple[Cell, ...]


def tiled(
    cells: Collection[Cell],
    shape: Shape,
    largest: int,
    weight: Callable[[Piece], float],
    rng: Random,
) -> list[Piece]:
    """Pieces drawn by weight, the most enclosed cell first. A cell that none fits stays alone.

    A piece of no weight is not grown further.
    """
    free, found = set(cells), []

    def room(cell: Cell) -> int:
        return len(free.intersection(shape.sides[cell]))

    def strands(piece: Piece) -> bool:
        beside = free.intersection(rim(piece, shape.sides))
        return any(free.intersection(shape.sides[cell]).issubset(piece) for cell in beside)

    while free:
        start = min(free, key=lambda cell: (room(cell), cell))
        weights: dict[Piece, float] = {}
        layer: list[Piece] = [(start,)]
        for _ in range(largest - 1):
            grown = {
                tuple(sorted((*p, c))) for p in layer for c in rim(p, shape.sides) if c in free
            }
            weighed = {piece: worth for piece in sorted(grown) if (worth := weight(piece))}
            layer, weights = list(weighed), weights | weighed
        choices = [piece for piece in weights if not strands(piece)] or list(weights)
        [piece] = rng.choices(choices, [weights[p] for p in choices]) if choices else [(start,)]
        free.difference_update(piece)
        found.append(piece)
    return found
