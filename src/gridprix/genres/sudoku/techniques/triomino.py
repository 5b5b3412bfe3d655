"""Triomino: how many cells of a house are black, and where their shapes fit."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from gridprix.genres.sudoku.techniques.board import Family, Group, Why
from gridprix.genres.sudoku.tokens import BLACK
from gridprix.genres.sudoku.variants.triomino import TRIOMINO, triominoes
from gridprix.grid import Cell, rim
from gridprix.logic import Level, Position, Step, per_position, technique
from gridprix.words import counted, listed

_BLACK = frozenset([BLACK])


class Piece(NamedTuple):
    """A place for a triomino."""

    cells: frozenset[Cell]
    rim: frozenset[Cell]


Objection = Callable[[Position, Piece], Group | None]
"""Finds a house that has no room for a piece."""


class BlackCells(Family):
    @cached_property
    def quota(self) -> dict[Group, int]:
        sudoku = self.board.sudoku
        return {house: sudoku.room(house.cells) - len(sudoku.range) for house in self.board.houses}

    @cached_property
    def pieces_at(self) -> dict[Cell, list[Piece]]:
        shape = self.board.sudoku.shape
        pieces = [Piece(frozenset(t), frozenset(rim(t, shape.sides))) for t in triominoes(shape)]
        return {cell: [piece for piece in pieces if cell in piece.cells] for cell in shape.cells}

    @cached_property
    def reach(self) -> dict[Cell, list[Cell]]:
        """The cells that bear on the pieces over each cell. It bears on theirs in turn."""
        return {
            cell: sorted({c for piece in pieces for c in piece.cells | piece.rim})
            for cell, pieces in self.pieces_at.items()
        }

    @per_position
    def black(self, at: Position) -> set[Cell]:
        return set(at.holding(BLACK, self.pieces_at))

    @per_position
    def maybe(self, at: Position) -> set[Cell]:
        """The cells that are black, or may be."""
        return {cell for cell in self.pieces_at if BLACK in at.options[cell]}

    def fitting(self, at: Position, cell: Cell) -> list[Piece]:
        black, maybe = self.black(at), self.maybe(at)
        return [p for p in self.pieces_at[cell] if p.cells <= maybe and p.rim.isdisjoint(black)]

    def bearing(self, at: Position, cell: Cell) -> list[Cell]:
        """The cells that keep pieces off a cell, the nearest one for each."""
        black, maybe, found = self.black(at), self.maybe(at), {cell: None}
        for piece in self.pieces_at[cell]:
            blocking = (piece.cells - maybe) | (piece.rim & black)
            if blocking and blocking.isdisjoint(found):
                found[min(blocking, key=lambda c: (c.distance(cell), c))] = None
        return list(found)

    def faults(self, at: Position) -> Iterator[Step]:
        black, maybe = self.black(at), self.maybe(at)
        for house in at.near(self.board.houses_at):
            if len(inside := house.members & black) > self.quota[house]:
                yield Step(f"{house.name} (too many black cells)", [house.rule], sorted(inside))
            elif len(house.members & maybe) < self.quota[house]:
                text, reads = f"{house.name} (too few black cells)", sorted(house.members - maybe)
                yield Step(text, [house.rule], reads, about=_BLACK)
        for cell in at.near(self.reach):
            if cell in black and not self.fitting(at, cell):
                text = f"the triomino at {cell}"
                yield Step(text, [TRIOMINO], self.bearing(at, cell), about=_BLACK)

    @technique("Crossing out", Level.FREE)
    def enough(self, at: Position) -> Iterator[Step]:
        for house in at.near(self.board.houses_at):
            if len(black := at.holding(BLACK, house.cells)) == self.quota[house]:
                rest = [c for c in at.open(house.cells) if BLACK in at.options[c]]
                if rest:
                    yield Step("", [house.rule], black, drops=dict.fromkeys(rest, _BLACK))

    def shade(
        self, at: Position, why: Why, black: Iterable[Cell], white: Iterable[Cell] = ()
    ) -> Iterator[Step]:
        allowed = dict.fromkeys(sorted(at.open(black)), _BLACK)
        allowed |= {
            c: self.board.tokens[c] - _BLACK for c in sorted(self.maybe(at).intersection(white))
        }
        return self.board.keep(at, why, allowed)

    @technique("Black cells by count", Level.TRIVIAL)
    def count(self, at: Position) -> Iterator[Step]:
        maybe = self.maybe(at)
        for house in at.near(self.board.houses_at):
            if len(cells := house.members & maybe) == self.quota[house] and at.open(cells):
                text = f"{house.name} has just {counted(len(cells), 'cell')} that can be black"
                why = Why(text, [house.rule], sorted(house.members - cells), _BLACK)
                yield from self.shade(at, why, cells)

    @technique("Triomino shape", Level.EASY)
    def shape(self, at: Position) -> Iterator[Step]:
        for cell in at.near(self.reach):
            yield from self.fit(at, cell, None)

    @technique("Triomino against the count", Level.MEDIUM)
    def counted_shape(self, at: Position) -> Iterator[Step]:
        for cell in self.pieces_at:
            yield from self.fit(at, cell, self.miscounts)

    @technique("Triomino against the digits", Level.HARD)
    def crowding_shape(self, at: Position) -> Iterator[Step]:
        for cell in self.pieces_at:
            yield from self.fit(at, cell, self.crowds)

    def houses(self, cells: Iterable[Cell]) -> Iterable[Group]:
        return dict.fromkeys(h for cell in sorted(cells) for h in self.board.houses_at[cell])

    def miscounts(self, at: Position, piece: Piece) -> Group | None:
        if piece not in at.memo:
            black, maybe = self.black(at) | piece.cells, self.maybe(at) - piece.rim
            wrong = (
                house
                for house in self.houses(piece.cells | piece.rim)
                if not len(house.members & black) <= self.quota[house] <= len(house.members & maybe)
            )
            at.memo[piece] = next(wrong, None)
        found: Group | None = at.memo[piece]
        return found

    def crowds(self, at: Position, piece: Piece) -> Group | None:
        needs = (n for house in self.houses(piece.cells) for n in self.board.needs_of(at, house))
        starved = (need.group for need in needs if piece.cells.issuperset(need.cells))
        return self.miscounts(at, piece) or next(starved, None)

    def fit(self, at: Position, cell: Cell, objection: Objection | None) -> Iterator[Step]:
        """What all the pieces over a black cell agree on; with none, a cell is not black."""
        if cell not in self.maybe(at):
            return
        pieces, houses = [], dict[Group, None]()
        for piece in self.fitting(at, cell):
            if objection and (house := objection(at, piece)):
                houses[house] = None
            elif cell not in at.marks:
                return
            else:
                pieces.append(piece)
        black, white = frozenset[Cell](), frozenset([cell])
        if pieces:
            black = frozenset.intersection(*(piece.cells for piece in pieces))
            white = frozenset.intersection(*(piece.rim for piece in pieces)) & self.maybe(at)
            ways = "only one way" if len(pieces) == 1 else f"{len(pieces)} ways"
            text = f"the triomino at {cell} can lie in {ways}"
            if black <= self.black(at) and len(pieces) == 1:
                text = f"the triomino at {cell} is complete"
        else:
            text = f"no triomino fits over {cell}"
        if not at.open(black | white):
            return
        if houses:
            text += f" without breaking {listed((house.name for house in houses), 'or')}"
        reads = [*self.bearing(at, cell), *(c for house in houses for c in house.cells)]
        about = 0 if objection == self.crowds else _BLACK
        why = Why(text, [TRIOMINO, *(house.rule for house in houses)], reads, about)
        yield from self.shade(at, why, black, white)
