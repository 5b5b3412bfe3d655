"""The packing of a Penpa+ link, and the numbers of its points."""

import base64
import re
import zlib
from typing import NamedTuple
from urllib.parse import unquote

from gridprix.formats.links import common
from gridprix.grid import Cell, Edge, Point

PAGE = "https://swaroopg92.github.io/penpa-edit/"

TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = range(4)

_WORDS = """
    9 qa  Q pu_q  A pu_a  G grid  M edit_mode  S surface  L line  E lineE  W wall  C cage  N number
    1 numberS  Y symbol  P special  B board  R command_redo  U command_undo  8 command_replay
    F freeline  2 freelineE  T thermo  3 arrows  D direction  0 squareframe  5 polygon
    4 deletelineE  6 killercages  7 nobulbthermo  _ __a
"""
_LONG = {short: f'"{word}"' for short, word in re.findall(r"(\w) (\w+)", _WORDS)}
_LONG |= {"O": "null", "Z": "z"}


def unpacked(link: str) -> list[str]:
    """The lines of the puzzle's part. Raises ValueError if it is damaged."""
    if not (data := re.search(r"[#?&]p=([^&#]*)", link)):
        raise ValueError("it has no p=")
    text = inflated(data[1])
    return re.sub("z(.)", lambda pair: _LONG.get(pair[1], pair[0]), text).split("\n")


def inflated(data: str) -> str:
    packed = base64.b64decode(unquote(data).replace(" ", "+") + "===")
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        text = inflater.decompress(packed, common.MAX_INFLATED + 1)
    except zlib.error:
        raise ValueError("it does not unpack") from None
    if len(text) > common.MAX_INFLATED:
        common.too_large()
    if not inflater.eof:
        raise ValueError("it ends too soon")
    return text.decode()


def link(lines: list[str], answer: str | None) -> str:
    puzzle = _packed("\n".join(lines).replace("z", "zZ"))
    return f"{PAGE}#m=solve&p={puzzle}" + (f"&a={_packed(answer)}" if answer else "")


def _packed(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9, -zlib.MAX_WBITS)).decode()


class Corner(NamedTuple):
    """A place just inside a cell's corner."""

    cell: Cell
    which: int


Place = Cell | Edge | Point | Corner


class Board(NamedTuple):
    """Its rows and columns include the margins, and two hidden rings lie round them."""

    rows: int
    columns: int
    top: int = 0
    left: int = 0
    """How many come before the grid's first."""

    @property
    def _stride(self) -> int:
        return self.columns + 4

    @property
    def _area(self) -> int:
        return self._stride * (self.rows + 4)

    @property
    def middle(self) -> int:
        cell = Cell((self.rows + 1) // 2 - self.top, (self.columns + 1) // 2 - self.left)
        zone = {(0, 0): 1, (0, 1): 2, (1, 0): 3, (1, 1): 0}[self.rows % 2, self.columns % 2]
        return self.number(cell) + zone * self._area

    def number(self, place: Place) -> int:
        match place:
            case Corner(cell, which):
                return 4 * (self._area + self.number(cell)) + which
            case Edge(cell, _):
                return (3 if place.upright else 2) * self._area + self.number(cell)
            case Point(x, y):
                return self._area + self.number(Cell(int(y), int(x)))
        return (place.row + self.top + 1) * self._stride + place.column + self.left + 1

    def place(self, number: int) -> Place | None:
        """None for the places that no genre uses."""
        zone, index = divmod(number, self._area)
        if 4 <= zone < 8:
            index = number // 4 - self._area
        row, column = divmod(index, self._stride)
        cell = Cell(row - self.top - 1, column - self.left - 1)
        places: list[Place] = [
            cell,
            Point(cell.column, cell.row),
            Edge(cell, cell.step(1, 0)),
            Edge(cell, cell.step(0, 1)),
            *[Corner(cell, number % 4)] * 4,
        ]
        return places[zone] if 0 <= zone < len(places) else None

    def segment(self, *ends: Place) -> str:
        return ",".join(map(str, sorted(map(self.number, ends))))
