"""From a Penpa+ drawing to a puzzle of a known genre."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from gridprix import genres
from gridprix.errors import InputError
from gridprix.formats.links import common
from gridprix.formats.links.common import Data, Read
from gridprix.formats.links.penpa import prose
from gridprix.formats.links.penpa.marks import THICK, THICKER, TINY_CROSS, rooms
from gridprix.formats.links.penpa.opening import Opened
from gridprix.formats.links.penpa.sheet import Sheet
from gridprix.formats.links.penpa.sudoku import read_sudoku
from gridprix.formats.schema import from_dict
from gridprix.grid import Cell, Edge

TAGS = ("minesweeper", "nurikabe", "tents", "fillomino", "slitherlink", "shikaku", "sudoku")
"""The genres that Penpa+ has a tag for."""
_SUDOKU_TAGS = {
    "classic": "grid",
    "killer": "cages",
    "arrow": "arrows",
    "consecutive": "consecutive",
    "irregular": "regions",
}
"""The key that bears each of them out."""
_PLAIN_TAGS = ("noconflict", "alphabet", "tightfit")


def read(text: str, type_name: str, told: Mapping[str, Any]) -> Read:
    try:
        return _read(Opened(text), type_name, told)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        detail = str(error) if type(error) is ValueError and str(error).startswith("it ") else ""
        raise common.damaged("Penpa+ link", detail) from None


def _read(link: Opened, type_name: str, told: Mapping[str, Any]) -> Read:
    stated = prose.genre_in(link.rules)
    type_name = type_name or stated or _tagged([link.board_kind, *link.tags])
    genre = genres.genre_named(stated) if stated else genres.genre_of_type(type_name)
    facts, words = prose.facts_in(link.rules, genre)
    sheet, data = link.sheet(is_ours=bool(stated)), facts | link.credits()
    if genre.genre == "sudoku":
        data = read_sudoku(sheet, data, type_name, told)
    else:
        data |= _read_shaped(sheet, genre.genre)
    sheet.marks.refuse_the_rest(genre.genre)
    data["genre"] = genre.genre
    whole = data | dict(told)
    if genre.genre == "scrabble" and "words" not in whole:
        raise InputError("""the link lists no words; add them with --with 'words = ["AB", "CD"]'""")
    if stated:
        puzzle = from_dict(whole)
        usual = {*puzzle.rules(), puzzle.answer_format()}
        words = [line for line in words if line not in usual]
    if link.has_background():
        sheet.warnings.append("Its background picture is left out, with any clue in it.")
    words += (f"Tag: {tag}." for tag in _unexplained(link.tags, whole))
    return Read(data, [*sheet.warnings, *common.prose_warning(words)])


def _tagged(tags: Collection[str]) -> str:
    names = {"sudoku" if tag in _SUDOKU_TAGS else tag for tag in tags}
    if len(found := names.intersection(TAGS)) != 1:
        raise InputError("a Penpa+ link is only a drawing; name its type, as in --genre nurikabe")
    return found.pop()


def _unexplained(tags: Collection[str], data: Data) -> Iterator[str]:
    """The tags that say more than was read, or something else."""
    for tag in tags:
        is_borne_out = data["genre"] == "sudoku" and _SUDOKU_TAGS.get(tag) in data
        if not (is_borne_out or tag in _PLAIN_TAGS or tag == data["genre"].partition("-")[0]):
            yield tag


def _read_shaped(sheet: Sheet, genre: str) -> Data:
    marks, data = sheet.marks, Data()
    if genre != "nurikabe":  # There a black cell could as well be a piece of wall.
        sheet.cut_black_cells()
    if not genre.startswith("slitherlink"):  # There a line at the rim may be a given one.
        sheet.take_outline()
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
