"""Sets of digits as bit masks, which make pencil marks quick to compare."""

from functools import cache, lru_cache

from gridprix.genres.sudoku.tokens import digits_of
from gridprix.grid.bits import common, union

Tokens = frozenset[str]


@cache
def mask_of(token: str) -> int:
    return union(1 << digit for digit in digits_of(token))


@cache
def value_of(token: str) -> int:
    """What a token adds to a sum."""
    return sum(digits_of(token))


@lru_cache(1 << 16)
def digits_in(mask: int) -> tuple[int, ...]:
    return tuple(digit for digit in range(mask.bit_length()) if mask >> digit & 1)


@lru_cache(1 << 14)
def possible(options: Tokens) -> int:
    """The digits that a cell may have."""
    return union(map(mask_of, options))


@lru_cache(1 << 14)
def certain(options: Tokens) -> int:
    """The digits that a cell has, whichever option it takes."""
    return common(map(mask_of, options))


@lru_cache(1 << 14)
def having(options: Tokens, digits: int) -> Tokens:
    """The options with any of these digits."""
    return frozenset(token for token in options if mask_of(token) & digits)
