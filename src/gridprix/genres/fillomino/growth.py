"""The cells that numbered regions must take for want of room, found before any clause is made."""

from collections import deque
from collections.abc import Mapping

from gridprix.grid import Cell, Grid, rim

# Larger regions are left to the solver, since a look at one costs the square of its area.
_LARGEST = 30


def grown(grid: Grid) -> Mapping[Cell, int]:
    """The clues, and areas that hold in every solution."""
    sides, areas = grid.shape.sides, dict(grid.numbers)
    # A finished region keeps others of its area away.
    barred: set[tuple[Cell, int]] = set()

    # Both floods stop at a count of cells, which `reach` cannot do.
    def room(piece: list[Cell], area: int, without: Cell | None = None) -> list[Cell]:
        """The nearest cells that a piece could spread to, until there are enough."""
        cells = list(piece)
        for cell in cells:
            if len(cells) >= area:
                break
            cells += [
                n
                for n in sides[cell]
                if areas.get(n, area) == area
                and n != without
                and (n, area) not in barred
                and n not in cells
            ]
        return cells

    pending = deque(areas)
    while pending:
        start = pending.popleft()
        if (area := areas[start]) > _LARGEST:
            continue
        piece = [start]
        for cell in piece:
            if len(piece) <= area:
                piece += [n for n in sides[cell] if areas.get(n) == area and n not in piece]
        exits = [cell for cell in rim(piece, sides) if cell not in areas]
        if len(piece) >= area:
            changed = [cell for cell in exits if (cell, area) not in barred]
            barred.update((cell, area) for cell in changed)
        else:
            nearest = room(piece, area)
            changed = [c for c in exits if c in nearest and len(room(piece, area, c)) < area]
            areas.update(dict.fromkeys(changed, area))
        pending.extend(cell for cell in rim(changed, sides) if cell in areas)
    return areas
