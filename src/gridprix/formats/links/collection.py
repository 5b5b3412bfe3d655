"""A text file of links and Sudokus, read line by line however long it is."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridprix.errors import InputError
from gridprix.formats import links
from gridprix.formats.links import sudoku_text

_HEADING = re.compile(r"(?i)(\W*\b(grids?|puzzles?|sudokus?|quizzes|solutions?|no|id|\d+)\b)*\W*")


class Item(NamedTuple):
    line: int
    text: str | InputError
    """A link, or a Sudoku on one line."""
    author: str = ""


class Stray(NamedTuple):
    """A line of prose, which may state a rule."""

    line: int
    text: str


def belongs(line: str) -> bool:
    """Whether a line shows its file to be such a collection."""
    if _is_comment(line.strip()):
        return False
    return bool(links.link_in(line) or sudoku_text.row_in(line) or sudoku_text.fault_in(line))


def items(lines: Iterable[str]) -> Iterator[Item | Stray]:
    grid, in_progress = _Rows(), False
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if section := re.fullmatch(r"\[(\w+)\]", text):
            # A saved game's other sections hold the solver's progress.
            in_progress = section[1].lower() not in ("puzzle", "internetshortcut")
        elif in_progress or sudoku_text.is_ruler(text) or not (text or sudoku_text.row_in(line)):
            continue
        elif _is_comment(text):
            grid.author = text[2:].strip() if re.match(r"#A", text) else grid.author
        elif link := links.link_in(text):
            yield from grid.end()
            yield Item(number, link)
        elif row := sudoku_text.row_in(line) or sudoku_text.fault_in(text):
            yield from grid.add(number, row)
        else:
            yield from grid.end()
            if not _HEADING.fullmatch(text[:200]):
                yield Stray(number, text)
    yield from grid.end()


def _is_comment(text: str) -> bool:
    return text.startswith(("#", "//")) and not text.startswith("#m=")


class _Rows:
    """The rows of a Sudoku, as they come."""

    def __init__(self) -> None:
        self.author = ""
        self._rows: list[tuple[int, str | InputError]] = []

    def add(self, number: int, row: str | InputError) -> Iterator[Item]:
        if isinstance(row, InputError) and str(sudoku_text.CELLS) in row.cause:
            yield Item(number, row)
            return
        self._rows.append((number, row))
        if len(self._rows) == sudoku_text.SIDE:
            yield from self.end()

    def end(self) -> Iterator[Item]:
        rows, self._rows = self._rows, []
        if not rows:
            return
        text: str | InputError = "".join(map(str, (row for _, row in rows)))
        if len(rows) < sudoku_text.SIDE:
            text = InputError(f"this Sudoku has {len(rows)} of its {sudoku_text.SIDE} rows")
        faults = [Item(number, row) for number, row in rows if isinstance(row, InputError)]
        yield faults[0] if faults else Item(rows[0][0], text, self.author)
        self.author = ""
