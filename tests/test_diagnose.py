from itertools import islice
from random import Random

import pytest
from tiny import tiny_puzzle

from gridprix import diagnose, from_dict, solve
from gridprix.engine import diagnosis
from gridprix.engine.solver import solutions
from gridprix.genres import all_genres

GENRES = list(all_genres())


def names(clues):
    return [clue.name for clue in clues]


@pytest.mark.parametrize("genre", GENRES)
def test_a_diagnosis_agrees_with_solving_afresh(genre):
    for seed in range(25):
        puzzle = tiny_puzzle(genre, Random(seed))
        every, found = list(islice(solutions(puzzle), 100)), diagnose(puzzle)
        rules = {puzzle.logic().describe(rule): rule for rule in puzzle.removable()}
        if 1 < len(every) < 100:
            tokens = {cell: {grid[cell] for grid in every} for cell in puzzle.grid}
            assert {c: set(t) for c, t in found.undecided.items()} == {
                cell: options for cell, options in tokens.items() if len(options) > 1
            }
        elif len(every) == 1:
            spare = [name for name, rule in rules.items() if solve(puzzle.without([rule])).ok]
            assert names(found.spare) == spare
        elif not every and puzzle.removable() == puzzle.stated():
            others = [rule for name, rule in rules.items() if name not in names(found.clash)]
            assert solve(puzzle.without(others)).status == "none"
            for name in names(found.clash):
                assert solve(puzzle.without([*others, rules[name]])).status != "none"


def test_trying_each_option_finds_what_listing_does(monkeypatch):
    puzzle = from_dict({"genre": "sudoku", "grid": "12..\n....\n....\n...."})
    listed = diagnose(puzzle).undecided
    monkeypatch.setattr(diagnosis, "_LISTED", 2)
    assert diagnose(puzzle).undecided == listed
    assert len(listed) == 14


@pytest.mark.parametrize(
    ("data", "clash"),
    [
        ({"genre": "nurikabe", "grid": "1 . 2 2 . . 1\n. . . . . . .\n. . . . . . ."}, "r1c3 r1c4"),
        ({"genre": "minesweeper", "grid": "1 . . . 2 . 0"}, "r1c5 r1c7"),
        (
            {"genre": "tents", "grid": ". . T . T\n# # # # #\nT . . . .", "row_counts": ". . 0"},
            "r3c1",
        ),
    ],
)
def test_the_clash_is_only_the_clues_at_fault(data, clash):
    found = diagnose(from_dict(data))
    assert " ".join(str(cell) for clue in found.clash for cell in clue.cells) == clash


@pytest.mark.parametrize(
    ("genre", "grid", "lack"),
    [
        ("nurikabe", "2 . . .\n. . . .", "no island reaches the 2×2 block at r1c3."),
        ("nurikabe", ". .\n. .", "no island reaches the 2×2 block at r1c1."),
        ("shikaku", "2 . . .\n. . . 3", "they cover at most 5 of the 8 cells."),
        ("shikaku-liars", "2 . . .\n. . . 3", "they cover at most 7 of the 8 cells."),
    ],
)
def test_a_half_made_draft_is_told_that_it_needs_more_clues(genre, grid, lack):
    found = diagnose(from_dict({"genre": genre, "grid": grid}))
    assert found.message.startswith(f"It needs more or larger clues: {lack}")


@pytest.mark.parametrize("genre", ["nurikabe", "shikaku", "shikaku-liars"])
def test_a_puzzle_with_a_solution_is_never_short_of_clues(genre):
    puzzles = [tiny_puzzle(genre, Random(seed)) for seed in range(100)]
    solvable = [puzzle for puzzle in puzzles if solve(puzzle).solutions]
    assert {puzzle.shortage() for puzzle in solvable} == {""}
