"""What ten times the cells cost, on easy puzzles that repeat a pattern."""

import random
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from benchmarks.measure import apart, header, peak_megabytes, row
from gridprix import Cell, Grid, from_dict, generate, load, solve, to_dict
from gridprix.genres import example_file

SIDES = (20, 63, 200)
REPEATS = 3


def _text(side: int, token: Callable[[int, int], object]) -> str:
    return "\n".join(" ".join(str(token(r, c)) for c in range(side)) for r in range(side))


def minesweeper(side: int) -> dict[str, Any]:
    """Random mines, with the total and every number given."""
    rng, blank = random.Random(1), Grid.parse(_text(side, lambda r, c: "."))
    mines = {cell for cell in blank if rng.random() < 0.2}
    around = blank.shape.around
    numbers = {cell: str(len(mines.intersection(around[cell]))) for cell in blank.keys() - mines}
    return {"mines": len(mines), "grid": str(blank.with_tokens(numbers))}


def nurikabe(side: int) -> dict[str, Any]:
    """Islands of three in a lattice of wall, and shorter ones where the grid ends."""

    def token(r: int, c: int) -> object:
        return "." if r % 2 or c % 4 else min(3, side - c)

    return {"grid": _text(side, token)}


def slitherlink(side: int) -> dict[str, Any]:
    """A loop round a comb, with every number given."""

    def inside(r: int, c: int) -> bool:
        return 0 <= r < side and 0 <= c < side and (r == 0 or c % 2 == 0)

    def token(r: int, c: int) -> int:
        sides = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
        return sum(inside(*other) != inside(r, c) for other in sides)

    return {"grid": _text(side, token)}


def tents(side: int) -> dict[str, Any]:
    """Rows of trees and tents, with the counts of all rows."""

    def token(r: int, c: int) -> str:
        return "." if r % 2 or c % 2 or c == side - 1 else "T"

    counts = " ".join("0" if r % 2 else str(side // 2) for r in range(side))
    return {"grid": _text(side, token), "row_counts": counts}


def _tiled(genre: str, side: int) -> dict[str, Any]:
    """Copies of a generated puzzle, with holes between them."""
    easy = to_dict(generate(genre, size="9x9", difficulty="easy", seed=1).puzzle)

    def copies(key: str) -> str:
        tile = Grid.parse(easy[key])
        step, count = tile.width + 1, (side + 1) // (tile.width + 1)

        def token(r: int, c: int) -> object:
            token = tile.get(Cell(r % step + 1, c % step + 1), "#")
            if key == "regions" and token != "#":  # Each copy has labels of its own.
                return int(token) + len(tile) * (r // step * count + c // step)
            return token

        return _text(step * count - 1, token)

    return {key: copies(key) for key in ("grid", "regions") if key in easy}


PATTERNS: dict[str, Callable[[int], dict[str, Any]]] = {
    "minesweeper": minesweeper,
    "nurikabe": nurikabe,
    "slitherlink": slitherlink,
    "tents": tents,
    **{genre: partial(_tiled, genre) for genre in ("different-neighbors", "fillomino", "shikaku")},
}


def _measure(genre: str, fields: dict[str, Any]) -> tuple[int, float, float]:
    """Cells, seconds, and the megabytes that the puzzle adds to the process."""
    solve(load(example_file(genre)))
    idle = peak_megabytes()
    puzzle = from_dict({"genre": genre} | fields)
    verdict = solve(puzzle, timeout=120)
    assert verdict.status == "unique", (genre, verdict.status)
    return len(puzzle.grid), verdict.seconds, peak_megabytes() - idle


def _growth(cells: tuple[int, ...], costs: tuple[float, ...]) -> float:
    """The worst step from one size to the next, as if it were exactly tenfold."""
    steps = zip(pairwise(cells), pairwise(costs), strict=True)
    return max(10 * (more / less) / (many / few) for (few, many), (less, more) in steps)


def main() -> None:
    header("genre", "cells", "ms", "time, for 10 times the cells", "MB", "memory, likewise")
    for genre, pattern in PATTERNS.items():
        sizes = map(pattern, SIDES)
        best = [min(apart(_measure, genre, fields) for _ in range(REPEATS)) for fields in sizes]
        cells, seconds, megabytes = zip(*best, strict=True)
        row(
            genre,
            " / ".join(f"{n:,}" for n in cells),
            " / ".join(f"{1000 * s:,.0f}" for s in seconds),
            f"{_growth(cells, seconds):.0f}x",
            " / ".join(f"{m:.0f}" for m in megabytes[1:]),
            # The smallest fits in memory that the process already has.
            f"{_growth(cells[1:], megabytes[1:]):.0f}x",
        )
