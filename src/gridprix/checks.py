"""What genres' checkers share: counting and flood fill on marks that may be incomplete."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gridprix.grid import Cell, Marks, Rule, Shape, Spot, pieces


class Violation(NamedTuple):
    """A rule that is broken, where, and how."""

    rule: Rule
    spots: Sequence[Spot]
    message: str


def possible(marks: Marks, spots: Iterable[Spot], token: str) -> range:
    """How many of the spots can still end up holding the token."""
    written = [marks.get(spot) for spot in spots]
    sure = written.count(token)
    return range(sure, sure + written.count(None) + 1)


def amount(counts: range, wanted: int) -> str:
    """The nearest that `counts` comes to a number outside it: '2', 'at least 2', 'at most 2'."""
    if len(counts) == 1:
        return str(counts[0])
    return f"at least {counts[0]}" if wanted < counts[0] else f"at most {counts[-1]}"


def cut_off(shape: Shape, marks: Marks, blank: str) -> Iterator[list[Cell]]:
    """The groups of filled cells that blank ones part from the largest group."""
    room = pieces((c for c in shape.cells if marks.get(c) != blank), shape.sides)
    groups = [filled for piece in room if (filled := sorted(c for c in piece if c in marks))]
    yield from sorted(groups, key=len, reverse=True)[1:]


def runs(flags: Iterable[bool]) -> str:
    """The answer key of run lengths: the last digit of each, or 0 if there is no run."""
    return "".join([str(len(run) % 10) for run in bytes(flags).split(b"\0") if run]) or "0"
