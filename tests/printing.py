"""Small rounds for the tests of `rounds` and `booklet`, and ways to read what was printed."""

import json
import shutil
import subprocess

from PIL import Image, ImageOps
from pypdf import PdfReader
from support import need

# One mine at r1c2 and one at r3c3; a mine in the middle; either end; and none that fits.
MINES = {"genre": "minesweeper", "grid": "1 . 1\n1 2 2\n0 1 .", "key": ["row 1", "row 2"]}
RING = {"genre": "minesweeper", "grid": "1 1 1\n1 . 1\n1 1 1", "mines": 1}
AMBIGUOUS = {"genre": "minesweeper", "grid": ". 1 ."}
UNSOLVABLE = {"genre": "minesweeper", "grid": ". 3 ."}


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def lines(table):
    return "".join(f"{key} = {toml(value)}\n" for key, value in table.items())


def write_round(folder, *puzzles, raw="", **keys):
    """Each puzzle is its data, or a pair of that and the further keys of its table."""
    text = lines({"title": "Test Cup", **keys}) + raw
    for number, item in enumerate(puzzles, 1):
        puzzle, slot = item if isinstance(item, tuple) else (item, {})
        (folder / f"{number}.toml").write_text(lines(puzzle), encoding="utf-8")
        slot = {"file": f"{number}.toml", "points": 10 * number, **slot}
        if isinstance(slot.get("example"), dict):
            (folder / f"example-{number}.toml").write_text(lines(slot["example"]), encoding="utf-8")
            slot["example"] = f"example-{number}.toml"
        text += "\n[[puzzles]]\n" + lines({k: v for k, v in slot.items() if v is not None})
    (folder / "round.toml").write_text(text, encoding="utf-8")
    return folder / "round.toml"


def page_texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def whole_text(pdf):
    """For long booklets, which pypdf takes seconds to read."""
    need(shutil.which("pdftotext"), "pdftotext (poppler-utils) is not installed")
    return subprocess.check_output(["pdftotext", "-raw", pdf, "-"], encoding="utf-8")


def inked(pdf):
    """For each page: its width and height, and the box round all ink on it, in millimetres."""
    need(shutil.which("pdftoppm"), "pdftoppm (poppler-utils) is not installed")
    subprocess.run(["pdftoppm", "-r", "50.8", "-gray", pdf, pdf.with_suffix("")], check=True)
    for file in sorted(pdf.parent.glob(f"{pdf.stem}-*.pgm")):
        with Image.open(file) as page:
            yield [n / 2 for n in page.size], [n / 2 for n in ImageOps.invert(page).getbbox()]
