"""Lists of words, as people keep them."""

import csv
import re

from gridprix.errors import InputError
from gridprix.formats.files import StrPath, name_of, read_text
from gridprix.grid import tidy

_BULLET = re.compile(r"(?:[-*+•◦▪·–—]|\(?\d+[.):]|\d+(?=\s))\s*")
_NO_WORDS = re.compile(r"(#|```|SEP=).*|[-=_*,;\s\"]*")
_HEADING = re.compile(r"WORDS?|WORD ?LIST")
_DELIMITER = re.compile(r"[,;\t]")

_Lines = list[tuple[int, str]]


def load_words(path: StrPath, most: int) -> tuple[str, ...]:
    """The words in a file, which may have a title or be a table."""
    try:
        text = read_text(path)
        return _words(_word_column(_untitled(_lines(text), text.splitlines())), most)
    except InputError as error:
        raise error.within(name_of(path)) from None


def words_in(text: str, most: int) -> tuple[str, ...]:
    """Words in capitals, in order and once each. Lines that start with # are comments.

    Where lines or commas part the words, a space lies within one: NEW YORK is NEWYORK.
    """
    return _words(_lines(text), most)


def _lines(text: str) -> _Lines:
    lines = ((n, line.strip(" ")) for n, line in enumerate(tidy(text).splitlines(), 1))
    return [(n, line) for n, line in lines if not _NO_WORDS.fullmatch(line.strip())]


def _untitled(lines: _Lines, written: list[str]) -> _Lines:
    """The lines without headings, which would pass for words."""
    kept = [(n, line) for n, line in lines if not line.rstrip(',;\t"').endswith(":")]
    has_title, lines = kept[:1] != lines[:1], kept
    for index, (_, line) in enumerate(lines[:3]):
        # A lone WORD further down a list is just a word, and no header.
        if _heading_in(line) is not None and (index == 0 or _is_header(line, lines[:index])):
            return lines[index:]
    if has_title or len(lines) < 3:
        return lines
    (number, first), *rest = lines
    bullets = [bool(_BULLET.match(line.strip())) for _, line in lines]
    if re.fullmatch(r"[-=]{3,}", written[number].strip()) or (all(bullets[1:]) and not bullets[0]):
        return rest
    if not written[number].strip(' ,;\t"') and rest[-1][0] - rest[0][0] == len(rest) - 1:
        cause = f"{first[:40]!r} stands apart like a title; put # before it, or close the gap"
        raise InputError(cause, line=number)
    return lines


def _heading_in(line: str) -> int | None:
    """The column that is headed "word"."""
    cells = (cell.strip(' "') for cell in _DELIMITER.split(line))
    return next((n for n, cell in enumerate(cells) if _HEADING.fullmatch(cell)), None)


def _is_header(line: str, above: _Lines) -> bool:
    """Whether the line has several cells, and those above it have one each, as titles do."""
    several = [bool(_DELIMITER.search(text.strip(",;\t"))) for _, text in [*above, (0, line)]]
    return several[-1] and not any(several[:-1])


def _word_column(lines: _Lines) -> _Lines:
    if len(lines) < 2 or (column := _heading_in(lines[0][1])) is None:
        _require_one_column(lines)
        return lines
    if not (delimiter := _DELIMITER.search(lines[0][1])):
        return lines[1:]
    found = []
    for number, line in lines[1:]:
        try:
            cells = next(csv.reader([line], delimiter=delimiter[0], skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"this is not a row of a table: {error}", line=number) from None
        found.append((number, "".join(cells[column : column + 1]) + ","))
    return found


def _require_one_column(lines: _Lines) -> None:
    """A spreadsheet's further columns may be notes. It has no space after a comma, as people do."""
    rows = [re.split(r"[,;](?! )|\t", line) for _, line in lines]
    counts = {sum(any(map(str.isalpha, cell)) for cell in row) for row in rows}
    if len(rows) > 1 and len(set(map(len, rows))) == 1 and max(counts) > 1:
        cause = (
            "this table has several columns; head the right one Word, or put a word on each line"
        )
        raise InputError(cause, line=lines[0][0])


def _words(lines: _Lines, most: int) -> tuple[str, ...]:
    lines = [(n, _unbulleted(line)) for n, line in lines]
    undelimited = not any(_DELIMITER.search(line) for _, line in lines)
    if undelimited and len(lines) > 1 and all(len(line.split()) > 2 for _, line in lines):
        cause = "each line has several words; put commas between them, or after each phrase"
        raise InputError(cause, line=lines[0][0])
    words: dict[str, None] = {}
    for number, line in lines:
        for part in line.split() if undelimited and len(lines) == 1 else _DELIMITER.split(line):
            word = re.sub(r"[\s\-‐–'‘’\"“”]", "", _unbulleted(part))
            if word.isalpha() and len(word) > 1:
                words[word] = None
            elif word and not (word.isdecimal() and _DELIMITER.search(line)):  # A table's numbers.
                raise InputError(f"{part[:40]!r} is not a word of two or more letters", line=number)
    if not words:
        raise InputError("no words are listed")
    if len(words) > most:
        raise InputError(f"{len(words):,} words are over the limit of {most:,}")
    return tuple(words)


def _unbulleted(text: str) -> str:
    bullet = _BULLET.match(text := text.strip())
    return text[bullet.end() :] if bullet else text
