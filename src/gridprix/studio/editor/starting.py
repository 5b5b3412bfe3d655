"""Where a draft comes from: an empty grid, or the generator."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gridprix import formats, genres, setting
from gridprix.engine.rating import HARDEST_LEVEL, rate
from gridprix.errors import InputError
from gridprix.genre import Puzzle
from gridprix.grid.outlines import OUTLINES
from gridprix.making import SYMMETRIES, Unmet
from gridprix.setting.request import shape_named
from gridprix.studio.editor.drafts import problem
from gridprix.studio.editor.reshaping import MAX_SIDE

_SECONDS = 120
_USUAL_SIZE = "10x10"


def choices() -> dict[str, Any]:
    types = [
        {"name": name, "title": g.presets[name].title, "square": g.square, "size": _size(g, name)}
        for name, g in genres.all_types().items()
    ]
    return {
        "types": types,
        "shapes": list(OUTLINES),
        "difficulties": list(HARDEST_LEVEL),
        "symmetries": list(SYMMETRIES),
    }


def _size(genre: type[Puzzle], name: str) -> str:
    with suppress(InputError):  # It has no generator.
        if genre.square:
            return genre.maker().usual_shape(name)
    return _USUAL_SIZE


class Start(Struct):
    type: str
    shape: str = ""
    """A built-in shape, or a size."""
    difficulty: str = ""
    """If given, a puzzle is generated."""

    def draft(self) -> Puzzle:
        genre = genres.genre_of_type(self.type)
        shape = self.shape.strip().lower() or _size(genre, self.type)
        grid = shape_named(shape, MAX_SIDE**2)
        if grid is None or (genre.square and not len(grid) == grid.height**2 == grid.width**2):
            example = "9" if genre.square else "10x12"
            raise InputError(f"{shape[:40]!r} is not a size for this type, such as {example}")
        if not self.difficulty:
            return genre.blank(self.type, grid)
        request = setting.Request(type=self.type, difficulty=self.difficulty)
        return _generated(request, genre.blank(self.type, grid), keep_clues=False)


class Paste(Struct):
    text: str
    type: str = ""
    """For a link that does not say."""

    def read(self) -> tuple[Puzzle, Sequence[str]]:
        return formats.entry_in(self.text, self.type).read()


def finished(draft: Puzzle, type_name: str, difficulty: str, symmetry: str) -> Puzzle:
    """The draft with as many clues added as make it unique and fair."""
    if (fault := problem(draft)) and draft.grid.clues:
        raise InputError(f"first mend the draft: {fault.cause}")
    if not fault and rate(draft, timeout=_SECONDS).guessing is False:
        raise InputError("it is unique already, and needs no guessing")
    kind = symmetry if symmetry != "none" and "symmetry" in draft.maker().options else None
    request = setting.Request(type=type_name, difficulty=difficulty, symmetry=kind)
    # Of a crossword with no words yet, say, only the outline can be kept.
    bare, keep_clues = replace(draft, key=()), not fault
    try:
        made = _generated(request, bare, keep_clues, _SECONDS / 8)
    except InputError:  # Adding clues cannot make a nearly finished draft harder.
        made = _generated(replace(request, difficulty="easy"), bare, keep_clues)
    return replace(made, key=draft.key or made.key)


def _generated(
    request: setting.Request, draft: Puzzle, keep_clues: bool, seconds: float = _SECONDS
) -> Puzzle:
    order = request.order(setting.fresh_seed(), draft=draft)
    brief = order.brief._replace(draft=draft if keep_clues else None)
    try:
        return setting.made(order._replace(brief=brief), seconds).puzzle
    except Unmet as failure:
        raise InputError(str(failure)) from None
