"""The boundary of a set of cells, as closed paths."""

from collections.abc import Iterable, Iterator

from gridprix.grid import Cell, Point

Heading = tuple[int, int]


def trace(cells: Iterable[Cell], inset: float = 0) -> Iterator[list[Point]]:
    """The corners of the outline and of each hole, moved `inset` towards the cells."""
    sides = _sides(cells)
    for start in sorted(sides):
        if start not in sides:
            continue
        corners, side = [], start
        while True:
            x, y, (dx, dy) = side
            x, y = x + dx, y + dy
            # Turning right first keeps apart the cells that touch only at a corner.
            turns = ((-dy, dx), (dx, dy), (dy, -dx))
            side = next((x, y, turn) for turn in turns if (x, y, turn) in sides)
            sides.remove(side)
            ex, ey = side[2]
            if (ex, ey) != (dx, dy):
                corners.append(Point(x - inset * (dy + ey), y + inset * (dx + ex)))
            if side == start:
                break
        yield corners


def _sides(cells: Iterable[Cell]) -> set[tuple[int, int, Heading]]:
    """Each side on the boundary: where it starts, and the heading with its cell on the right."""
    inside = set(cells)
    sides: set[tuple[int, int, Heading]] = set()
    for cell in inside:
        x, y = cell.column, cell.row
        up, left, right, down = cell.sides()
        around = {
            up: (x - 1, y - 1, (1, 0)),
            right: (x, y - 1, (0, 1)),
            down: (x, y, (-1, 0)),
            left: (x - 1, y, (0, -1)),
        }
        sides.update(side for neighbour, side in around.items() if neighbour not in inside)
    return sides
