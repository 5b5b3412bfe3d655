"""Penpa+. Its link is a drawing, so any genre can be written, but reading one needs its name."""

import re

from gridprix.errors import InputError
from gridprix.formats.links.common import Written
from gridprix.formats.links.penpa import drawing
from gridprix.formats.links.penpa.reading import TAGS, read
from gridprix.formats.schema import from_dict
from gridprix.genre import Puzzle
from gridprix.scene import Cage

__all__ = ["BARE", "LINK", "read", "write"]

LINK = re.compile(r"[#?&]p=.*")
BARE = re.compile(r"[#?]?m=(edit|solve)&")


def write(puzzle: Puzzle) -> Written:
    """It is read back, since clues that lie on top of each other can come out as other clues."""
    link = drawing.link(puzzle)
    if any(puzzle.genre.startswith(tag) for tag in (*TAGS, "scrabble", "different-neighbors")):
        try:
            same = _drawn(from_dict(read(link, "", {}).data)) == _drawn(puzzle)
        except InputError:
            same = False
        if not same:
            cause = "regions in separate pieces, or cages that share their first cell"
            raise InputError(f"Penpa+ cannot show this puzzle unmistakably; look for {cause}")
    return Written(link)


def _drawn(puzzle: Puzzle) -> set[object]:
    return {
        (frozenset(item.glyph.cells), item.glyph.label, item.glyph.style)
        if isinstance(item.glyph, Cage)
        else item
        for item in puzzle.draw()
    }
