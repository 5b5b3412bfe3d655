"""`gridprix diagnose`."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from gridprix.cli import options, reports
from gridprix.cli.output import drawn, harmless

if TYPE_CHECKING:
    from gridprix.engine.diagnosis import Clue, Diagnosis
    from gridprix.genre import Puzzle
    from gridprix.grid import Cell


@click.command("diagnose")
@options.of_reports
def command(
    files: tuple[str, ...], genre: str | None, timeout: float | None, jobs: int, as_json: bool
) -> None:
    """Show a draft's undecided cells, clashing clues or spare clues."""
    reports.report_each(files, genre, partial(_examine, timeout), as_json=as_json, jobs=jobs)


def _examine(timeout: float | None, puzzle: "Puzzle") -> reports.Report:
    from gridprix.engine.diagnosis import diagnose

    found = diagnose(puzzle, timeout=timeout)
    fields: dict[str, object] = {"status": found.status, "message": found.message}
    if found.status == "multiple":
        fields["undecided"] = {str(cell): tokens for cell, tokens in found.undecided.items()}
    elif found.status != "timeout":
        clues = found.clash + found.spare
        fields["clash" if found.status == "none" else "spare"] = list(map(str, _cells(clues)))
        fields["clues"] = [{"name": c.name, "cells": list(map(str, c.cells))} for c in clues]
    outcome = reports.OUTCOMES[found.status]
    return reports.Report(found.status == "unique", outcome, fields, partial(_lines, puzzle, found))


def _cells(clues: Sequence["Clue"]) -> list["Cell"]:
    return sorted({cell for clue in clues for cell in clue.cells})


def _lines(puzzle: "Puzzle", found: "Diagnosis") -> Iterator[str]:
    from gridprix.engine.picture import picture

    unsure = [cell for cell, token in (found.forced or {}).items() if token == "_"]
    if found.status != "timeout":
        written = found.forced if found.status == "multiple" else None
        focus = unsure + _cells(found.spare)
        yield drawn(picture(puzzle, written, errors=_cells(found.clash), focus=focus))
    yield textwrap.fill(harmless(found.message), 100)
    by_tokens: dict[tuple[str, ...], list[str]] = {}
    for cell in unsure:
        by_tokens.setdefault(found.undecided.get(cell, ()), []).append(str(cell))
    for tokens, cells in by_tokens.items():
        if len(tokens) > 1:
            line = f"  {harmless(' or '.join(tokens))}: {' '.join(cells)}"
            yield textwrap.fill(line, 100, subsequent_indent="      ")
