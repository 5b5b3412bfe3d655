"""Sudoku's variants, as Penpa+ draws them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gridprix.formats.links import common
from gridprix.formats.links.common import Data
from gridprix.formats.links.penpa import prose
from gridprix.formats.links.penpa.envelope import (
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    TOP_LEFT,
    TOP_RIGHT,
    Corner,
)
from gridprix.formats.links.penpa.marks import BLACK, THICK, THICKER, Marks, rooms
from gridprix.formats.links.penpa.sheet import Sheet
from gridprix.grid import Cell, Edge, pieces

_SIDES = ("left", "right", "top", "bottom")
_GUESSES = {
    "consecutive": ("sudoku-consecutive", "The bars were read as Consecutive, with none left out."),
    "extra_regions": ("sudoku-extra-region", "The shaded cells were read as extra regions."),
}
"""Marks that other variants use too: the type that settles it, and the warning without it."""


def read_sudoku(sheet: Sheet, facts: Data, type_name: str, told: Mapping[str, Any]) -> Data:
    marks, size = sheet.marks, sheet.height
    if len(sheet.cells) != size * size or sheet.width != size:
        common.unreadable(["a Sudoku that is not a whole square"])
    sheet.take_outline()
    is_ours = "genre" in facts
    data = dict(facts) if is_ours else common.implied_keys(type_name, sheet.text({})) | facts
    somewhere = data.pop("somewhere", [prose.ALL] if type_name == "sudoku-somewhere" else [])
    if limit := data.pop("limit", None):
        data["bust"] = {"limit": limit}
    tokens = sheet.numbers()
    if {**data, **told}.get("triominoes"):
        tokens |= dict.fromkeys(marks.take("surface", Cell, lambda _, tone: tone == BLACK), "X")
    if split := list(marks.take("split", Cell)):
        data = {"digits": f"0-{size}"} | data | {"split": common.named(split)}
        tokens |= _halves(marks, split)
    if walls := marks.take("lineE", Edge, lambda _, style: style in (THICK, THICKER)):
        data |= common.layout(size, rooms(sheet.cells, walls))
    else:
        data["box"] = f"1x{size}"
        if not is_ours:
            sheet.warnings.append("No boxes are drawn, so it was read as a Latin square.")
    if bars := marks.take("the symbol bars_G", Edge):
        data["consecutive"] = [common.named(bar) for bar in bars]
    if "bust" in data:
        sides = {side: " ".join(sheet.outside(side)) for side in _SIDES}
        data["bust"] |= {side: clues for side, clues in sides.items() if clues.strip(". ")}
    paths = marks.take_paths("arrows")
    lists = {
        "arrows": [{"circle": str(p[0]), "path": " ".join(map(str, p[1:]))} for p in paths],
        "extra_regions": list(map(common.named, _extra_regions(sheet))),
        **_cages(marks, somewhere),
    }
    data |= {key: some for key, some in lists.items() if some}
    if not is_ours:
        sheet.warnings += (
            guess for key, (name, guess) in _GUESSES.items() if key in data and type_name != name
        )
    return data | {"grid": sheet.text(tokens)}


def _halves(marks: Marks, split: Collection[Cell]) -> dict[Cell, str]:
    ends = (TOP_LEFT, BOTTOM_RIGHT)
    digits = marks.take(
        "numberS",
        Corner,
        lambda at, text: at.cell in split and at.which in ends and text.isdecimal(),
    )
    halved = {corner.cell for corner in digits}
    return {cell: "/".join(digits.get(Corner(cell, end), ".") for end in ends) for cell in halved}


def _cages(marks: Marks, somewhere: Collection[str]) -> Mapping[str, list[Data]]:
    cages = sorted(map(sorted, marks.take_paths("killercages")), key=lambda cells: cells[0])
    caged, firsts = {cell for cage in cages for cell in cage}, {cage[0] for cage in cages}
    marks.take("cage", Corner, lambda corner, _: corner.cell in caged)
    found: dict[str, list[Data]] = {"cages": [], "somewhere": []}
    for cage in cages:
        corners = [Corner(cage[0], TOP_LEFT), Corner(cage[0], BOTTOM_LEFT)]
        label = _label(marks, [*corners, *(Corner(c, TOP_LEFT) for c in cage if c not in firsts)])
        cells = {"cells": common.named(cage)}
        if prose.ALL in somewhere or str(cage[0]) in somewhere:
            found["somewhere"].append({"digit": label} | cells)
        else:
            found["cages"].append(cells if label is None else {"sum": label} | cells)
    return found


def _label(marks: Marks, corners: list[Corner]) -> int | None:
    """The first number in any of these corners."""
    numbers = (text for corner in corners if (text := marks.take_number(corner)))
    return next(map(int, numbers), None)


def _extra_regions(sheet: Sheet) -> Iterator[Collection[Cell]]:
    """By their small letters; or else by colour, and then by touch."""
    marks, size = sheet.marks, sheet.height
    shaded = marks.take("surface", Cell, lambda c, tone: c in sheet.cells and tone != BLACK)
    letters = marks.take(
        "numberS", Corner, lambda at, text: at.which == TOP_RIGHT and text.isalpha()
    )
    shaded |= {at.cell: BLACK for at in letters if at.cell not in shaded}
    groups: dict[str, dict[Cell, tuple[Cell, ...]]] = defaultdict(dict)
    for cell, tone in shaded.items():
        names = letters.get(Corner(cell, TOP_RIGHT), [str(tone)])
        for name in names:
            groups[name][cell] = cell.sides()
    for _, group in sorted(groups.items()):
        for region in [group] if letters or len(group) == size else pieces(group, group):
            if len(region) != size and not letters:
                common.unreadable([f"the shaded cells at {min(region)}, which are no extra region"])
            yield region
