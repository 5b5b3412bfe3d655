"""What follows from the loop alone: at its dots, along its strands, and on its two sides."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridprix.genres.slitherlink.loop import (
    CROSS,
    INSIDE,
    JUNCTION,
    LINE,
    ONE_LOOP,
    OPPOSITE,
    OUTSIDE,
)
from gridprix.genres.slitherlink.techniques.board import Board
from gridprix.grid import Cell, Edge, Point, Spot
from gridprix.logic import Level, Position, Step, technique

SINGLE = (ONE_LOOP, JUNCTION)
"""Only together do these rule out a second loop."""


class Strand(NamedTuple):
    edges: list[Edge]
    start: Point
    end: Point


class LineLogic(Board):
    def faults(self, at: Position) -> Iterator[Step]:
        for dot, lines, free in self.dots(at):
            where = self.puzzle.corner
            if len(lines) > 2:
                yield Step(f"the loop with a fork {where(dot)}", [JUNCTION], lines)
            elif len(lines) == 1 and not free:
                edges = self.puzzle.dots[dot]
                yield Step(f"the loop with a dead end {where(dot)}", [JUNCTION], edges)
        for edges, start, end in self.strands(at, at.changed):
            if start == end and (rest := self.left_out(at, edges)):
                yield Step(self.describe(ONE_LOOP), [*SINGLE, *rest.rules], [*edges, *rest.reads])

    def dots(self, at: Position) -> Iterator[tuple[Point, list[Edge], list[Edge]]]:
        """The dots where something has changed, with their lines and their open edges."""
        for dot in at.near(self.ends):
            edges = self.puzzle.dots[dot]
            yield dot, at.holding(LINE, edges), at.open(edges)

    def strands(self, at: Position, spots: Iterable[Spot]) -> Iterator[Strand]:
        """The runs of line through these spots."""
        seen: set[Edge] = set()
        for first in at.holding(LINE, spots):
            if isinstance(first, Edge) and first not in seen:
                seen.add(first)
                edges, tips = [first], []
                for dot in self.ends[first]:
                    while onward := [
                        e for e in at.holding(LINE, self.puzzle.dots[dot]) if e not in seen
                    ]:
                        seen.add(onward[0])
                        edges.append(onward[0])
                        a, b = self.ends[onward[0]]
                        dot = b if a == dot else a
                    tips.append(dot)
                yield Strand(edges, *tips)

    def left_out(self, at: Position, loop: list[Edge]) -> Step | None:
        """Why a closed loop cannot be the whole answer."""
        drawn = set(loop)
        for spot, token in at.marks.items():
            if token == LINE and spot not in drawn:
                return Step("leave out other lines", reads=[spot])
        whole: dict[Spot, str] = {e: LINE if e in drawn else CROSS for e in self.shape.edges}
        for rule, _, _ in self.puzzle.check(whole):
            return Step(f"break {self.describe(rule)}", [rule])
        return None

    @technique("Sides", Level.FREE)
    def carry(self, at: Position) -> Iterator[Step]:
        marks = at.marks
        for edge in at.near(self.borders):
            if edge in marks:
                a, b = self.banks[edge]
                for here, there in ((a, b), (b, a)):
                    if (side := self.side(marks, here)) and not self.side(marks, there):
                        side = OPPOSITE[side] if marks[edge] == LINE else side
                        yield Step("", reads=[edge, here], sets={there: side})

    @technique("No fork", Level.TRIVIAL)
    def no_fork(self, at: Position) -> Iterator[Step]:
        for dot, lines, free in self.dots(at):
            if free and len(lines) == 2:
                reason = f"two lines already meet at {self.dot(dot, free[0])}"
                yield self.step(reason, [JUNCTION], lines, dict.fromkeys(free, CROSS))

    @technique("Only way on", Level.TRIVIAL)
    def way_on(self, at: Position) -> Iterator[Step]:
        for dot, lines, free in self.dots(at):
            if len(free) == len(lines) == 1:
                reason = f"the line at {self.dot(dot, free[0])} has one way on"
                yield self.step(reason, [JUNCTION], self.puzzle.dots[dot], {free[0]: LINE})

    @technique("Dead end", Level.TRIVIAL)
    def dead_end(self, at: Position) -> Iterator[Step]:
        for dot, lines, free in self.dots(at):
            if len(free) == 1 and not lines:
                reason = f"a line would stop at {self.dot(dot, free[0])}"
                yield self.step(reason, [JUNCTION], self.puzzle.dots[dot], {free[0]: CROSS})

    @technique("Finished loop", Level.EASY)
    def finished_loop(self, at: Position) -> Iterator[Step]:
        for edges, start, end in self.strands(at, at.changed):
            if start == end:
                text = "The loop is closed, so every other edge is crossed out."
                yield Step(text, SINGLE, edges, dict.fromkeys(at.open(self.ends), CROSS))

    @technique("Early closing", Level.EASY)
    def early_closing(self, at: Position) -> Iterator[Step]:
        for edges, start, end in self.strands(at, at.changed):
            for gap in at.open(self.puzzle.dots[start]):
                closes = start != end and end in self.ends[gap]
                if closes and (rest := self.left_out(at, [*edges, gap])):
                    reason = f"closing a loop of {len(edges) + 1} edges would {rest.text}"
                    rules, reads = [*SINGLE, *rest.rules], [*edges, *rest.reads]
                    yield self.step(reason, rules, reads, {gap: CROSS})

    @technique("Inside and outside", Level.EASY)
    def between_sides(self, at: Position) -> Iterator[Step]:
        for edge in at.open(at.near(self.borders)):
            a, b = sorted(self.banks[edge], key=lambda bank: bank not in self.home)
            if (here := self.side(at.marks, a)) and (there := self.side(at.marks, b)):
                if b not in self.home:
                    reason = f"{self.says(a, here)} the loop, at the rim of the grid"
                elif here == there:
                    reason = f"{self.names([a, b])} are both {self.word(here)} the loop"
                else:
                    reason = f"{self.says(a, here)} the loop and {self.says(b, there)}"
                yield self.step(reason, [], [a, b], {edge: CROSS if here == there else LINE})

    @technique("Connected sides", Level.HARD)
    def connected(self, at: Position) -> Iterator[Step]:
        """The inside is one piece, and all of the outside reaches the rim."""
        beyond = [b for banks in self.banks.values() for b in banks if b not in self.home]
        inside = at.holding(INSIDE, self.home.values())
        for side, roots in ((OUTSIDE, beyond), (INSIDE, inside[:1])):
            if roots:
                yield from self.bottlenecks(at, side, roots)

    def bottlenecks(self, at: Position, side: str, roots: list[Cell]) -> Iterator[Step]:
        def flood(barred: Spot | None) -> set[Cell]:
            reached = set(roots)
            for square in (queue := list(roots)):
                for edge, bank in ways_out.get(square, ()):
                    if bank not in reached and edge != barred and bank != barred:
                        reached.add(bank)
                        queue.append(bank)
            return reached

        ways_out: dict[Cell, list[tuple[Edge, Cell]]] = {}
        for edge, (a, b) in self.banks.items():
            sides = self.side(at.marks, a), self.side(at.marks, b)
            if at.marks.get(edge) != LINE and OPPOSITE[side] not in sides:
                ways_out.setdefault(a, []).append((edge, b))
                ways_out.setdefault(b, []).append((edge, a))
        goal = "the rim" if side == OUTSIDE else f"the inside at {roots[0]}"
        reached, reads = flood(None), list(at.marks)
        if lost := [s for s in at.open(dict.fromkeys(self.home.values())) if s not in reached]:
            reason = f"the loop shuts {self.names(lost)} off from {goal}"
            yield self.step(reason, [ONE_LOOP], reads, dict.fromkeys(lost, OPPOSITE[side]))
        members = [s for s in at.holding(side, self.home.values()) if s in reached]
        for gate in at.open(dict.fromkeys(self.home.values())):
            if gate in reached and (cut := min(set(members) - flood(gate), default=None)):
                reason = f"{self.says(cut, side)} and can reach {goal} only by {self.name(gate)}"
                yield self.step(reason, [ONE_LOOP], reads, {gate: side})
