"""Arrow: a circle against the cells along its arrow."""

from collections.abc import Iterator

from gridprix.genres.sudoku.techniques.clues import Fillings, Options
from gridprix.genres.sudoku.techniques.combinations import Combinations
from gridprix.genres.sudoku.techniques.sums import Sum, added
from gridprix.genres.sudoku.tokens import BLACK
from gridprix.genres.sudoku.variants.arrow import arrow_rule
from gridprix.logic import Level, Position, Step, technique


class ArrowSum(Sum):
    """The circle comes first."""

    def fillings(self, options: Options) -> Fillings | None:
        return super().fillings((options[0] - {BLACK}, *options[1:]))

    def reason(self, at: Position, fillings: Fillings) -> str:
        return f"{self.name} needs {added(at, self.cells[:1])} = {added(at, self.cells[1:])}"


class ArrowSums(Combinations):
    def read_clues(self) -> Iterator[ArrowSum]:
        for rule in map(arrow_rule, self.board.sudoku.arrows):
            weights = {cell: 1 if place else -1 for place, cell in enumerate(rule.at)}
            limits = ((len(weights), 0, 0),)
            yield ArrowSum(self.board, self.board.names[rule], [rule], weights, limits)

    @technique("Arrow sum", Level.EASY)
    def arrow_sum(self, at: Position) -> Iterator[Step]:
        return self.at_a_glance(at)

    @technique("Arrow candidates", Level.MEDIUM)
    def candidates(self, at: Position) -> Iterator[Step]:
        return self.by_candidates(at, at.near(self.clues_at))

    @technique("Digit needed on an arrow", Level.HARD)
    def needed(self, at: Position) -> Iterator[Step]:
        return self.must_hold(at, self.clues)

    @technique("Digit locked on an arrow", Level.HARD)
    def locked(self, at: Position) -> Iterator[Step]:
        return self.locked_in(at, self.clues)

    @technique("Arrow clash", Level.HARD)
    def clashing(self, at: Position) -> Iterator[Step]:
        return self.clashes(at, self.clues)
