"""Putting a built round on the site."""

import io
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.db import transaction
from django.utils.text import slugify
from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError

from gridprix import genres
from gridprix.contest.models import Answer, Round
from gridprix.engine import keys
from gridprix.errors import InputError
from gridprix.scoring.built import BuiltPuzzle, BuiltRound, Conditions, read_built

PRACTICE = "practice"
_FILES = ("instructions.pdf", "puzzles.pdf", "solutions.pdf", "answers.json")
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
_PRACTICE_TYPES = ("sudoku-6x6", "minesweeper", "tents")


def fresh_password() -> str:
    """79 bits, since a booklet is downloaded days ahead and can be attacked at leisure."""
    return "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(4))


def slug_of(built: BuiltRound) -> str:
    """A round is known by its title and number, wherever its folder is."""
    slug = slugify(built.heading, allow_unicode=True)[-100:] or "round"
    return f"{slug}-round" if slug == PRACTICE else slug


@transaction.atomic
def install(folder: Path, *, practice: bool = False, replace: bool = False) -> str:
    """Add or update a round, and say what was done."""
    built = read_built(folder)
    files = {name: (folder / name).read_bytes() for name in _FILES}
    slug = PRACTICE if practice else slug_of(built)
    round_ = Round.objects.filter(slug=slug).first() or Round(slug=slug, is_practice=practice)
    stored = dict(round_.documents.values_list("name", "content")) if round_.pk else {}
    if all(name in stored and bytes(stored[name]) == files[name] for name in files):
        return f"{round_.title}: unchanged."

    conditions = {key: value for key, value in built.terms._asdict().items() if key != "keys"}
    puzzles = [_public(puzzle, folder) for puzzle in built.puzzles]
    answers = [list(puzzle.answer) for puzzle in built.puzzles]
    same = (round_.conditions, round_.puzzles, round_.answers) == (conditions, puzzles, answers)
    if round_.pk and practice and not same:
        Answer.objects.filter(entry__round=round_).delete()
        round_.entries.all().delete()
    played = bool(round_.pk) and round_.entries.exists()
    if played and not replace:
        if same:
            return f"{round_.title}: players have started, so it stays as it was; see --replace."
        raise InputError(
            f"players have started {round_.title}, and this build has other puzzles, points or "
            "terms. Give a new round its own title or number, or pass --replace to rescore",
            file=str(folder),
        )

    if not (same or played):
        round_.password = fresh_password()
    window = built.contest or Conditions()
    if not practice and round_.filed_dates != (dates := f"{window.opens} {window.closes}"):
        round_.opens, round_.closes, round_.filed_dates = window.opens, window.closes, dates
    round_.title = "Practice round" if practice else built.heading
    round_.conditions, round_.puzzles, round_.answers = conditions, puzzles, answers
    round_.revision += 1
    round_.save()
    files["locked.pdf"] = _encrypted(folder / "puzzles.pdf", round_.password)
    for name, content in files.items():
        round_.documents.update_or_create(name=name, defaults={"content": content})
    return f"{round_.title}: {'replaced' if stored else 'added'}."


def ensure_practice() -> None:
    """A site with no practice round gets one of built-in examples."""
    from gridprix.booklet import build

    if Round.objects.filter(slug=PRACTICE).exists():
        return
    with TemporaryDirectory() as folder:
        text = 'title = "Practice round"\nminutes = 15\n'
        for name in _PRACTICE_TYPES:
            Path(folder, f"{name}.toml").write_bytes(genres.example_file(name).read_bytes())
            text += f'[[puzzles]]\nfile = "{name}.toml"\npoints = 10\n'
        Path(folder, "round.toml").write_text(text, encoding="utf-8")
        build(Path(folder, "round.toml"), folder)
        install(Path(folder), practice=True)


def _public(built: BuiltPuzzle, folder: Path) -> dict[str, Any]:
    puzzle = built.load(folder)
    forms = (puzzle.entry_form(line.cells) for line in puzzle.key_lines())
    lines = [
        {"label": label, "characters": characters, "length": length}
        for label, (characters, length) in zip(
            keys.labels(puzzle, built.number), forms, strict=True
        )
    ]
    return {"number": built.number, "name": puzzle.name, "points": built.points, "lines": lines}


def _encrypted(file: Path, password: str) -> bytes:
    try:
        writer = PdfWriter(clone_from=PdfReader(file))
    except PyPdfError:
        raise InputError("this is not a sound PDF; build the round again", file=str(file)) from None
    writer.encrypt(password, algorithm="AES-256")
    writer.write(out := io.BytesIO())
    return out.getvalue()
