"""One puzzle as an SVG, PNG or PDF file."""

from collections.abc import Sequence
from pathlib import Path

from gridprix import formats
from gridprix.booklet.press import Press
from gridprix.engine.picture import picture
from gridprix.errors import InputError
from gridprix.formats.files import StrPath
from gridprix.genre import Puzzle
from gridprix.grid import Grid
from gridprix.rounds import Refused, prove_puzzle
from gridprix.scene.svg import figure

_CELL_MM, _CELL_PIXELS, _MOST_PIXELS = 12, 100, 4000


def render(
    puzzle: Puzzle,
    out: StrPath,
    *,
    solution: bool = False,
    timeout: float | None = None,
    font_dirs: Sequence[StrPath] = (),
) -> list[str]:
    """Draw the puzzle in the format that `out` ends in, and return any warnings.

    The solution drawn is the solver's. Raises Refused unless there is exactly one.
    """
    out = Path(out)
    kind = out.suffix.lower()
    if kind not in (".svg", ".png", ".pdf"):
        raise InputError("the file's name must end in .svg, .png or .pdf", file=str(out))
    written, warnings = None, []
    if solution:
        proof = prove_puzzle(puzzle, timeout)
        if proof.status in ("none", "multiple", "timeout"):
            raise Refused([f"The puzzle {proof.problem}."])
        if proof.status == "wrong":
            warnings.append(f"The puzzle {proof.problem}. The right one is drawn.")
        written = proof.puzzle.solution
    formats.write_whole(out, image(puzzle, written, kind, font_dirs))
    return warnings


def image(
    puzzle: Puzzle, written: Grid | None, suffix: str, font_dirs: Sequence[StrPath] = ()
) -> bytes:
    drawn = figure(picture(puzzle, written))
    sheet = {"figure": drawn._asdict(), "title": puzzle.title or puzzle.name, "cell": _CELL_MM}
    if suffix == ".svg":
        return drawn.svg.encode()
    if suffix == ".pdf":
        return Press(font_dirs).pdf("figure", sheet)
    pixels = min(_CELL_PIXELS, _MOST_PIXELS / max(drawn.width, drawn.height))
    return Press(font_dirs).png("figure", sheet, ppi=pixels * 25.4 / _CELL_MM)
