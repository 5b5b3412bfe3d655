"""Small pieces of English for messages."""

from collections.abc import Iterable


def counted(n: int, noun: str, plural: str = "") -> str:
    """'1 mine', '3 mines'."""
    return f"{n} {noun if n == 1 else plural or noun + 's'}"


def listed(things: Iterable[object], joiner: str = "and", most: int = 8) -> str:
    """'a, b and c'. A list longer than `most` ends in 'and 5 more'."""
    names = [str(thing) for thing in things]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)
