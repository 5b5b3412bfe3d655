"""The errors that users are meant to read."""

from collections.abc import Iterable


class InputError(Exception):
    """Input that cannot be used, with as much of its place as is known.

    Code that finds the fault gives the cause and the key; readers further out add file and line.
    """

    def __init__(self, cause: str, key: str = "", file: str = "", line: int | None = None) -> None:
        super().__init__(cause, key, file, line)
        self.cause, self.key, self.file, self.line = cause, key, file, line

    def __str__(self) -> str:
        place = [self.file, f"line {self.line}" if self.line else "", self.key]
        where = ", ".join(filter(None, place))
        return f"{where}: {self.cause}" if where else self.cause

    def within(self, file: str, line: int | None = None) -> "InputError":
        """The same error with its place filled in, where it had none."""
        return self if self.file else InputError(self.cause, self.key, file, self.line or line)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The cause for a name that is not known, with the nearest one that is."""
    from difflib import get_close_matches

    names = sorted(known)
    cause = f"unknown {kind} {name[:60]!r}"
    if close := get_close_matches(name[:60].lower(), names, n=1, cutoff=0.5):
        return f"{cause}; did you mean {close[0]!r}?"
    return f"{cause}; choose from {', '.join(names)}"


class ConversionWarning(UserWarning):
    """Something that one format says and another cannot, such as a rule given only in words."""
