"""Other people's formats, one module each. Besides `genres/`, only these name a genre.

A reader gives plain data in our schema, and a writer takes a puzzle. Neither may drop a clue or a
rule: it raises InputError with the feature's name, or else says what it did in a warning.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from gridprix import genres
from gridprix.errors import InputError, unknown
from gridprix.formats.links import fpuzzles, penpa, puzzlink, sudoku_text, tatham
from gridprix.formats.links.common import Read, Written, implied_keys
from gridprix.genre import Puzzle

_URL = re.compile(r"(?i)(https?://|www\.)\S+|([a-z0-9-]+\.)+(com|app|link|io|jp|mn|net|uk)/\S+")
_READERS = (fpuzzles, tatham, penpa, puzzlink)


class Format(NamedTuple):
    title: str
    write: Callable[[Puzzle], Written]
    checks_answers: bool = False
    """Whether it holds the solution of a puzzle that states one."""


FORMATS = {
    "penpa": Format("Penpa+", penpa.write, True),
    "puzzlink": Format("puzz.link", puzzlink.write),
    "sudokupad": Format("SudokuPad", fpuzzles.write_sudokupad, True),
    "fpuzzles": Format("f-puzzles", fpuzzles.write, True),
    "tatham": Format("Tatham ID", tatham.write),
    "line": Format("Sudoku line", sudoku_text.write_line),
    "sdm": Format(".sdm", sudoku_text.write_sdm),
    "sdk": Format(".sdk", sudoku_text.write_sdk),
    "ss": Format(".ss", sudoku_text.write_ss),
}


def is_link(text: str) -> bool:
    """Whether one line is a link, an ID or a Sudoku, though perhaps one that will be refused."""
    text = _bare(text)
    return bool(
        sudoku_text.is_line(text) or _URL.match(text) or any(r.BARE.match(text) for r in _READERS)
    )


def link_in(line: str) -> str | None:
    """The same, after any label such as "Penpa+:"."""
    if is_link(line):
        return line
    return match[0] if (match := re.search(r"https?://\S+", line)) else None


def read(source: object, told: Mapping[str, Any]) -> Read:
    """A link, or f-puzzles' JSON data.

    `told` has the user's own keys. Its `genre` may be a type, such as sudoku-anti-knight.
    """
    keys = dict(told)
    type_name = _type_named(keys.pop("genre")) if keys.get("genre") else ""
    data, warnings = (
        _read(_bare(source), type_name, keys)
        if isinstance(source, str)
        else fpuzzles.from_json(source)
    )
    if type_name:
        genre, plain = genres.genre_of_type(type_name), genres.genre_named(data["genre"])
        if not issubclass(genre, plain):
            raise InputError(f"this is a {plain.genre} puzzle, not {type_name}")
        data = implied_keys(type_name, data["grid"]) | data | {"genre": genre.genre}
    return Read(data | keys, warnings)


def _read(text: str, type_name: str, keys: Mapping[str, Any]) -> Read:
    if sudoku_text.is_line(text):
        return sudoku_text.read(text)
    is_url = bool(_URL.match(text))
    for reader in _READERS:
        if reader.LINK.search(text) if is_url else reader.BARE.match(text):
            found: Read = reader.read(text, type_name, keys)
            return found
    raise InputError(
        "this link holds no puzzle that gridprix knows, and nothing is ever fetched; if it is a "
        "short link, open it in a browser and copy the long address"
    )


def _bare(text: str) -> str:
    """Without the quotes or brackets that mail and spreadsheets put round it."""
    return text.strip().strip("\"'<>").replace("&amp;", "&")


def _type_named(name: object) -> str:
    wanted = genres.canonical(str(name))
    if wanted in tatham.GAMES:
        return tatham.GAMES[wanted]
    if wanted not in genres.all_types():
        raise InputError(unknown("type", wanted, genres.all_types()), "genre")
    return wanted
