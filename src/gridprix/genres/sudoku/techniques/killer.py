"""Killer: the combinations of each cage, and the rule of 45."""

from collections.abc import Iterator
from functools import cached_property

from gridprix.genres.sudoku.techniques.clues import Clue, Fillings
from gridprix.genres.sudoku.techniques.combinations import Combinations, spelled
from gridprix.genres.sudoku.techniques.innies import Areas
from gridprix.genres.sudoku.techniques.masks import mask_of, value_of
from gridprix.genres.sudoku.techniques.sums import Sum
from gridprix.genres.sudoku.variants.killer import cage_rule
from gridprix.grid.bits import union
from gridprix.logic import Level, Position, Step, per_position, technique
from gridprix.words import counted

_SPELLED = 4


class CageSum(Sum):
    def reason(self, at: Position, fillings: Fillings) -> str:
        placed = [at.marks[cell] for cell in self.cells if cell in at.marks]
        left, vacant = self.limits[0][1] - sum(map(value_of, placed)), len(self.cells) - len(placed)
        if vacant == 1:
            return f"{self.name} needs {left} more" if placed else f"{self.name} is a single cell"
        if len(fillings.ways) > _SPELLED:
            return f"{self.name} must make {left} with {counted(vacant, 'open cell')}"
        ways = spelled((way & ~union(map(mask_of, placed)) for way in fillings.ways), "+")
        return f"{self.name} can only be {'finished' if placed else 'made'} with {ways}"


class Cages(Combinations):
    def read_clues(self) -> Iterator[CageSum]:
        for cage in self.board.sudoku.cages:
            if cage.sum is not None:
                rule, limits = cage_rule(cage), ((len(cage.cells), cage.sum, cage.sum),)
                weights = dict.fromkeys(rule.at, 1)
                yield CageSum(self.board, self.board.names[rule], [rule], weights, limits)

    @cached_property
    def areas(self) -> Areas:
        return Areas(self.board)

    @per_position
    def with_hidden_cages(self, at: Position) -> list[Clue]:
        """Innies or outies that see each other behave as a cage does."""
        sums = self.areas.sums(at, self.areas.all, 4)
        return [*self.clues, *(s for s in sums if -1 not in s.weights and s.homes)]

    @technique("Cage combinations", Level.EASY)
    def combinations(self, at: Position) -> Iterator[Step]:
        return self.at_a_glance(at)

    @technique("Rule of 45", Level.EASY)
    def one_house(self, at: Position) -> Iterator[Step]:
        for clue in self.areas.sums(at, at.near(self.areas.houses_at), 1):
            yield from self.narrow(at, *self.glance(at, clue))

    @technique("Cage candidates", Level.MEDIUM)
    def candidates(self, at: Position) -> Iterator[Step]:
        return self.by_candidates(at, at.near(self.clues_at))

    @technique("Only combination", Level.MEDIUM)
    def only(self, at: Position) -> Iterator[Step]:
        found = self.unfinished(at, at.near(self.clues_at))
        return self.must_hold(at, [fillings.clue for fillings in found if len(fillings.ways) == 1])

    @technique("Rule of 45 over several houses", Level.HARD)
    def several_houses(self, at: Position) -> Iterator[Step]:
        for clue in self.areas.sums(at, self.areas.all, 1):
            yield from self.narrow(at, *self.glance(at, clue))

    @technique("Digit needed in a cage", Level.HARD)
    def needed(self, at: Position) -> Iterator[Step]:
        return self.must_hold(at, self.clues)

    @technique("Innies and outies", Level.HARD)
    def innies(self, at: Position) -> Iterator[Step]:
        return self.by_candidates(at, self.areas.sums(at, self.areas.all, 2))

    @technique("Digit locked in a cage", Level.HARD)
    def locked(self, at: Position) -> Iterator[Step]:
        return self.locked_in(at, self.clues)

    @technique("Cage clash", Level.HARD)
    def clashing(self, at: Position) -> Iterator[Step]:
        return self.clashes(at, self.clues)

    @technique("Many innies and outies", Level.HARD)
    def many_innies(self, at: Position) -> Iterator[Step]:
        return self.by_candidates(at, self.areas.sums(at, self.areas.all, 4))

    @technique("Hidden cage", Level.HARD)
    def hidden(self, at: Position) -> Iterator[Step]:
        for find in (self.must_hold, self.locked_in, self.clashes):
            yield from find(at, self.with_hidden_cages(at))
