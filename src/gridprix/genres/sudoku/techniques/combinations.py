"""What follows from the ways to fill a clue, whatever its kind. Each variant names these steps."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

from gridprix.genres.sudoku.techniques.board import Family, Group, Why, by_cell
from gridprix.genres.sudoku.techniques.clues import Clue, Fillings, Options, Pairs, Ways
from gridprix.genres.sudoku.techniques.masks import digits_in, mask_of
from gridprix.genres.sudoku.techniques.phrases import named
from gridprix.grid import Cell
from gridprix.grid.bits import common, union
from gridprix.logic import Position, Step
from gridprix.words import listed

_GLANCE = 2
"""A clue with so few open cells is checked against their candidates at a glance."""
_FEW_WAYS = 4


class LoneCell(Clue):
    """A cell, as the smallest thing that a clue can clash with."""

    def ways(self, options: Options, apart: Pairs) -> Ways:
        return {mask_of(token): 1 << i for i, token in enumerate(sorted(options[0]))}


def spelled(ways: Iterable[int], joint: str = "-") -> str:
    """'1-8, 2-7 or 3-6'."""
    sets = sorted(map(digits_in, ways))
    return listed((joint.join(map(str, digits)) or "black" for digits in sets), "or")


class Combinations(Family, ABC):
    @abstractmethod
    def read_clues(self) -> Iterable[Clue]: ...

    @cached_property
    def clues(self) -> list[Clue]:
        """Identical clues count once."""
        return list({tuple(clue.rules): clue for clue in self.read_clues()}.values())

    @cached_property
    def clues_at(self) -> dict[Cell, list[Clue]]:
        return by_cell(self.clues)

    @cached_property
    def lone_cells(self) -> dict[Cell, Clue]:
        return {cell: LoneCell(self.board, str(cell), (), [cell]) for cell in self.board.tokens}

    def faults(self, at: Position) -> Iterator[Step]:
        for clue in at.near(self.clues_at):
            fillings, reads = self.glance(at, clue)
            if fillings and not fillings.ways:
                yield Step(clue.name, fillings.rules, reads)

    def glance(self, at: Position, clue: Clue) -> tuple[Fillings | None, Sequence[Cell]]:
        """The fillings that are plain to see, and the cells that they depend on."""
        if 1 < len(at.open(clue.cells)) <= _GLANCE:
            return clue.by_candidates(at), clue.reads
        return clue.by_itself(at), [cell for cell in clue.reads if cell in at.marks]

    def at_a_glance(self, at: Position) -> Iterator[Step]:
        for clue in at.near(self.clues_at):
            if at.open(clue.cells):
                yield from self.narrow(at, *self.glance(at, clue))

    def by_candidates(self, at: Position, clues: Iterable[Clue]) -> Iterator[Step]:
        for clue in clues:
            if at.open(clue.cells):
                yield from self.narrow(at, clue.by_candidates(at), clue.reads)

    def narrow(
        self, at: Position, fillings: Fillings | None, reads: Sequence[Cell]
    ) -> Iterator[Step]:
        """Cells keep only what some filling gives them."""
        if not fillings or not fillings.ways:
            return
        clue, allowed = fillings.clue, fillings.allowed(fillings.ways)
        vacant = at.open(clue.cells)
        if all(len(allowed[cell]) > 1 and at.options[cell] <= allowed[cell] for cell in vacant):
            return
        text, rules = clue.reason(at, fillings), fillings.rules
        if at.open(reads):
            text = f"given the candidates, {text}"
        if len(rules) > len(clue.rules):
            loose = clue.ways(fillings.options, ())
            if loose and union(loose.values()) == union(fillings.ways.values()):
                rules = list(clue.rules)
            else:
                names = [self.board.names[rule] for rule in rules[len(clue.rules) :]]
                text += f", with no repeat in {listed(names, 'or')}"
        yield from self.board.keep(at, Why(text, rules, reads), allowed)

    def unfinished(self, at: Position, clues: Iterable[Clue]) -> list[Fillings]:
        found = (clue.by_candidates(at) for clue in clues if len(at.open(clue.cells)) > 1)
        return [fillings for fillings in found if fillings and fillings.ways]

    def written(self, at: Position, cells: Iterable[Cell]) -> int:
        return union(self.board.written(at, cell) for cell in cells)

    def must_hold(self, at: Position, clues: Iterable[Clue]) -> Iterator[Step]:
        """A digit that every filling uses is ruled out wherever all its places are seen."""
        for fillings in self.unfinished(at, clues):
            clue = fillings.clue
            struck: dict[tuple[Cell, ...], int] = {}
            for digit in digits_in(common(fillings.ways) & ~self.written(at, clue.cells)):
                places = self.board.places(at, digit, clue.cells)
                if len(places) == 1 or self.board.seeing(at, digit, places):
                    struck[places] = struck.get(places, 0) | 1 << digit
            for places, digits in struck.items():
                text = f"every way to satisfy {clue.name} puts {named(digits)} in "
                why = Why(text + listed(places, "or"), fillings.rules, clue.reads)
                if len(places) == 1:
                    yield from self.board.place(at, why, digits_in(digits)[0], places[0])
                    continue
                targets = sorted(
                    {c for d in digits_in(digits) for c in self.board.seeing(at, d, places)}
                )
                rules = self.board.links([(a, b) for a in places for b in targets], why.rules)
                yield from self.board.strike(at, why._replace(rules=rules), digits, targets)

    def locked_in(self, at: Position, clues: Iterable[Clue]) -> Iterator[Step]:
        """A clue must use a digit that a house has nowhere else."""
        for fillings in self.unfinished(at, clues):
            clue, cells = fillings.clue, set(fillings.clue.cells)
            optional = ~common(fillings.ways)
            for house in dict.fromkeys(h for c in clue.cells for h in self.board.houses_at[c]):
                needs = self.board.needs_of(at, house)
                digits = optional & union(1 << n.digit for n in needs if cells.issuperset(n.cells))
                if digits and (ways := [way for way in fillings.ways if way & digits == digits]):
                    text = f"{house.name} has room for {named(digits)} only in {clue.name}"
                    why = Why(text, [*fillings.rules, house.rule], [*clue.reads, *house.cells])
                    yield from self.board.keep(at, why, fillings.allowed(ways))

    def clashes(self, at: Position, clues: Iterable[Clue]) -> Iterator[Step]:
        """Two clues in a house, or a clue and a cell, must use different digits."""
        within: dict[Group, list[Fillings]] = {}
        for fillings in self.unfinished(at, clues):
            for house in self.board.around(at.open(fillings.clue.cells)):
                within.setdefault(house, []).append(fillings)
        for house, inside in within.items():
            tight = [c for c in at.open(house.cells) if len(at.options[c]) <= 3]
            cells = [lone for c in tight if (lone := self.lone_cells[c].by_candidates(at))]
            for a, b in combinations(inside + cells, 2):
                if a.clue.rules and set(a.clue.cells).isdisjoint(b.clue.cells):
                    yield from self.clash(at, house, a, b)

    def clash(self, at: Position, house: Group, a: Fillings, b: Fillings) -> Iterator[Step]:
        if min(len(a.ways), len(b.ways)) > _FEW_WAYS:
            return
        # What is already written may lie outside the house.
        free_a, free_b = (~self.written(at, part.clue.cells) for part in (a, b))
        fits = [(x, y) for x in a.ways for y in b.ways if not x & free_a & y & free_b]
        if not fits:
            return

        def why(text: str) -> Why:
            rules = list(dict.fromkeys([*a.rules, *b.rules, house.rule]))
            return Why(f"{text} in {house.name}", rules, [*a.clue.reads, *b.clue.reads])

        for side, (one, other, free) in enumerate(((a, b, free_a), (b, a, free_b))):
            if len(kept := {fit[side] for fit in fits}) < len(one.ways):
                lost = spelled({way & free for way in one.ways if way not in kept})
                text = f"{lost} in {one.clue.name} would leave no way to fill {other.clue.name}"
                yield from self.board.keep(at, why(text), one.allowed(kept))
        taken = common(x & free_a | y & free_b for x, y in fits)
        taken &= ~common(a.ways) & ~common(b.ways)  # What one needs alone is a simpler step.
        rest = [c for c in at.open(house.cells) if c not in a.clue.cells and c not in b.clue.cells]
        if taken := taken & union(self.board.candidates(at)[cell] for cell in rest):
            text = f"between them, {b.clue.name} and {a.clue.name} use up {named(taken)}"
            yield from self.board.strike(at, why(text), taken, rest)
