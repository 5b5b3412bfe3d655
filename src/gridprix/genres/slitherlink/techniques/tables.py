"""What a few neighbouring numbers force, read off a truth table.

A row of the table puts each square round the numbers inside or outside. A set of rows is an
integer with a bit for each, so trying every way to draw the lines takes a few operations.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate, product
from operator import and_, or_
from typing import NamedTuple

from gridprix.genres.slitherlink.loop import CROSS, INSIDE, LINE, OUTSIDE
from gridprix.grid import Cell, Edge, Spot

CORNERS = {
    "top left": (-1, -1),
    "top right": (-1, 1),
    "bottom left": (1, -1),
    "bottom right": (1, 1),
}

ALONE = (Cell(0, 0),)

# Places in the list that `surroundings` makes.
EDGES, CENTRE, NEIGHBOURS, EVERYTHING = (0, 1, 2, 3), 12, (13, 14, 15, 16), tuple(range(21))
SPOKES = {name: (4 + 2 * n, 5 + 2 * n) for n, name in enumerate(CORNERS)}
"""The two edges that lead away from each corner."""


def surroundings(cell: Cell) -> list[Spot]:
    """A cell's edges, those that lead away from its corners, and the nine squares there."""
    spokes = [
        Edge.between(cell.step(down, right), beside)
        for down, right in CORNERS.values()
        for beside in (cell.step(down, 0), cell.step(0, right))
    ]
    diagonal = [cell.step(*way) for way in CORNERS.values()]
    return [*cell.edges(), *spokes, cell, *cell.sides(), *diagonal]


class View(NamedTuple):
    """One number, and as much of its surroundings as is looked at."""

    if_inside: tuple[int, ...]
    if_outside: tuple[int, ...]
    places: tuple[int, ...]
    tokens: tuple[str | None, ...]


Place = tuple[int, int]
"""Which view, and where in its surroundings."""


class Forced(NamedTuple):
    possible: bool
    sets: Sequence[tuple[Place, str]] = ()
    reads: Sequence[Place] = ()


@lru_cache(maxsize=1 << 15)
def forced(cells: tuple[Cell, ...], views: tuple[View, ...]) -> Forced:
    """What every way to satisfy the numbers agrees on. `cells` tells how they lie."""
    table = _table(cells)
    allowed = table.unforked
    known, free = [], []
    for n, view in enumerate(views):
        allowed &= table.satisfying(n, view.if_inside, view.if_outside)
        for place, token in zip(view.places, view.tokens, strict=True):
            if token:
                known.append(((n, place), table.rows[n][place][token]))
            else:
                free.append((n, place))
    # Sides come first, so that an argument is told in edges where it can be.
    known.sort(key=lambda fact: -fact[0][1])
    rows = reduce(and_, (rows for _, rows in known), allowed)
    if not rows:
        return Forced(False, reads=_needed(known, allowed))
    sets, wrong = [], 0
    for n, place in free:
        for token, holding in table.rows[n][place].items():
            if rows & holding == rows:
                sets.append(((n, place), token))
                wrong |= allowed & ~holding
    return Forced(True, sets, _needed(known, wrong)) if sets else Forced(True)


@lru_cache(maxsize=1 << 12)
def ways_round(view: View) -> list[tuple[int, ...]]:
    """Each way to satisfy one number, as the places that hold a line or lie inside."""
    table = _table(ALONE)
    rows = table.unforked & table.satisfying(0, view.if_inside, view.if_outside)
    for place, token in zip(view.places, view.tokens, strict=True):
        if token:
            rows &= table.rows[0][place][token]
    return [_marked(row) for row in range(rows.bit_length()) if rows >> row & 1]


@cache
def _marked(row: int) -> tuple[int, ...]:
    marked = (holding.get(LINE) or holding[INSIDE] for holding in _table(ALONE).rows[0])
    return tuple(place for place, rows in enumerate(marked) if rows >> row & 1)


def _needed(known: Sequence[tuple[Place, int]], wrong: int) -> list[Place]:
    """A few of the facts that are enough to rule out the wrong rows."""
    later = list(accumulate((rows for _, rows in reversed(known)), and_, initial=wrong))
    needed = []
    for (place, rows), rest in zip(known, reversed(later[:-1]), strict=True):
        if wrong & rest:
            needed.append(place)
            wrong &= rows
    return needed


class _Table:
    def __init__(self, cells: tuple[Cell, ...]) -> None:
        around = [surroundings(cell) for cell in cells]
        squares = sorted({spot for spots in around for spot in spots if isinstance(spot, Cell)})
        every = (1 << (1 << len(squares))) - 1
        inside = dict(zip(squares, _columns(len(squares)), strict=True))
        holding: dict[Spot, dict[str, int]] = {}
        for spot in {spot for spots in around for spot in spots}:
            if isinstance(spot, Cell):
                holding[spot] = {INSIDE: inside[spot], OUTSIDE: every ^ inside[spot]}
            else:
                line = inside[spot.a] ^ inside[spot.b]
                holding[spot] = {LINE: line, CROSS: every ^ line}
        self.rows = [[holding[spot] for spot in spots] for spots in around]
        self.unforked = every
        for cell, (down, right) in product(cells, CORNERS.values()):
            a, b, c, d = (inside[cell.step(r, k)] for r in (0, down) for k in (0, right))
            self.unforked &= ~((a ^ b) & (a ^ c) & (b ^ d))
        self._counts = [self._count_lines(rows, every) for rows in self.rows]

    @staticmethod
    def _count_lines(rows: Sequence[dict[str, int]], every: int) -> dict[int, int]:
        counts = {0: every}
        for edge in (rows[place] for place in EDGES):
            counts = {
                n: counts.get(n, 0) & edge[CROSS] | counts.get(n - 1, 0) & edge[LINE]
                for n in range(len(counts) + 1)
            }
        return counts

    def satisfying(self, n: int, if_inside: Sequence[int], if_outside: Sequence[int]) -> int:
        side, counts = self.rows[n][CENTRE], self._counts[n]
        inside, outside = (
            reduce(or_, (counts.get(lines, 0) for lines in wanted))
            for wanted in (if_inside, if_outside)
        )
        return inside & side[INSIDE] | outside & side[OUTSIDE]


_table = cache(_Table)


@cache
def _columns(count: int) -> list[int]:
    """For each of so many squares, the rows that have it inside."""
    if not count:
        return []
    half = 1 << (count - 1)
    return [*(rows | rows << half for rows in _columns(count - 1)), ((1 << half) - 1) << half]
