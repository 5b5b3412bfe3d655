"""Bust: the cells before the last stay within the limit, and the last passes it."""

from collections.abc import Iterator
from functools import cached_property

from gridprix.genres.sudoku.techniques.clues import Fillings
from gridprix.genres.sudoku.techniques.combinations import Combinations
from gridprix.genres.sudoku.techniques.sums import UNLIMITED, Limits, Sum, added
from gridprix.genres.sudoku.variants.bust import Bust
from gridprix.logic import Level, Position, Step, technique
from gridprix.words import listed


class BustSum(Sum):
    def reason(self, at: Position, fillings: Fillings) -> str:
        (_, _, limit), _ = self.limits
        *first, last = self.cells
        within = f"{added(at, first)} to stay within {limit} and " if first else ""
        passes = "to take it past" if first else f"to pass {limit}"
        return f"{self.name} needs {within}{added(at, [last])} {passes}"


class WholeLine(Sum):
    def reason(self, at: Position, fillings: Fillings) -> str:
        spans = []
        for count in sorted({count for count, _, _ in self.limits} - {0, len(self.cells)}):
            least = max(least for n, least, _ in self.limits if n == count)
            most = min(most for n, _, most in self.limits if n == count)
            bound = f"at least {least}" if most == UNLIMITED else f"{least} to {most}"
            bound = f"at most {most}" if least <= 0 else str(most) if least == most else bound
            spans.append(f"{bound} at {self.cells[count - 1]}")
        return f"for {self.name}, the line's running sum from {self.cells[0]} is {listed(spans)}"


class BustSums(Combinations):
    @cached_property
    def bust(self) -> Bust:
        return self.board.variant(Bust)

    def limits(self, count: int) -> Limits:
        return (count - 1, 0, self.bust.limit), (count, self.bust.limit + 1, UNLIMITED)

    def read_clues(self) -> Iterator[BustSum]:
        for clue in self.bust.clues:
            weights, limits = dict.fromkeys(clue.cells, 1), self.limits(len(clue.cells))
            yield BustSum(self.board, str(clue), [clue.rule], weights, limits)

    @cached_property
    def lines(self) -> list[WholeLine]:
        """Each line with its clues. That at the far end limits what the near cells leave over."""
        found, spare = [], sum(self.board.sudoku.range) - self.bust.limit
        for line in self.board.houses:
            clues = [clue for clue in self.bust.clues if clue.line == line.name]
            limits: Limits = ()
            for clue in clues:
                before = len(line.cells) - len(clue.cells)
                far = (before, 0, spare - 1), (before + 1, spare, UNLIMITED)
                limits += self.limits(len(clue.cells)) if clue.side in ("left", "top") else far
            if clues:
                rules = [*(clue.rule for clue in clues), line.rule]
                weights = dict.fromkeys(line.cells, 1)
                found.append(WholeLine(self.board, listed(clues), rules, weights, limits))
        return found

    @technique("Bust bounds", Level.EASY)
    def bounds(self, at: Position) -> Iterator[Step]:
        return self.at_a_glance(at)

    @technique("Bust candidates", Level.MEDIUM)
    def candidates(self, at: Position) -> Iterator[Step]:
        return self.by_candidates(at, at.near(self.clues_at))

    @technique("Digit needed for a bust", Level.HARD)
    def needed(self, at: Position) -> Iterator[Step]:
        return self.must_hold(at, self.clues)

    @technique("Bust along a whole line", Level.HARD)
    def whole_line(self, at: Position) -> Iterator[Step]:
        return self.by_candidates(at, self.lines)
