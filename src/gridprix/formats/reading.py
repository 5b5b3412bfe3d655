"""Puzzle files: telling TOML, JSON and JSON Lines apart, and saying where a fault lies."""

import io
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from gridprix.errors import InputError
from gridprix.formats.files import MAX_TEXT, StrPath, name_of, opened, read_text, require_text
from gridprix.formats.places import fold, line_of
from gridprix.formats.schema import draft_from, from_dict
from gridprix.formats.syntax import json_values, parse_json, parse_toml
from gridprix.genre import Puzzle
from gridprix.grid import Grid

MAX_JSON = 50_000_000
"""Characters in a JSON list of puzzles. JSON Lines are streamed, and have no such limit."""

_JSON_START = re.compile(r"\{|\[(?!\[?\s*[A-Za-z_])")  # Not a TOML [table].


class Entry(NamedTuple):
    """One puzzle's text and place. It is cheap to make, and to send to another process."""

    text: str | InputError
    """Or else the reason why there is none."""
    file: str
    name: str
    """What to call the puzzle if it has no `id`."""
    line: int | None = None
    """Where JSON text starts in its file. TOML is a whole file."""

    def load(self) -> Puzzle:
        with self.placing_errors():
            return from_dict(self._data())

    def draft(self) -> Puzzle:
        with self.placing_errors():
            return draft_from(self._data())

    def label(self) -> str | int:
        """The puzzle's `id`, even if the rest of it is bad, or else its name."""
        with suppress(InputError):
            if isinstance(data := self._data(), Mapping):
                for key, value in data.items():
                    if fold(key) == "id" and isinstance(value, str | int):
                        return value
        return self.name

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        """Give this puzzle's file and line to any InputError that has none."""
        try:
            yield
        except InputError as error:
            if error.file:
                raise
            line = error.line
            if line is None and error.key and isinstance(self.text, str):
                line = line_of(error.key, self.text)
            if self.line:
                line = self.line + (line or 1) - 1
            raise InputError(error.cause, error.key, self.file, line) from None

    def _data(self) -> Any:
        if isinstance(self.text, InputError):
            raise self.text
        return (parse_json if self.line else parse_toml)(require_text(self.text))


def load(path: StrPath) -> Puzzle:
    """The one puzzle in a file."""
    return _only(entries(path))


def load_draft(path: StrPath) -> Puzzle:
    """The same, though it may be half made: see `Puzzle.validate`."""
    return _only(entries(path), Entry.draft)


def loads(text: str) -> Puzzle:
    """The one puzzle in TOML or JSON text."""
    return _only(_split(io.StringIO(text.removeprefix("\ufeff"), newline=None), "", Path()))


def load_all(path: StrPath) -> Iterator[Puzzle]:
    """Each puzzle in a file, as it is read. A bad one raises InputError; see `entries`."""
    return (entry.load() for entry in entries(path))


def entries(path: StrPath) -> Iterator[Entry]:
    """At least one entry for a file. Only `Entry.load` raises, so one can go on past a fault."""
    named = Path("stdin" if path == "-" else path)
    try:
        with opened(path) as stream:
            yield from _split(stream, name_of(path), named)
    except InputError as error:
        yield Entry(error, name_of(path), named.stem)


def load_grid(path: StrPath) -> Grid:
    """A file that holds just a grid, such as an attempt."""
    try:
        return Grid.parse(read_text(path))
    except ValueError as error:
        raise InputError(str(error), file=name_of(path)) from None


def read_toml(path: StrPath) -> dict[str, Any]:
    try:
        return parse_toml(read_text(path))
    except InputError as error:
        raise error.within(name_of(path)) from None


def locate(error: InputError, path: StrPath) -> InputError:
    """The error with this file and the line of its key, unless it names a file already."""
    line = None
    if not error.file and path != "-" and Path(path).is_file():
        with suppress(InputError):
            line = line_of(error.key, read_text(path))
    return error.within(name_of(path), line)


def _only(found: Iterator[Entry], read: Callable[[Entry], Puzzle] = Entry.load) -> Puzzle:
    first, *more = islice(found, 2)
    puzzle = read(first)
    for second in more:
        second.load()
        raise InputError("there are several puzzles here, where one is needed", file=first.file)
    return puzzle


def _split(stream: TextIO, file: str, path: Path) -> Iterator[Entry]:
    head = _through_next_line(stream, "")
    first = head.replace("\ufeff", "").strip()
    if not first:
        raise InputError("the file is empty")
    if "\0" in head:  # UTF-16: one message, not one a line.
        require_text(head)
    suffix = path.suffix.lower()
    is_json = bool(_JSON_START.match(first))
    by_line = suffix in (".jsonl", ".ndjson") if not is_json else first[0] == "{"
    if is_json and by_line and not first.endswith("}"):
        # A broken first line, or else the start of an object that is spread over several.
        more = _through_next_line(stream, head)
        by_line = more[len(head) :].lstrip().startswith("{") and first[-1] not in "[:"
        head = more
    if by_line:
        for number, line in enumerate(_lines(head, stream), 1):
            if line.strip():
                alone = number == 1 and suffix == ".json"
                name = path.stem if alone else f"{path.stem}:{number}"
                yield Entry(line.removesuffix("\n"), file, name, number)
    elif is_json or suffix == ".json":
        yield from _listed(require_text(head + stream.read(MAX_JSON), MAX_JSON), file, path.stem)
    else:
        yield Entry(require_text(head + stream.read(MAX_TEXT)), file, path.stem)


def _through_next_line(stream: TextIO, text: str) -> str:
    """The text, and what follows it up to the end of a line that is not blank."""
    parts, room = [text], MAX_TEXT + 1
    while line := stream.readline(MAX_TEXT + 1):
        parts.append(line)
        if line.strip():
            break
        if (room := room - len(line)) <= 0:
            raise InputError(f"blank lines are over the limit of {MAX_TEXT:,} characters")
    return "".join(parts)


def _lines(head: str, stream: TextIO) -> Iterator[str]:
    """The lines, of which one that is over the limit is cut short just past it."""
    overlong = False
    for piece in chain(io.StringIO(head), iter(lambda: stream.readline(MAX_TEXT + 1), "")):
        if not overlong:
            yield piece
        overlong = not piece.endswith("\n")


def _listed(text: str, file: str, stem: str) -> Iterator[Entry]:
    in_list = text.lstrip().startswith("[")
    number = 0
    for number, (value, line) in enumerate(json_values(text), 1):
        yield Entry(value, file, f"{stem}[{number}]" if in_list or number > 1 else stem, line)
    if not number:
        raise InputError("the list holds no puzzle")
