"""`gridprix check`."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from gridprix.cli import options, reports
from gridprix.cli.output import drawn, harmless

if TYPE_CHECKING:
    from gridprix.engine.judge import Judgement
    from gridprix.genre import Puzzle
    from gridprix.grid import Grid


@click.command("check")
@options.attempt
@click.option("--answer", metavar="KEY", help="Judge a typed answer key, such as 213,41.")
@options.of_reports
def command(
    files: tuple[str, ...],
    genre: str | None,
    attempt: str | None,
    answer: str | None,
    timeout: float | None,
    jobs: int,
    as_json: bool,
) -> None:
    """Judge a file's solution, an attempt or an answer key by the rules.

    With neither --attempt nor --answer, the file must state a solution. To find one, use solve.
    """
    if attempt is not None and answer is not None:
        raise click.UsageError("give --attempt or --answer, not both")
    if answer is not None:
        examine = partial(_examine_answer, answer, timeout)
    else:
        examine = partial(_examine_grid, options.read_attempt(attempt, files))
    reports.report_each(files, genre, examine, as_json=as_json, jobs=jobs)


def _examine_grid(attempt: "Grid | None", puzzle: "Puzzle") -> reports.Report:
    from gridprix.engine.judge import check

    return _report(puzzle, check(puzzle, attempt), puzzle.solution if attempt is None else attempt)


def _examine_answer(typed: str, timeout: float | None, puzzle: "Puzzle") -> reports.Report:
    from gridprix.engine.judge import Fault, Judgement
    from gridprix.engine.solver import check_answer

    try:
        return _report(puzzle, check_answer(puzzle, typed, timeout=timeout))
    except TimeoutError:
        fault = Fault("timeout", (), "The puzzle was not solved in time. Try a longer --timeout.")
        report = _report(puzzle, Judgement((fault,), complete=False))
        return report._replace(outcome="out of time")


def _report(
    puzzle: "Puzzle", judgement: "Judgement", written: "Grid | None" = None
) -> reports.Report:
    def lines() -> Iterator[str]:
        from gridprix.engine.picture import picture

        if written is not None:
            cells = {cell for fault in judgement.violations for cell in fault.cells}
            yield drawn(picture(puzzle, written, errors=cells))
        for fault in judgement.violations:
            yield f"! {harmless(fault.message)}"
        if judgement.ok and not judgement.complete:
            yield "No rule is broken yet, and some cells are undecided."

    violations = [
        {"rule": rule, "cells": [str(cell) for cell in cells], "message": message}
        for rule, cells, message in judgement.violations
    ]
    fields = {"ok": judgement.ok, "complete": judgement.complete, "violations": violations}
    outcome = "wrong" if not judgement.ok else "correct" if judgement.complete else "fine so far"
    return reports.Report(judgement.ok, outcome, fields, lines)
