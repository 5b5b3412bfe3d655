"""What a cell's token stands for: one digit ("7"), two ("2/7"), or none ("X").

Variants speak of the digits that a cell has, and of their sum, so they combine freely.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from gridprix.grid import Cell, Marks
from gridprix.sat import Model

BLACK = "X"


@cache
def digits_of(token: str) -> tuple[int, ...]:
    return tuple(int(part) for part in token.split("/") if part.isdecimal())


def in_order(token: str) -> str:
    """A split cell's token with the smaller digit first."""
    digits = digits_of(token)
    return "/".join(map(str, sorted(digits))) if len(digits) == 2 == token.count("/") + 1 else token


def fits(token: str, clue: str) -> bool:
    """Whether a token agrees with a clue that may leave something open: "?", "2/.", "./7"."""
    if clue == "?":
        return token != BLACK
    wanted, parts = clue.split("/"), token.split("/")
    return len(wanted) == len(parts) and all(
        "." in (a, b) or a == b for a, b in zip(wanted, parts, strict=True)
    )


@cache
def _worth(tokens: tuple[str, ...]) -> tuple[int, int]:
    values = [sum(digits_of(token)) for token in tokens]
    return min(values), max(values)


class Filled(NamedTuple):
    """A grid as the checker sees it. A split cell may be half filled."""

    marks: Marks
    tokens: Mapping[Cell, tuple[str, ...]]
    """What each cell could hold if it were empty."""

    def digits(self, cell: Cell) -> tuple[int, ...]:
        return digits_of(self.marks.get(cell, ""))

    def done(self, cell: Cell) -> bool:
        return "." not in self.marks.get(cell, ".")

    def sums(self, cells: Iterable[Cell]) -> range:
        """From the least to the most that the cells can add up to."""
        low = high = 0
        for cell in cells:
            least, most = _worth((self.marks[cell],) if self.done(cell) else self.tokens[cell])
            low, high = low + least, high + most
        return range(low, high + 1)

    def repeats(self, cells: Iterable[Cell]) -> dict[int, list[Cell]]:
        """The digits that occur more than once, and where."""
        places: dict[int, list[Cell]] = {}
        for cell in cells:
            for digit in digits_of(self.marks.get(cell, "")):
                places.setdefault(digit, []).append(cell)
        return {digit: where for digit, where in places.items() if len(where) > 1}


class Literals:
    """A grid as the solver sees it."""

    def __init__(self, m: Model, tokens: Mapping[Cell, tuple[str, ...]]) -> None:
        self._m = m
        self.holds = {cell: m.choose(cell, options) for cell, options in tokens.items()}
        self.has = {cell: self._by(cell, digits_of) for cell in tokens}
        """For each cell, the literal of each digit that it may have."""

    def value(self, cell: Cell) -> dict[int, int]:
        """The literal of each sum that the cell's digits may have."""
        return self._by(cell, lambda token: [sum(digits_of(token))])

    def places(self, cells: Iterable[Cell]) -> defaultdict[int, list[int]]:
        """For each digit, the literals that put it in one of these cells."""
        places = defaultdict(list)
        for cell in cells:
            for digit, literal in self.has[cell].items():
                places[digit].append(literal)
        return places

    def _by(self, cell: Cell, numbers: Callable[[str], Iterable[int]]) -> dict[int, int]:
        holds = self.holds[cell].items()
        pairs = [(number, literal) for token, literal in holds for number in numbers(token)]
        if len(single := dict(pairs)) == len(pairs):
            return single
        return {n: self._m.any_of([x for number, x in pairs if number == n]) for n in single}
