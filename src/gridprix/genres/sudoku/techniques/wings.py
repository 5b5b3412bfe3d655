"""Cells with two or three candidates, one of which must hold a certain digit."""

from collections.abc import Iterator
from itertools import combinations, product

from gridprix.genres.sudoku.techniques.board import Board, Family, Why
from gridprix.genres.sudoku.techniques.masks import digits_in
from gridprix.genres.sudoku.techniques.phrases import named
from gridprix.grid import Cell
from gridprix.logic import Level, Position, Step, technique
from gridprix.words import listed


def with_candidates(board: Board, at: Position, count: int) -> dict[Cell, int]:
    """The plain cells that have so many candidates, and those."""
    return {
        cell: digits
        for cell, digits in board.candidates(at).items()
        if digits.bit_count() == count and board.is_plain(at, cell)
    }


class Wings(Family):
    @technique("XY-Wing", Level.HARD)
    def xy_wing(self, at: Position) -> Iterator[Step]:
        return self.wings(at, 2)

    @technique("XYZ-Wing", Level.HARD)
    def xyz_wing(self, at: Position) -> Iterator[Step]:
        return self.wings(at, 3)

    def wings(self, at: Position, count: int) -> Iterator[Step]:
        board, pairs = self.board, with_candidates(self.board, at, 2)
        for pivot, digits in with_candidates(board, at, count).items():
            for a, b in combinations([cell for cell in pairs if cell in board.peers[pivot]], 2):
                shared = pairs[a] & pairs[b]
                if shared.bit_count() == 1 and digits | shared == pairs[a] | pairs[b]:
                    [digit] = digits_in(shared)
                    ends = [a, b, pivot] if digits & shared else [a, b]
                    text = (
                        f"{pivot} ({named(digits, 'or')}) sees {a} ({named(pairs[a], 'or')}) and "
                        f"{b} ({named(pairs[b], 'or')}), which puts {digit} in {listed(ends, 'or')}"
                    )
                    why = Why(text, board.links([(pivot, a), (pivot, b)]), [pivot, a, b])
                    yield from board.point(at, why, digit, ends)

    @technique("W-Wing", Level.HARD)
    def w_wing(self, at: Position) -> Iterator[Step]:
        board, pairs = self.board, with_candidates(self.board, at, 2)
        links = [need for need in board.needs(at) if len(need.cells) == 2]
        for a, b in combinations(pairs, 2):
            if pairs[a] != pairs[b] or b in board.peers[a]:
                continue
            for need, order in product(links, (1, -1)):
                near_a, near_b = need.cells[::order]
                if (
                    pairs[a] >> need.digit & 1
                    and near_a in board.peers[a]
                    and near_b in board.peers[b]
                ):
                    [digit] = digits_in(pairs[a] ^ 1 << need.digit)
                    text = (
                        f"{a} and {b} are each {named(pairs[a], 'or')}, and {need}, "
                        f"which makes one of them {digit}"
                    )
                    rules = board.links([(a, near_a), (b, near_b)], [need.group.rule])
                    yield from board.point(at, Why(text, rules, [a, b, *need.reads]), digit, [a, b])
