"""Puzzles whose verdicts come from elsewhere: another solver, or their publishers."""

import pytest
from support import CASES, records, shared

from gridprix import check, check_answer, from_dict, load, solve
from gridprix.engine import keys
from gridprix.genres import all_types, example_file

LABELLED = [case for file in sorted(CASES.glob("*.jsonl")) for case in records(file)]
CORPUS = [
    *("different-neighbors", "fillomino", "minesweeper", "nurikabe", "shikaku", "slitherlink"),
    *("sudoku-classic", "sudoku-consecutive", "sudoku-jigsaw", "sudoku-killer", "tents"),
]


@pytest.mark.parametrize("case", LABELLED, ids=lambda case: case["puzzle"]["id"])
def test_verdict_solution_and_answer(case):
    verdict = solve(from_dict(case["puzzle"]))
    assert verdict.status == case["status"]
    if case["status"] == "unique":
        assert str(verdict.solutions[0]) == case["solution"]
        assert list(verdict.answer) == case["answer"]
    else:
        assert len(set(verdict.solutions)) == (2 if case["status"] == "multiple" else 0)


def test_the_booklets_own_examples():
    files = sorted(shared("examples").glob("*.toml"))
    assert len(files) == 12
    for file in files:
        printed = file.read_text().splitlines()[0].removeprefix("# Answer: ").split(" (")[0]
        assert ", ".join(solve(load(file)).answer) == printed
        assert check_answer(load(file), printed.lower()).ok


@pytest.mark.parametrize("name", [*CORPUS, "variants"])
def test_published_puzzles(name):
    for data in records(shared(f"corpus/{name}.jsonl")):
        puzzle = from_dict(data)
        if len(puzzle.grid) <= 260:
            verdict = solve(puzzle)
            if verdict.status == "multiple" and name != "variants":
                assert all(check(puzzle, solution).ok for solution in verdict.solutions)
            else:
                assert verdict.solutions == (puzzle.solution,), puzzle.id


@pytest.mark.parametrize("name", all_types())
def test_each_type_has_a_sound_example(name):
    example = load(example_file(name))
    assert example.types == [name]
    verdict = solve(example)
    assert verdict.ok
    assert keys.answer(example, verdict.solutions[0]) == verdict.answer != ()
