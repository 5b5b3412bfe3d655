"""What can be said of a draft, and drawn of it, whether or not it is valid."""

import re
from contextlib import suppress

from msgspec.structs import replace

from gridprix.engine.picture import picture
from gridprix.errors import InputError
from gridprix.genre import Puzzle
from gridprix.grid import Cell, Grid
from gridprix.scene import Legend, Scene, board, printed
from gridprix.scene.palette import SCREEN
from gridprix.scene.svg import figure


def problem(draft: Puzzle) -> InputError | None:
    try:
        draft.validate()
    except InputError as error:
        return error
    return None


def worsened(before: Puzzle, after: Puzzle) -> InputError | None:
    """The problem that a change has brought, if any."""
    new = problem(after)
    return new if new and str(new) != str(problem(before)) else None


def cells_at_fault(draft: Puzzle, error: InputError) -> list[str]:
    """Those that the error names, or else those of the list's entry that it is about."""
    text = error.cause
    if entry := re.fullmatch(r"(\w+)\[(\d+)\]", error.key):
        text += repr(getattr(draft, entry[1])[int(entry[2]) - 1])
    return re.findall(r"r\d+c\d+", text)


def scene_of(draft: Puzzle, written: Grid | None = None) -> Scene:
    if problem(draft) is None:
        return picture(draft, written)
    # A genre need only draw valid puzzles, so less is shown until something can be.
    for simpler in (draft, replace(draft, key=())):
        with suppress(InputError, LookupError, ValueError):
            return picture(simpler)
    return Scene(draft.grid.height, draft.grid.width, (*board(draft.shape), *printed(draft.grid)))


def drawing(draft: Puzzle, written: Grid | None = None) -> str:
    """Without the legends, which the page has as fields."""
    scene = scene_of(draft, written)
    items = tuple(item for item in scene.items if not isinstance(item.glyph, Legend))
    return figure(scene._replace(items=items), SCREEN).svg


def frame(grid: Grid) -> list[Cell]:
    """Every square, whether it is a cell or a gap."""
    return [Cell(r, c) for r in range(1, grid.height + 1) for c in range(1, grid.width + 1)]
