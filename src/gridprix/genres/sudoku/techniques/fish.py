"""Some lines whose places for a digit lie in as many crossing lines."""

from collections.abc import Iterator
from itertools import combinations

from gridprix.genres.sudoku.techniques.board import Family, Need, Why
from gridprix.genres.sudoku.techniques.phrases import together
from gridprix.logic import Level, Position, Step, technique


class Fish(Family):
    @technique("X-Wing", Level.HARD)
    def x_wing(self, at: Position) -> Iterator[Step]:
        return self.fish(at, 2)

    @technique("Swordfish", Level.HARD)
    def swordfish(self, at: Position) -> Iterator[Step]:
        return self.fish(at, 3)

    @technique("Jellyfish", Level.HARD)
    def jellyfish(self, at: Position) -> Iterator[Step]:
        return self.fish(at, 4)

    def fish(self, at: Position, size: int) -> Iterator[Step]:
        board = self.board
        for kind, across in (("row", "column"), ("column", "row")):
            crossing = {cell: line for line in board.of_kind(across) for cell in line.cells}
            narrow: dict[int, list[Need]] = {}
            for line in board.of_kind(kind):
                for need in board.needs_of(at, line):
                    if len(need.cells) <= size:
                        narrow.setdefault(need.digit, []).append(need)
            for digit, lines in narrow.items():
                for needs in combinations(lines, size):
                    places = [cell for need in needs for cell in need.cells]
                    if len(crossed := {crossing[cell] for cell in places}) != size:
                        continue
                    base = [need.group for need in needs]
                    cover = sorted(crossed, key=lambda line: line.cells)
                    reads = [cell for need in needs for cell in need.reads]
                    text = f"the {digit}s of {together([line.name for line in base])} lie in "
                    text += together([line.name for line in cover])
                    why = Why(text, [line.rule for line in base + cover], reads, 1 << digit)
                    rest = sorted(c for line in cover for c in line.cells if c not in places)
                    yield from board.strike(at, why, 1 << digit, rest)
