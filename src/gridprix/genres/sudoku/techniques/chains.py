"""Short chains of either-or, one of whose ends must hold a digit."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gridprix.genres.sudoku.techniques.board import Family, Group, Why
from gridprix.genres.sudoku.techniques.masks import digits_in
from gridprix.genres.sudoku.techniques.wings import with_candidates
from gridprix.grid import Cell
from gridprix.logic import Level, Position, Step, per_position, technique
from gridprix.words import listed

_X_LINKS, _XY_LINKS = 3, 6


class Link(NamedTuple):
    """If `start` lacks the digit `off`, then `end` has the digit `on`."""

    start: Cell
    off: int
    end: Cell
    on: int
    house: Group | None = None
    """The house in which these are the digit's two places, unless they are one cell."""


Chain = tuple[Link, ...]


class Chains(Family):
    @technique("Skyscraper", Level.HARD)
    def skyscraper(self, at: Position) -> Iterator[Step]:
        return self.shaped(at, ["row", "row"], ["column", "column"])

    @technique("Two-string kite", Level.HARD)
    def kite(self, at: Position) -> Iterator[Step]:
        return self.shaped(at, ["row", "column"], ["column", "row"])

    @technique("X-chain", Level.HARD)
    def x_chain(self, at: Position) -> Iterator[Step]:
        return self.steps(at, self.x_chains(at))

    @technique("XY-chain", Level.HARD)
    def xy_chain(self, at: Position) -> Iterator[Step]:
        links = [
            Link(cell, off, cell, on)
            for cell, digits in with_candidates(self.board, at, 2).items()
            for off, on in (digits_in(digits), digits_in(digits)[::-1])
        ]
        return self.steps(at, list(self.chains(at, links, _XY_LINKS)))

    def shaped(self, at: Position, *shapes: list[str]) -> Iterator[Step]:
        def shape(chain: Chain) -> list[str]:
            return [link.house.rule.name for link in chain if link.house]

        return self.steps(at, [chain for chain in self.x_chains(at) if shape(chain) in shapes])

    @per_position
    def x_chains(self, at: Position) -> list[Chain]:
        links = [
            Link(start, need.digit, end, need.digit, need.group)
            for need in self.board.needs(at)
            if len(need.cells) == 2
            for start, end in (need.cells, need.cells[::-1])
        ]
        return list(self.chains(at, links, _X_LINKS))

    def chains(self, at: Position, links: Sequence[Link], longest: int) -> Iterator[Chain]:
        """The shortest chain between each two links whose ends rule something out."""
        starting: dict[int, list[Link]] = {}
        for link in links:
            starting.setdefault(link.off, []).append(link)
        peers = self.board.peers
        after = {a: [b for b in starting[a.on] if b.start in peers[a.end]] for a in links}
        for first in links:
            queue: list[Chain] = [(first,)]
            seen = {first}
            for chain in queue:
                last = chain[-1]
                ends = [first.start, last.end]
                if (
                    last.on == first.off
                    and ends[0] < ends[1]
                    and self.board.seeing(at, last.on, ends)
                ):
                    yield chain
                if len(chain) < longest:
                    queue += [(*chain, link) for link in after[last] if link not in seen]
                    seen.update(after[last])

    def steps(self, at: Position, chains: Sequence[Chain]) -> Iterator[Step]:
        shortest = min(map(len, chains), default=0)
        for chain in (chain for chain in chains if len(chain) == shortest):
            start, digit, end = chain[0].start, chain[0].off, chain[-1].end
            facts, reads, rules = [], [], []
            for link in chain:
                if link.house:
                    facts.append(f"{link.house.name} has its {digit} in {link.end}")
                    reads += [c for c in link.house.cells if c not in (link.start, link.end)]
                    rules.append(link.house.rule)
                else:
                    facts.append(f"{link.end} is {link.on}")
                    reads.append(link.end)
            text = f"either {start} has {digit}, or else {listed(facts)}"
            rules = self.board.links([(a.end, b.start) for a, b in pairwise(chain)], rules)
            why = Why(text, rules, reads, 1 << digit if chain[0].house else 0)
            yield from self.board.point(at, why, digit, [start, end])
