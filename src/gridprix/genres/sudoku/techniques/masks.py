"""Sets of digits as bit masks, which make pencil marks quick to compare."""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from operator import and_, or_

from gridprix.genres.sudoku.tokens import digits_of

Tokens = frozenset[str]


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def common(masks: Iterable[int]) -> int:
    return reduce(and_, masks)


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
