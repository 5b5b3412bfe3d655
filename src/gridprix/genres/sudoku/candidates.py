"""What plain propagation leaves open. Building clauses for the rest would be wasted time."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from gridprix.genres.sudoku.tokens import digits_of, fits
from gridprix.grid import Cell

if TYPE_CHECKING:
    from gridprix.genres.sudoku.rules import Sudoku


def candidates(sudoku: "Sudoku") -> dict[Cell, tuple[str, ...]]:
    """Each cell's tokens, less some that no solution has."""
    if sudoku.doubles or sudoku.triominoes:
        return _unseen(sudoku)
    every = _mask(tuple(sudoku.range))
    place = {cell: n for n, cell in enumerate(sudoku.grid)}
    masks = [_mask(digits_of(token)) or every for token in sudoku.grid.values()]
    groups = [
        *(
            ([place[cell] for cell in cells], list(map(_mask, sets)))
            for variant in sudoku.variants
            for cells, sets in variant.digit_sets()
        ),
        *(([place[cell] for cell in house.cells], [every]) for house in sudoku.houses),
    ]
    before = None
    while masks != before:
        before = masks.copy()
        groups = [group for group in groups if _narrow(masks, *group)]
    return {cell: _tokens(mask) for cell, mask in zip(place, masks, strict=True)}


def _narrow(masks: list[int], places: Sequence[int], sets: Sequence[int]) -> bool:
    """Singles, in cells that hold just the digits of one of `sets`. Says if any is still open."""
    once = twice = placed = 0
    for place in places:
        mask = masks[place]
        twice |= once & mask
        once |= mask
        if not mask & mask - 1:
            placed |= mask
    if once == placed:
        return False
    may, must = 0, -1
    for digits in sets:
        if digits & once == digits and digits & placed == placed and _suits(digits, masks, places):
            may |= digits
            must &= digits
    free = may & ~placed
    hidden = free & must & ~twice
    for place in places:
        mask = masks[place]
        if mask & mask - 1:
            masks[place] = mask & hidden or mask & free
    return True


def _suits(digits: int, masks: Sequence[int], places: Sequence[int]) -> bool:
    return all(masks[place] & digits for place in places)


def _unseen(sudoku: "Sudoku") -> dict[Cell, tuple[str, ...]]:
    """Where a cell may hold two digits or none, only the clues in its houses rule tokens out."""
    seen: dict[Cell, set[int]] = {cell: set() for cell in sudoku.grid}
    for house in sudoku.houses:
        digits = {d for cell in house.cells for d in digits_of(sudoku.clues.get(cell, ""))}
        for cell in house.cells:
            seen[cell] |= digits
    return {
        cell: tuple(t for t in tokens if fits(t, sudoku.clues[cell]))
        if cell in sudoku.clues
        else tuple(t for t in tokens if seen[cell].isdisjoint(digits_of(t)))
        for cell, tokens in sudoku.tokens.items()
    }


@cache
def _mask(digits: tuple[int, ...]) -> int:
    return sum(1 << digit for digit in digits)


@lru_cache(maxsize=1024)
def _tokens(mask: int) -> tuple[str, ...]:
    return tuple(str(digit) for digit in range(mask.bit_length()) if mask >> digit & 1)
