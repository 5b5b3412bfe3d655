"""Reading submissions from a CSV file, as spreadsheets save it."""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from math import inf
from typing import NamedTuple, TextIO

from gridprix.errors import InputError
from gridprix.formats.files import StrPath, opened, require_text
from gridprix.formats.places import fold
from gridprix.grid import tidy
from gridprix.scoring.rules import CLAIM, Submission
from gridprix.words import listed

MAX_SHEET = 50_000_000
"""Characters in a file of submissions, or of results."""
HEADER_WITHIN = 20
"""The header is looked for in this many rows."""
COLUMNS = ("player", "seconds", "puzzle", "answer")
EXTRA = "extra_seconds"

_TIME = re.compile(
    r"""(?: (\d\d?) : (?=[0-5]?\d:) )?              # hours
        (?: (\d{1,4}) : (?=[0-5]\d(?![\dE])) )?     # minutes
        ( \d{1,9} (?:\.\d+)? (?:E[-+]?0?\d)? )      # seconds
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ROUNDED_OFF = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
# An apostrophe tells a spreadsheet that what follows is text, and no formula.
_FORMULA_GUARD = re.compile(r"^'(?=[-=+@])")


class Sheet(NamedTuple):
    submissions: list[Submission]
    extra_seconds: dict[str, float]


class _Header(NamedTuple):
    row: int
    delimiter: str
    names: list[str]
    width: int
    """Up to the last column that has a name."""


class _Clock(NamedTuple):
    """What it takes to read a time."""

    delimiter: str
    minutes: float


def read_sheet(path: StrPath, puzzles: Collection[int], minutes: float = inf) -> Sheet:
    """The rows of a round that lasts so many `minutes`."""
    with opened(path) as stream:
        lines = lines_of(stream)
        head = list(islice(lines, 10 * HEADER_WITHIN))  # A title's cell may hold several lines.
        header = _header(head)
        clock = _Clock(header.delimiter, minutes)
        sheet = Sheet([], {})
        spellings: dict[str, str] = {}
        for row, cells in islice(_rows(chain(head, lines), header.delimiter), header.row, None):
            if "".join(cells).strip() and not _is_header_again(cells, header):
                try:
                    _add(sheet, _named(cells, header), puzzles, clock)
                    _require_one_spelling(sheet.submissions[-1].player, spellings)
                except InputError as error:
                    place = f"row {row}, column {error.key}" if error.key else f"row {row}"
                    raise InputError(error.cause, place) from None
        return sheet


def lines_of(stream: TextIO) -> Iterator[str]:
    """The lines as they are read, while they are text and within the limit."""
    room, number = MAX_SHEET, 0
    while line := stream.readline(room + 1):
        room, number = room - len(line), number + 1
        if room < 0:
            raise InputError(f"the text is over the limit of {MAX_SHEET:,} characters")
        try:
            require_text(line, MAX_SHEET)
        except InputError as error:
            raise InputError(error.cause, line=number) from None
        yield line.removeprefix("\ufeff")  # Files that were joined each bring their own mark.


def player_name(text: str) -> str:
    """A name as it is compared: with plain single spaces, and its accents stored one way."""
    return unicodedata.normalize("NFC", " ".join(text.replace("\u200b", "").split()))


def _rows(
    lines: Iterable[str], delimiter: str, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    row = 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for row, cells in enumerate(reader, 1):
            yield row, cells
    except csv.Error as error:
        cause = f"a quotation mark is out of place or never closed ({error})"
        raise InputError(cause, f"row {row + 1}") from None


def _header(head: list[str]) -> _Header:
    """The first row that names the columns. It shows the delimiter, so `sep=;` is just a title."""
    found = []
    for delimiter in ",;\t":
        with suppress(InputError):  # It may be the wrong delimiter.
            for row, cells in islice(_rows(head, delimiter, strict=False), HEADER_WITHIN):
                names = [fold(cell) for cell in cells]
                width = max((n for n, name in enumerate(names, 1) if name), default=0)
                found.append(_Header(row, delimiter, names, width))
    header = max(found, key=lambda h: sum(name in h.names for name in COLUMNS), default=None)
    needed = f"the columns {listed(COLUMNS)}"
    if header is None or not set(COLUMNS) & set(header.names):
        raise InputError(
            f"there is no header; one of the first {HEADER_WITHIN} rows must name {needed}"
        )
    if missing := [name for name in COLUMNS if name not in header.names]:
        raise InputError(
            f"the header lacks {listed(missing)}; it needs {needed}", f"row {header.row}"
        )
    for name in (*COLUMNS, EXTRA):
        if header.names.count(name) > 1:
            raise InputError(f"the column {name} is given twice", f"row {header.row}")
    return header


def _is_header_again(cells: list[str], header: _Header) -> bool:
    """As where several markers' files were joined."""
    return [fold(cell) for cell in cells[: header.width]] == header.names[: header.width]


def _require_one_spelling(player: str, spellings: dict[str, str]) -> None:
    if (earlier := spellings.setdefault(player.casefold(), player)) != player:
        cause = f"{player[:60]!r} and {earlier[:60]!r} differ only in letter case"
        raise InputError(f"{cause}; spell one player alike, or tell two apart", "player")


def _named(cells: list[str], header: _Header) -> dict[str, str]:
    values = dict(zip(header.names, map(str.strip, cells), strict=False))
    surplus = [cell.strip() for cell in cells[header.width :] if cell.strip()]
    if header.names[header.width - 1] == "answer":
        values["answer"] = ",".join([values.get("answer", ""), *surplus])
    elif surplus or len(cells) > len(header.names):
        raise InputError("there are more cells than columns; put the answer in double quotes")
    return values


def _add(sheet: Sheet, values: dict[str, str], puzzles: Collection[int], clock: _Clock) -> None:
    player = player_name(_FORMULA_GUARD.sub("", values.get("player", "")))
    if not player:
        raise InputError("the name is missing", "player")
    seconds = _seconds(values.get("seconds", ""), "seconds", clock)
    puzzle = _puzzle(values.get("puzzle", ""), puzzles)
    answer = "" if puzzle == CLAIM else _answer(values.get("answer", ""))
    sheet.submissions.append(Submission(player, seconds, puzzle, answer))
    if values.get(EXTRA):
        extra = _seconds(values[EXTRA], EXTRA, clock)
        if (earlier := sheet.extra_seconds.setdefault(player, extra)) != extra:
            raise InputError(f"an earlier row gives this player {earlier:g} extra seconds", EXTRA)


def _seconds(text: str, column: str, clock: _Clock) -> float:
    text = tidy(text) if not text.isascii() else text
    if clock.delimiter != ";" and re.fullmatch(r"[1-9]\d?,\d{3}", text):
        cause = f"the comma in {text} could mark thousands; leave it out, or use a decimal point"
        raise InputError(cause, column)
    if clock.delimiter == ";" and re.fullmatch(r"[1-9]\d?\.\d{3}", text):
        cause = f"the point in {text} could mark thousands; leave it out, or use a decimal comma"
        raise InputError(cause, column)
    match = _TIME.fullmatch(text.removeprefix("'").replace(",", "."))
    if not match:
        raise InputError(f"expected a time such as 3222 or 0:53:42, not {text[:60]!r}", column)
    hours, minutes, seconds = map(float, match.groups("0"))
    if hours >= 24:  # What a spreadsheet makes of 53:42.
        cause = f"{text[:60]} is a day or more; write minutes as in 0:53:42, or give seconds"
        raise InputError(cause, column)
    if hours and not seconds and 60 * hours + minutes > 2 * clock.minutes:  # And of 12:30.
        cause = f"{text[:60]} is hours after the round; write minutes as in 0:12:30, or seconds"
        raise InputError(cause, column)
    return 3600 * hours + 60 * minutes + seconds


def _puzzle(text: str, puzzles: Collection[int]) -> int:
    if text.lower() == "claim":
        return CLAIM
    match = re.fullmatch(r"(\d{1,9})([.,]0+)?", text)
    if not match or int(match[1]) not in puzzles:
        choices = f"a number from {min(puzzles, default=1)} to {max(puzzles, default=1)}, or claim"
        raise InputError(f"unknown puzzle {text[:60]!r}; expected {choices}", "puzzle")
    return int(match[1])


def _answer(text: str) -> str:
    if not text.startswith("'") and (rounded := _ROUNDED_OFF.search(text)):
        cause = f"a spreadsheet has turned the answer into {rounded[0][:60]}, and lost its digits"
        raise InputError(f"{cause}; format the column as text and enter it again", "answer")
    return text.removeprefix("'")
