"""Trying the few ways to pitch the tents of some trees or lines, to see what they share."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, pairwise

from gridprix.genres.tents.rules import APART, PAIRED, TENT, unmatched
from gridprix.genres.tents.techniques.basics import Basics
from gridprix.grid import Cell, Line
from gridprix.logic import Level, Position, Step, technique
from gridprix.words import listed

Way = tuple[Cell, ...]
_MOST_WAYS, _MOST_TREES = 60, 4
"""Nobody would try more."""


class TentsLogic(Basics):
    def ways(self, choices: Sequence[Sequence[Way]], chosen: Way = ()) -> Iterator[Way]:
        """One from each of the choices, with no two tents touching."""
        if not choices:
            yield chosen
            return
        barred = {n for cell in chosen for n in (cell, *self.shape.around[cell])}
        for more in choices[0]:
            if barred.isdisjoint(more):
                yield from self.ways(choices[1:], chosen + more)

    def agreed(
        self, at: Position, ways: Sequence[Way], only: Iterable[Cell]
    ) -> tuple[list[Cell], list[Cell]]:
        """The tents and grass of all the ways. The cells in `only` have no tent but from a way."""
        if not ways:
            return [], []
        around = self.shape.around
        tents = set(ways[0]).intersection(*ways)
        grass = set(at.open([*only, *(c for tent in ways[0] for c in around[tent])]))
        for way in ways:
            taken = set(way)
            grass = {c for c in grass - taken if c in only or not taken.isdisjoint(around[c])}
            if not grass:
                break
        return at.open(sorted(tents)), sorted(grass)

    def groves(self, at: Position, size: int) -> list[tuple[Cell, ...]]:
        """Groups of trees whose tents can get in each other's way."""
        sites = self.pairing(at).sites
        rivals = {
            tree: {
                other
                for site in left
                for cell in (site, *self.shape.around[site])
                for other in self.beside.get(cell, ())
                if cell in sites.get(other, ())
            }
            for tree, left in sites.items()
        }
        groves: set[tuple[Cell, ...]] = {(tree,) for tree in sites}
        for _ in range(size - 1):
            groves = {
                tuple(sorted((*grove, other)))
                for grove in groves
                for tree in grove
                for other in rivals[tree].difference(grove)
            }
        return sorted(groves)

    def pitch(self, at: Position, trees: Sequence[Cell], with_counts: bool) -> Iterator[Step]:
        """What all the ways to give these trees their tents share."""
        sites = self.pairing(at).sites
        ways = list(self.ways([[(site,) for site in sites[tree]] for tree in trees]))
        lines = []
        crossed = {x: None for tree in trees for site in sites[tree] for x in self.lines_at[site]}
        for line in crossed if with_counts else ():
            need, cells = self.need(at, line), set(at.open(line.cells))
            fit = [way for way in ways if len(cells.intersection(way)) <= need]
            if len(fit) < len(ways):
                ways = fit
                lines.append(line)
        theirs = {
            site
            for tree in trees
            for site in sites[tree]
            if all(other in trees or other not in sites for other in self.beside[site])
        }
        if pitched := set(at.holding(TENT, theirs)):
            ways = [way for way in ways if pitched.issubset(way)]
        tents, grass = self.agreed(at, ways, theirs)
        if tents or grass:
            others = {other for site in theirs for other in self.beside[site]}
            grounds = self.grounds(at, others.union(trees), lines, APART, PAIRED)
            reason = f"all the ways to pitch tents for {self.trees(trees)}"
            if lines:
                reason += f" within the count of {listed(line.name for line in lines)}"
            yield self.step(f"{reason} agree", grounds, tents, grass)

    def fillings(self, at: Position, line: Line) -> list[Way] | None:
        """The ways to place a line's missing tents, unless there are too many."""

        def fill(cells: Sequence[Cell], need: int) -> Iterator[Way]:
            if need <= 0:
                if need == 0:
                    yield ()
                return
            for n, cell in enumerate(cells):
                found = False
                for rest in fill([c for c in cells[n:] if c.distance(cell) > 1], need - 1):
                    found = True
                    yield cell, *rest
                if not found:  # A later start has even less room.
                    return

        ways = list(islice(fill(at.open(line.cells), self.need(at, line)), _MOST_WAYS + 1))
        return ways if len(ways) <= _MOST_WAYS else None

    def fill(self, at: Position, lines: Sequence[Line], with_trees: bool) -> Iterator[Step]:
        choices = [self.fillings(at, line) or [] for line in lines]
        if any(ways in ([], [()]) for ways in choices):
            return
        cells = {cell for line in lines for cell in at.open(line.cells)}
        ways, trees = list(self.ways(choices)), set[Cell]()
        if with_trees and len(ways) <= _MOST_WAYS:
            faults = [self.hardship(at, way, cells) for way in ways]
            ways = [way for way, fault in zip(ways, faults, strict=True) if not fault]
            trees = trees.union(*faults)
        tents, grass = self.agreed(at, ways, cells)
        if tents or grass:
            wants = listed(self.wants(line, self.need(at, line)) for line in lines)
            suit = f"that suit {self.trees(trees)}" if trees else "to fit them in"
            rules = [APART, PAIRED] if trees else [APART]
            grounds = self.grounds(at, trees, lines, *rules)
            yield self.step(f"{wants}, and all the ways {suit} agree", grounds, tents, grass)

    def hardship(self, at: Position, way: Way, cells: Collection[Cell]) -> list[Cell]:
        """Trees that are too few for these tents, or that they leave without a spot."""
        sites, sides = self.pairing(at).sites, self.shape.sides
        for crowd in unmatched(way, sites, sides):
            return [tree for tent in crowd for tree in self.beside[tent]]
        barred = {n for tent in way for n in self.shape.around[tent]}.union(cells).difference(way)
        trees = sorted({t for cell in barred for t in self.beside.get(cell, ()) if t in sites})
        room = {site for tree in trees for site in sites[tree]} - barred
        return next(unmatched(trees, room, sides), [])

    @technique("Two trees", Level.MEDIUM)
    def two_trees(self, at: Position) -> Iterator[Step]:
        for trees in self.groves(at, 2):
            yield from self.pitch(at, trees, with_counts=False)

    @technique("Beside a line", Level.MEDIUM)
    def beside_line(self, at: Position) -> Iterator[Step]:
        for line in at.near(self.lines_at):
            yield from self.fill(at, [line], with_trees=False)

    @technique("Line and its trees", Level.HARD)
    def line_and_trees(self, at: Position) -> Iterator[Step]:
        for line in self.puzzle.counts:
            yield from self.fill(at, [line], with_trees=True)

    @technique("Group of trees", Level.HARD)
    def more_trees(self, at: Position) -> Iterator[Step]:
        for size in range(2, _MOST_TREES + 1):
            groves = self.groves(at, size)
            if steps := [s for trees in groves for s in self.pitch(at, trees, with_counts=True)]:
                yield from steps
                return

    @technique("Two lines", Level.HARD)
    def two_lines(self, at: Position) -> Iterator[Step]:
        for lines in (*pairwise(self.shape.rows), *pairwise(self.shape.columns)):
            if all(line in self.puzzle.counts for line in lines):
                yield from self.fill(at, lines, with_trees=True)
