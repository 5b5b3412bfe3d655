"""How a step's conclusion is put into words."""

from collections.abc import Iterable, Mapping, Sequence

from gridprix.genres.sudoku.techniques.masks import Tokens, certain, digits_in, having, possible
from gridprix.genres.sudoku.tokens import BLACK, digits_of
from gridprix.grid import Cell
from gridprix.words import are, listed


def word(token: str) -> str:
    return "black" if token == BLACK else token


def named(digits: int, joiner: str = "and") -> str:
    """'2, 3 and 7'."""
    return listed(digits_in(digits), joiner, most=16)


def either(tokens: Iterable[str]) -> str:
    """'2, 3 or black'."""
    ordered = sorted(tokens, key=lambda token: (token == BLACK, digits_of(token)))
    return listed(map(word, ordered), "or", most=12)


def together(names: Sequence[str]) -> str:
    """'rows 1 and 4' for houses of one kind, else their names in full."""
    kinds, numbers = zip(*(name.rsplit(" ", 1) for name in names), strict=True)
    if len(names) > 1 and len(set(kinds)) == 1 and kinds[0] in ("row", "column", "box"):
        return f"{'boxes' if kinds[0] == 'box' else kinds[0] + 's'} {listed(numbers)}"
    return listed(names)


def conclusion(changes: Mapping[Cell, tuple[Tokens, Tokens]]) -> str:
    """What happens to some cells, given the options of each before and after."""
    settled: dict[str, list[Cell]] = {}
    narrowed: dict[str, list[Cell]] = {}
    for cell, (before, after) in changes.items():
        if len(after) == 1:
            settled.setdefault(either(after), []).append(cell)
        else:
            narrowed.setdefault(_narrowing(before, after), []).append(cell)
    parts = [are(cells, token) for token, cells in settled.items()]
    parts += [f"{listed(cells, most=20)} {verb}" for verb, cells in narrowed.items()]
    return f"{', '.join(parts[:-1])}, and {parts[-1]}" if len(parts) > 1 else parts[0]


def _narrowing(before: Tokens, after: Tokens) -> str:
    if not after:
        return "cannot be filled"
    lost = before - after
    if any("/" in token for token in before):
        gone, gained = possible(before) & ~possible(after), certain(after) & ~certain(before)
        if after == having(before, gained):
            return f"must hold {named(gained)}"
        if lost == having(before, gone):
            return f"cannot hold {named(gone, 'or')}"
    return f"cannot be {either(lost)}" if len(lost) < len(after) else f"must be {either(after)}"
