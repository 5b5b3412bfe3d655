"""`gridprix solve`."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from gridprix.cli import options, reports
from gridprix.cli.output import drawn, harmless, styled
from gridprix.words import counted, listed

if TYPE_CHECKING:
    from gridprix.engine.solver import Verdict
    from gridprix.genre import Puzzle


@click.command("solve")
@options.of_reports
def command(
    files: tuple[str, ...], genre: str | None, timeout: float | None, jobs: int, as_json: bool
) -> None:
    """Solve puzzles, and prove that each has exactly one solution.

    A FILE is TOML, JSON, a Sudoku collection or a link in quotes; - is standard input.
    """
    reports.report_each(files, genre, partial(_examine, timeout), as_json=as_json, jobs=jobs)


def _examine(timeout: float | None, puzzle: "Puzzle") -> reports.Report:
    from gridprix.engine.solver import solve

    verdict = solve(puzzle, timeout=timeout)
    fields: dict[str, object] = {
        "status": verdict.status,
        "solutions": [str(solution) for solution in verdict.solutions],
        "key": verdict.key,
        "answer": verdict.answer,
        "warnings": verdict.warnings,
        "seconds": round(verdict.seconds, 4),
    }
    outcome = "unique but misstated" if verdict.misstated else reports.OUTCOMES[verdict.status]
    return reports.Report(verdict.ok, outcome, fields, partial(_lines, puzzle, verdict))


def _lines(puzzle: "Puzzle", verdict: "Verdict") -> Iterator[str]:
    from msgspec.structs import replace

    from gridprix.engine.picture import picture

    match verdict.status, verdict.solutions:
        case "unique", [solution]:
            keyed = replace(puzzle, key=verdict.key)
            yield drawn(picture(keyed, solution))
            if verdict.answer:
                where = ", ".join(line.name for line in keyed.key_lines())
                yield f"Answer ({where}): {harmless(', '.join(verdict.answer))}"
        case "multiple", [one, other]:
            from gridprix.engine import diagnosis

            differing = diagnosis.differing(puzzle, [one, other])
            scenes = (picture(replace(puzzle, key=()), s, focus=differing) for s in (one, other))
            yield drawn(*scenes, captions=("One solution", "Another solution"))
            yield f"They differ in {counted(len(differing), 'cell')} (> <): {listed(differing)}."
        case "none", _:
            yield drawn(picture(puzzle))
            yield "No grid obeys all the rules and clues."
        case _:
            found = "One solution was found, and there may be others"
            found = found if verdict.solutions else "No solution was found"
            yield f"Stopped after {verdict.seconds:.1f} s. {found}. Try a longer --timeout."
    for warning in verdict.warnings:
        yield f"{styled('warning:', 'yellow')} {harmless(warning)}"
