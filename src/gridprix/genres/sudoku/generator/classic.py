"""The puzzle that every type starts from: a setter's draft, or an empty grid with its boxes."""

from math import isqrt

from msgspec.structs import replace

from gridprix.errors import InputError
from gridprix.genres.sudoku.fields import Box, Digits
from gridprix.genres.sudoku.houses import USUAL_BOX
from gridprix.genres.sudoku.rules import Sudoku
from gridprix.genres.sudoku.variants.jigsaw import Jigsaw
from gridprix.making import Brief

SIZES = range(4, 17)
SIDES = {"sudoku-6x6": 6, "sudoku-8x8": 8}


def classic(brief: Brief[Sudoku]) -> Sudoku:
    size, width = brief.grid.height, brief.grid.width
    if size != width or size not in SIZES:
        cause = f"a Sudoku is square, within the limit of 4x4 to 16x16; this is {size}x{width}"
        raise InputError(cause, "size")
    if SIDES.get(brief.type, size) != size:
        raise InputError(f"{brief.type} cannot be {size}x{size}; use the type sudoku", "size")
    if brief.draft:
        return replace(brief.draft, solution=None)
    height = max(n for n in range(1, isqrt(size) + 1) if size % n == 0)
    if height == 1 and brief.type != Jigsaw.type:
        cause = f"{size}x{size} cannot be cut into boxes; try another size, or {Jigsaw.type}"
        raise InputError(cause, "size")
    return Sudoku(
        grid=brief.grid,
        box=None if size in USUAL_BOX else Box(height, size // height),
        digits=Digits(0, 5) if brief.type == "sudoku-6x6" else None,
    )
