"""How people solve Minesweeper."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from gridprix.genres.minesweeper.rules import EMPTY, MINE, TOTAL, Minesweeper
from gridprix.grid import Cell, Rule, Spot, clue
from gridprix.logic import Level, Logic, Position, Step, per_position, technique
from gridprix.words import are, capital, counted, listed


class Need(NamedTuple):
    """What a number still lacks: so many mines, among these open cells."""

    mines: int
    cells: frozenset[Cell]


class MinesweeperLogic(Logic[Minesweeper]):
    @cached_property
    def watchers(self) -> dict[Cell, list[Cell]]:
        """The numbers that see each cell."""
        numbers = self.grid.numbers
        return {cell: [n for n in near if n in numbers] for cell, near in self.shape.around.items()}

    def word(self, token: str) -> str:
        return "a mine" if token == MINE else "empty"

    def describe(self, rule: Rule) -> str:
        return f"the total of {self.puzzle.mines}" if rule == TOTAL else super().describe(rule)

    def need(self, at: Position, number: Cell) -> Need:
        near = self.shape.around[number]
        return Need(
            self.grid.numbers[number] - len(at.holding(MINE, near)), frozenset(at.open(near))
        )

    @per_position
    def needs(self, at: Position) -> dict[Cell, Need]:
        """The numbers that are not finished."""
        return {n: need for n in self.grid.numbers if (need := self.need(at, n)).cells}

    def overlapping(self, at: Position, number: Cell) -> list[Cell]:
        return sorted(
            {n for c in self.needs(at)[number].cells for n in self.watchers[c]} - {number}
        )

    def names(self, *numbers: Cell) -> str:
        return listed(self.describe(clue(number)) for number in numbers)

    def step(
        self,
        reason: str,
        numbers: Sequence[Cell],
        mines: frozenset[Cell] = frozenset(),
        empty: frozenset[Cell] = frozenset(),
        total: bool = False,
    ) -> Step:
        sets: dict[Spot, str] = {c: MINE if c in mines else EMPTY for c in sorted(mines | empty)}
        parts = [are(sorted(mines), "a mine", "mines"), are(sorted(empty), "empty")]
        text = f"{capital(reason)}, so {', while '.join(filter(None, parts))}."
        reads = self.grid if total else [c for n in numbers for c in self.shape.around[n]]
        rules = list(map(clue, numbers))
        return Step(text, [*rules, TOTAL] if total else rules, reads, sets)

    def faults(self, at: Position) -> Iterator[Step]:
        for number in at.near(self.watchers):
            mines, cells = self.need(at, number)
            if not 0 <= mines <= len(cells):
                yield Step(self.names(number), [clue(number)], self.shape.around[number])
        if (left := self.mines_left(at)) is not None and not 0 <= left <= len(at.open(self.grid)):
            yield Step(self.describe(TOTAL), [TOTAL], self.grid)

    def mines_left(self, at: Position) -> int | None:
        total = self.puzzle.mines
        return None if total is None else total - list(at.marks.values()).count(MINE)

    @technique("Finished clue", Level.TRIVIAL)
    def finished(self, at: Position) -> Iterator[Step]:
        for number in at.near(self.watchers):
            mines, cells = self.need(at, number)
            if cells and not mines:
                has = "has all its mines" if self.grid.numbers[number] else "touches no mine"
                yield self.step(f"{self.names(number)} {has}", [number], empty=cells)

    @technique("Full clue", Level.TRIVIAL)
    def full(self, at: Position) -> Iterator[Step]:
        for number in at.near(self.watchers):
            mines, cells = self.need(at, number)
            if cells and mines == len(cells):
                reason = f"{self.names(number)} has just enough cells left"
                yield self.step(reason, [number], mines=cells)

    @technique("Total", Level.EASY)
    def total(self, at: Position) -> Iterator[Step]:
        left, cells = self.mines_left(at), frozenset(at.open(self.grid))
        if cells and left == 0:
            yield self.step("the total is reached", [], empty=cells, total=True)
        elif cells and left == len(cells):
            yield self.step("the total needs every open cell", [], mines=cells, total=True)

    @technique("Clue within a clue", Level.EASY)
    def within(self, at: Position) -> Iterator[Step]:
        needs = self.needs(at)
        for inner in (number for number in at.near(self.watchers) if number in needs):
            for other in self.overlapping(at, inner):
                for a, b in ((inner, other), (other, inner)):
                    if needs[a].cells < needs[b].cells:
                        yield from self.remainder(at, b, a)

    def remainder(self, at: Position, outer: Cell, inner: Cell) -> Iterator[Step]:
        needs = self.needs(at)
        rest, taken = needs[outer].cells - needs[inner].cells, needs[inner].mines
        if needs[outer].mines - taken in (0, len(rest)):
            reason = (
                f"{self.names(outer)} needs {counted(needs[outer].mines, 'more mine')} and gets "
                f"exactly {taken} from the open cells of {self.names(inner)}"
            )
            mines = rest if needs[outer].mines > taken else frozenset()
            yield self.step(reason, [outer, inner], mines, rest - mines)

    @technique("Overlapping clues", Level.MEDIUM)
    def overlap(self, at: Position) -> Iterator[Step]:
        for number in self.needs(at):
            for other in self.overlapping(at, number):
                yield from self.squeeze(at, number, [other])

    def squeeze(self, at: Position, number: Cell, others: Sequence[Cell]) -> Iterator[Step]:
        """A number that needs all that its neighbours allow, or gets all that it may from them."""
        needs = self.needs(at)
        mines, cells = needs[number]
        shared = [needs[n].cells & cells for n in others]
        own = cells.difference(*shared)
        beyond = [needs[n].cells - cells for n in others]
        reason = f"{self.names(number)} needs {counted(mines, 'more mine')}"
        if (most := sum(needs[n].mines for n in others)) + len(own) == mines:
            reason += f" and can share at most {most} with {self.names(*others)}"
            yield self.step(reason, [number, *others], own, frozenset().union(*beyond))
        elif len(others) > 1 and sum(map(len, shared)) + len(own) == len(cells):
            least = sum(needs[n].mines for n in others) - sum(map(len, beyond))
            if least == mines:
                reason += f" and must share at least {least} with {self.names(*others)}"
                yield self.step(reason, [number, *others], frozenset().union(*beyond), own)

    @technique("Three clues", Level.HARD)
    def three(self, at: Position) -> Iterator[Step]:
        for number in self.needs(at):
            for pair in combinations(self.overlapping(at, number), 2):
                yield from self.squeeze(at, number, pair)

    @technique("Counting to the total", Level.HARD)
    def count_up(self, at: Position) -> Iterator[Step]:
        if (left := self.mines_left(at)) is None:
            return
        needs = self.needs(at)
        for first in needs:
            # Numbers with no cell in common, gathered greedily from each start.
            group, covered = [], set[Cell]()
            for number in sorted(
                needs, key=lambda n: (n != first, -needs[n].mines, len(needs[n].cells))
            ):
                if covered.isdisjoint(needs[number].cells):
                    group.append(number)
                    covered |= needs[number].cells
            rest = frozenset(at.open(self.grid)) - covered
            taken = sum(needs[number].mines for number in group)
            if rest and left - taken in (0, len(rest)):
                reason = f"with {counted(left, 'mine')} left, exactly {taken} must go round "
                reason += self.names(*sorted(group))
                mines = rest if left > taken else frozenset()
                yield self.step(reason, sorted(group), mines, rest - mines, total=True)
