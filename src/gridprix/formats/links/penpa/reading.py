"""From a Penpa+ drawing to a puzzle of a known genre."""

import json
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import Any

import msgspec

from gridprix import genres
from gridprix.errors import InputError
from gridprix.formats.links import common
from gridprix.formats.links.common import Data, Read
from gridprix.formats.links.penpa import envelope, prose
from gridprix.formats.links.penpa.envelope import Board
from gridprix.formats.links.penpa.marks import BLACK, THICK, THICKER, TINY_CROSS, Marks, rooms
from gridprix.formats.links.penpa.sheet import Sheet
from gridprix.formats.links.penpa.sudoku import read_sudoku
from gridprix.formats.schema import draft_from
from gridprix.grid import Cell, Edge

TAGS = ("minesweeper", "nurikabe", "tents", "fillomino", "slitherlink", "shikaku", "sudoku")
"""The genres that Penpa+ has a tag for."""
_SUDOKU_TAGS = ("classic", "killer", "arrow", "consecutive", "irregular")
_PLAIN_TAGS = ("noconflict", "alphabet", "tightfit")
_HEADER_FIELDS = 19


def read(text: str, type_name: str, told: Mapping[str, Any]) -> Read:
    try:
        return _read(envelope.unpacked(text), type_name, told)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        detail = str(error) if type(error) is ValueError and str(error).startswith("it ") else ""
        raise common.damaged("Penpa+ link", detail) from None


def _read(lines: Sequence[str], type_name: str, told: Mapping[str, Any]) -> Read:
    header, margins, _, layer, _, cells, *more = lines
    fields = [*header.split(","), *[""] * _HEADER_FIELDS]
    _require_plain_board(fields)
    rules = [line.strip() for line in prose.unescaped(fields[18]).splitlines()]
    facts, other_rules = prose.facts_in(rules)
    tags = msgspec.json.decode("".join(more[11:12]) or "[]", type=list[str])
    type_name = type_name or genres.canonical(facts.get("genre") or _tagged(fields[0], tags))
    genre = genres.genre_of_type(type_name)
    board = Board(int(fields[2]), int(fields[1]))
    common.squares(max(1, board.rows - 2), max(1, board.columns - 2))
    numbers = list(accumulate(msgspec.json.decode(cells, type=list[int])))
    board, size = _framed(board, numbers, margins if "genre" in facts else None)
    present = {place for n in numbers if isinstance(place := board.place(n), Cell)}
    sheet = Sheet(Marks(msgspec.convert(json.loads(layer), Data), board), size, present)

    own = set(genre.__struct_fields__) | ({"limit"} if genre.square else set())
    other_rules += [f"{key}: {facts.pop(key)}" for key in list(facts) if key not in {*own, "genre"}]
    data = dict(facts)
    for key, field in (("title", fields[15]), ("author", fields[16])):
        if value := prose.unescaped(field).removeprefix(f"{key.capitalize()}:").strip():
            data[key] = value
    if genre.genre == "sudoku":
        data = read_sudoku(sheet, data, type_name, told)
    else:
        data |= _read_shaped(sheet, genre.genre)
    sheet.marks.refuse_the_rest(genre.genre)
    data["genre"] = genre.genre
    if genre.genre == "scrabble" and "words" not in {**data, **told}:
        raise InputError("""the link lists no words; add them with --with 'words = ["AB", "CD"]'""")
    usual = _usual_lines(data | dict(told)) if "genre" in facts else ()
    unknown_tags = [tag for tag in tags if tag not in (*TAGS, *_SUDOKU_TAGS, *_PLAIN_TAGS)]
    words = [line for line in other_rules if line not in usual] + [
        f"Tag: {t}." for t in unknown_tags
    ]
    return Read(data, [*sheet.warnings, *common.prose_warning(words)])


def _require_plain_board(fields: Sequence[str]) -> None:
    if fields[0] not in ("square", "sudoku", "kakuro"):
        kind = "Penpa's first format" if fields[0].isdecimal() else f"a {fields[0][:20]!r} grid"
        common.unreadable([kind])
    if fields[4:7] != ["0", "1", "1"]:
        common.unreadable(["a board that is turned or mirrored"])
    if "1" in (fields[11], fields[14]):
        common.unreadable(["Sudoku's diagonals"])


def _tagged(board_kind: str, tags: Collection[str]) -> str:
    names = {"sudoku" if tag in _SUDOKU_TAGS else tag for tag in (board_kind, *tags)}
    if len(found := names.intersection(TAGS)) != 1:
        raise InputError("a Penpa+ link is only a drawing; name its type, as in --genre nurikabe")
    return found.pop()


def _framed(
    board: Board, cells: Sequence[int], margins: str | None
) -> tuple[Board, tuple[int, int]]:
    """The board with the grid's first row and column, and the grid's size.

    Our own links say where it lies. In any other it is the cells' bounding box.
    """
    places = [board.place(number) for number in cells]
    if not places or not all(isinstance(place, Cell) for place in places):
        raise ValueError("it has no cells")
    rows, columns = (
        [place[axis] for place in places if isinstance(place, Cell)] for axis in (0, 1)
    )
    if margins:
        top, bottom, left, right = msgspec.json.decode(margins, type=tuple[int, int, int, int])
        rows += top + 1, board.rows - bottom
        columns += left + 1, board.columns - right
    size = max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
    return board._replace(top=min(rows) - 1, left=min(columns) - 1), size


def _usual_lines(data: Data) -> list[str]:
    puzzle = draft_from(data)
    puzzle.validate()
    return [*puzzle.rules(), puzzle.answer_format()]


def _read_shaped(sheet: Sheet, genre: str) -> Data:
    marks, data = sheet.marks, Data()
    # In Nurikabe a black cell could as well be a piece of wall.
    if genre != "nurikabe" and (
        holes := marks.take("surface", Cell, lambda _, tone: tone == BLACK)
    ):
        sheet.cut(holes)
    marks.take("lineE", Edge, lambda e, style: style == TINY_CROSS and sheet.cells.isdisjoint(e))
    tokens = sheet.numbers()
    if genre == "tents":
        tokens |= dict.fromkeys(
            marks.take("the symbol tents", Cell, lambda c, n: n == 1 and c in sheet.cells), "T"
        )
        for key, sides in ("row_counts", ("left", "right")), ("column_counts", ("top", "bottom")):
            data |= _counts(key, *map(sheet.outside, sides))
    elif genre == "fillomino":
        circles = marks.take("the symbol circle_L", Cell, lambda _, kind: kind == 4)
        data |= {"key": list(map(str, sorted(circles, key=lambda c: c.column)))} if circles else {}
    elif genre == "different-neighbors":
        walls = marks.take("lineE", Edge, lambda _, style: style in (THICK, THICKER))
        joins = marks.take("deletelineE", Edge, lambda edge, _: edge not in walls)
        regions = rooms(sheet.cells, walls or set(sheet.inner_edges) - set(joins))
        if len(set(regions.values())) < len(regions):
            data["regions"] = sheet.text(common.numbered(regions))
    return data | {"grid": sheet.text(tokens)}


def _counts(key: str, near: Sequence[str], far: Sequence[str]) -> Data:
    counts = [{a, b} - {".", "?"} or {"."} for a, b in zip(near, far, strict=True)]
    if any(len(count) > 1 for count in counts):
        common.unreadable(["two different counts at the ends of one line"])
    text = " ".join(count.pop() for count in counts)
    return {key: text} if text.strip(". ") else {}
