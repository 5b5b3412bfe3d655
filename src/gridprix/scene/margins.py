"""What stands outside everything else: the key's arrows, and legends."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridprix.grid import Point
from gridprix.scene.glyphs import fragment
from gridprix.scene.items import Item, Legend, Pointer
from gridprix.scene.palette import Palette
from gridprix.scene.pen import (
    Box,
    breadth,
    line,
    mirrored,
    moved,
    rectangle,
    solid,
    through,
    units,
    write,
)

_ARROW = mirrored([(0, 0), (0.17, -0.26), (0.055, -0.26), (0.055, -0.48)])
_SIZE = 0.36
_LEADING, _BULLET, _GUTTER = 0.6, 0.5, 0.4


class Part(NamedTuple):
    svg: str
    box: Box


def pointer(glyph: Pointer, at: Point, clear: Box, palette: Palette) -> Part:
    """An arrow at the row or column of `at`, from outside `clear`."""
    width = breadth(glyph.label, _SIZE)
    if glyph.along == "row":
        tip = Point(clear.left - 0.05, at.y)
        arrow = moved(((y, x) for x, y in _ARROW), tip)
        label = write(glyph.label, Point(tip.x - 0.56, tip.y), _SIZE, palette.ink, 700, "end")
        box = Box(tip.x - 0.56 - width, tip.y - 0.2, tip.x, tip.y + 0.2)
    else:
        tip = Point(at.x, clear.top - 0.05)
        arrow = moved(_ARROW, tip)
        label = write(glyph.label, Point(tip.x, tip.y - 0.72), _SIZE, palette.ink, 700)
        box = Box(tip.x - width / 2, tip.y - 0.92, tip.x + width / 2, tip.y)
    return Part(solid(through(arrow, closed=True), palette.ink) + label, box)


def legends(
    glyphs: Sequence[Legend], grid: Point, clear: Box, beside: bool, palette: Palette
) -> Iterator[Part]:
    """Legends under, or `beside`, a grid whose far corner is `grid`."""
    # A large grid is printed with small cells, and its words must not shrink with them.
    scale = max(1, max(grid) / 13)
    x, y = (clear.right + 0.5, 0.0) if beside else (0.0, clear.bottom + 0.15 * scale)
    room = grid.y / scale - _LEADING * (len(glyphs) - 1)
    for legend in glyphs:
        rows = max(1, int(room / _LEADING)) if beside else _fewest_rows(legend, grid.x / scale)
        columns = _columns(legend, rows)
        svg = "".join(_entries(legend, columns, palette))
        width, height = _width(legend, columns) * scale, len(columns[0]) * _LEADING * scale
        placed = f'<g transform="translate({units(x, y)}) scale({scale:.4g})">{svg}</g>'
        yield Part(placed, Box(x, y, x + width, y + height))
        y += height


def _columns(legend: Legend, rows: int) -> list[Sequence[str]]:
    return [legend.entries[i : i + rows] for i in range(0, len(legend.entries), rows)]


def _fewest_rows(legend: Legend, width: float) -> int:
    most = len(legend.entries)
    return next((n for n in range(1, most) if _width(legend, _columns(legend, n)) <= width), most)


def _spacing(legend: Legend) -> float:
    """Words to be ticked off are spaced out, so that their letters are easy to count."""
    return 0.04 if legend.bullet == "box" else 0


def _width(legend: Legend, columns: Sequence[Sequence[str]]) -> float:
    texts = (max(breadth(entry, _SIZE, _spacing(legend)) for entry in c) for c in columns)
    return sum(texts) + len(columns) * (_GUTTER + (_BULLET if legend.bullet else 0)) - _GUTTER


def _entries(legend: Legend, columns: Sequence[Sequence[str]], palette: Palette) -> Iterator[str]:
    x = 0.0
    for column in columns:
        for row, entry in enumerate(column):
            y = (row + 0.5) * _LEADING
            if legend.bullet == "box":
                yield line(rectangle(Point(x + 0.2, y), 0.27, 0.27), palette.ink, 0.022)
            elif legend.bullet:
                symbol = fragment(Item(Point(0, 0), legend.bullet), palette)
                yield f'<g transform="translate({units(x + 0.2, y)}) scale(0.65)">{symbol}</g>'
            start = Point(x + _BULLET if legend.bullet else x, y)
            yield write(entry, start, _SIZE, palette.ink, 600, "start", _spacing(legend))
        x += _width(legend, [column]) + _GUTTER
