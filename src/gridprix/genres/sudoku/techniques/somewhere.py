"""Somewhere: a cage needs its digit, much as a house does."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from gridprix.genres.sudoku.techniques.board import Family, Group, Need, Why, by_cell
from gridprix.genres.sudoku.techniques.masks import having
from gridprix.genres.sudoku.techniques.phrases import named, together
from gridprix.genres.sudoku.variants.somewhere import somewhere_rule
from gridprix.grid import Cell
from gridprix.logic import Level, Position, Step, per_position, technique
from gridprix.words import listed


class SomewhereCages(Family):
    @cached_property
    def cages(self) -> dict[Group, int]:
        """Each cage, and its digit."""
        digits = {somewhere_rule(cage): cage.digit for cage in self.board.sudoku.somewhere}
        return {Group(r, f"the cage at {r.at[0]}", r.at): digit for r, digit in digits.items()}

    @cached_property
    def cages_at(self) -> dict[Cell, list[Group]]:
        return by_cell(self.cages)

    def need(self, at: Position, cage: Group) -> Need:
        return Need(cage, self.cages[cage], self.board.places(at, self.cages[cage], cage.cells))

    @per_position
    def needs(self, at: Position) -> list[Need]:
        """The cages in which the digit has yet to be placed."""
        needs = (self.need(at, cage) for cage in self.cages)
        return [need for need in needs if len(need.cells) > 1 and at.open(need.cells)]

    def faults(self, at: Position) -> Iterator[Step]:
        for cage in at.near(self.cages_at):
            if not self.need(at, cage).cells:
                yield self.board.no_place(self.cages[cage], cage)

    @technique("Only place in a cage", Level.EASY)
    def only_place(self, at: Position) -> Iterator[Step]:
        for cage in at.near(self.cages_at):
            if len((need := self.need(at, cage)).cells) == 1 and at.open(need.cells):
                text = f"{cage.name} has one place left for its {need.digit}"
                why = Why(text, [cage.rule], need.reads, 1 << need.digit)
                yield from self.board.place(at, why, need.digit, need.cells[0])

    @technique("Cage within a house", Level.EASY)
    def within(self, at: Position) -> Iterator[Step]:
        for cage in at.near(self.cages_at):
            for house in self.board.around(cage.cells):
                rest = (cell for cell in house.cells if cell not in cage.members)
                if targets := self.board.places(at, digit := self.cages[cage], rest):
                    text = f"{cage.name} holds the {digit} of {house.name}"
                    why = Why(text, [cage.rule, house.rule], ())
                    yield from self.board.strike(at, why, 1 << digit, targets)

    @technique("Pointing cage", Level.MEDIUM)
    def pointing(self, at: Position) -> Iterator[Step]:
        for need in self.needs(at):
            why = Why(str(need), [need.group.rule], need.reads, 1 << need.digit)
            yield from self.board.point(at, why, need.digit, need.cells)

    @technique("Crowded cages", Level.HARD)
    def crowded(self, at: Position) -> Iterator[Step]:
        """A hidden pair whose digits are needed by a cage and by another cage or a house."""
        board = self.board
        pairs = [n for n in (*self.needs(at), *board.needs(at)) if len(n.cells) == 2]
        for a in self.needs(at):
            for b in pairs:
                if a.cells == b.cells and a.digit != b.digit and board.sudoku.room(a.cells) == 2:
                    digits = 1 << a.digit | 1 << b.digit
                    text = f"{a.group.name} and {b.group.name} need {named(digits)} in "
                    rules, reads = [a.group.rule, b.group.rule], [*a.reads, *b.reads]
                    why = Why(text + listed(a.cells), rules, reads, digits)
                    allowed = {cell: having(board.tokens[cell], digits) for cell in a.cells}
                    yield from board.keep(at, why, allowed)

    @technique("Cage X-Wing", Level.HARD)
    def x_wing(self, at: Position) -> Iterator[Step]:
        board = self.board
        for a, b in combinations([*self.needs(at), *board.needs(at)], 2):
            if a.digit != b.digit or a.group not in self.cages or set(a.cells) & set(b.cells):
                continue
            places, bit = [*a.cells, *b.cells], 1 << a.digit
            for first in board.houses_at[places[0]]:
                rest = [cell for cell in places if cell not in first.members]
                for second in board.around(rest) if rest else ():
                    text = f"{a.group.name} and {b.group.name} use up the {a.digit}s of "
                    text += together([first.name, second.name])
                    rules = [group.rule for group in (a.group, b.group, first, second)]
                    others = sorted((first.members | second.members).difference(places))
                    why = Why(text, rules, [*a.reads, *b.reads], bit)
                    yield from board.strike(at, why, bit, others)
