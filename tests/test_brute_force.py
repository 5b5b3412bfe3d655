"""The solver against the checker. A solver that is too strict would call a puzzle unique."""

from itertools import islice, product
from random import Random

import pytest
from tiny import candidates, tiny_puzzle

from gridprix import Grid, check, from_dict, load
from gridprix.engine.judge import read_attempt, violations
from gridprix.engine.search import Search
from gridprix.engine.solver import solutions
from gridprix.genres import example_file
from gridprix.genres.fillomino.growth import grown
from gridprix.genres.nurikabe import rules as nurikabe
from gridprix.sat import Model, counting, regions

GENRES = [
    *("minesweeper", "nurikabe", "tents", "scrabble", "different-neighbors", "fillomino"),
    *("slitherlink", "slitherlink-out-liars", "shikaku", "shikaku-liars", "sudoku"),
]


def accepted(puzzle, grids):
    """Listing every fault of every grid is slow, so most grids are dropped at their first."""
    kept = []
    for n, grid in enumerate(grids):
        sound = not any(violations(puzzle, read_attempt(puzzle, grid)))
        if sound or n % 20 == 0:
            judgement = check(puzzle, grid)
            assert judgement.ok == sound
            if sound and judgement.complete:
                kept.append(str(grid))
    return sorted(kept)


def found(puzzle):
    return sorted(map(str, solutions(puzzle)))


def found_with_selectors(puzzle):
    search = Search(puzzle, track=lambda rule: True)
    on = list(search.model.selectors.values())
    return sorted(str(puzzle.to_solution(marks)) for marks in search.solutions(on))


@pytest.mark.parametrize("genre", GENRES)
def test_the_solver_finds_exactly_what_the_checker_accepts(genre):
    counts = set()
    for seed in range(40):
        puzzle = tiny_puzzle(genre, Random(seed))
        expected = accepted(puzzle, candidates(puzzle))
        assert found(puzzle) == expected, puzzle
        assert found_with_selectors(puzzle) == expected, puzzle
        counts.add(min(len(expected), 2))
    assert {0, 2} <= counts


@pytest.mark.parametrize("genre", ["minesweeper", "nurikabe", "fillomino"])
def test_the_encodings_for_large_puzzles_agree_with_the_usual_ones(genre, monkeypatch):
    puzzles = [tiny_puzzle(genre, Random(seed)) for seed in range(60)]
    puzzles.append(from_dict({"genre": "minesweeper", "grid": "." * 11, "mines": 4}))
    expected = [found(puzzle) for puzzle in puzzles]
    monkeypatch.setattr(counting, "_UNARY_BUDGET", 0)
    monkeypatch.setattr(regions, "_LAYER_BUDGET", 0)
    assert [found(puzzle) for puzzle in puzzles] == expected
    assert len(expected[-1]) == 330


@pytest.mark.parametrize("name", ["sudoku", "sudoku-killer", "sudoku-jigsaw", "sudoku-6x6"])
def test_propagation_before_encoding_loses_no_sudoku(name):
    example, counts = load(example_file(name)), set()
    for seed in range(15):
        clues = Random(seed).sample(example.removable(), 3)
        puzzle = example.without(clues)
        expected = found_with_selectors(puzzle)
        assert found(puzzle) == expected
        counts.add(len(expected))
    assert max(counts) > 1


def test_propagation_before_encoding_loses_no_fillomino():
    [solution], counts, settled = solutions(load(example_file("fillomino"))), set(), 0
    for rng in map(Random, range(25)):
        kept = {cell: area if rng.random() < 0.7 else "." for cell, area in solution.items()}
        puzzle = from_dict({"genre": "fillomino", "grid": str(solution.with_tokens(kept))})
        expected = found_with_selectors(puzzle)
        assert found(puzzle) == expected
        counts.add(len(expected))
        settled += len(grown(puzzle.grid)) - len(puzzle.grid.numbers)
    assert min(counts) == 1 < max(counts)
    assert settled > 50


def rectangles(rng, rows, columns):
    if len(rows) * len(columns) <= rng.randint(2, 9):
        return [list(product(rows, columns))]
    cut = rng.randrange(1, max(len(rows), len(columns)))
    if len(rows) > len(columns):
        return rectangles(rng, rows[:cut], columns) + rectangles(rng, rows[cut:], columns)
    return rectangles(rng, rows, columns[:cut]) + rectangles(rng, rows, columns[cut:])


@pytest.mark.parametrize(("genre", "lies"), [("shikaku", [0]), ("shikaku-liars", [-1, 1])])
def test_propagation_before_encoding_loses_no_rectangle(genre, lies):
    counts = set()
    for rng in map(Random, range(50)):
        rows = [["."] * 6 for _ in range(6)]
        for cells in rectangles(rng, range(6), range(6)):
            row, column = rng.choice(cells)
            rows[row][column] = str(len(cells) + rng.choice(lies))
        puzzle = from_dict({"genre": genre, "grid": "\n".join(map(" ".join, rows))})
        expected = found_with_selectors(puzzle)
        assert found(puzzle) == expected
        counts.add(len(expected))
    assert min(counts) == 1 < max(counts)


def test_forbidding_rings_of_islands_loses_no_solution(monkeypatch):
    rng, puzzles = Random(0), []
    for _ in range(300):
        tokens = rng.choices(".#?2457", [40, 6, 2, 1, 1, 1, 1], k=20)
        rows = (" ".join(tokens[start : start + 5]) for start in range(0, 20, 5))
        puzzles.append(from_dict({"genre": "nurikabe", "grid": "\n".join(rows)}))
    monkeypatch.setattr(nurikabe, "PATIENCE", 0)
    expected = [found(puzzle) for puzzle in puzzles]
    monkeypatch.setattr(Model, "after", lambda m, candidates, write: write())
    assert [found(puzzle) for puzzle in puzzles] == expected
    assert sum(map(bool, expected)) > 50


@pytest.mark.parametrize("grid", ["." * 12, "5" + "." * 10, ".....#\n......", "#..1..\n......"])
def test_large_hidden_regions_may_lie_side_by_side(grid):
    puzzle = from_dict({"genre": "fillomino", "grid": grid})
    assert found(puzzle) == accepted(puzzle, candidates(puzzle)) != []


def completions(puzzle, marks):
    """Depth-first search that knows only the checker."""
    if any(violations(puzzle, marks)):
        return
    if not (left := puzzle.undecided(marks)):
        yield puzzle.to_solution(marks)
        return
    for token in puzzle.tokens[left[0]]:
        yield from completions(puzzle, {**marks, left[0]: token})


SPLIT = {"grid": "0/. 1 . .\n. . . 4\n. . . .\n. . . .", "split": "r1c1 r2c3 r3c2 r4c4"}
SPLIT["digits"] = "0-4"
BLACK = {"grid": "X X 1 2 3 4\nX 2 . . 1 .\n" + ". . . . . .\n" * 4, "triominoes": True}
BLACK |= {"digits": "1-4", "box": "1x6"}
EXTRAS = [
    {},
    {"cages": [{"sum": 6, "cells": "r3c2 r3c3"}]},
    {"arrows": [{"circle": "r3c3", "path": "r3c2 r4c1"}]},
    {"somewhere": [{"digit": 2, "cells": "r3c2 r4c3"}]},
]


@pytest.mark.parametrize("extra", [*EXTRAS, {"bust": {"limit": 5, "top": ". 3 . ."}}])
def test_variants_on_split_cells(extra):
    puzzle = from_dict({"genre": "sudoku", **SPLIT, **extra})
    assert found(puzzle) == sorted(map(str, completions(puzzle, puzzle.given))) != []


@pytest.mark.parametrize("extra", EXTRAS)
def test_variants_on_black_cells(extra):
    base = from_dict({"genre": "sudoku", **BLACK, **extra})
    [solution] = islice(solutions(base), 1)
    kept = {cell: solution[cell] for cell in base.grid if cell.row > 4}
    grid = str(base.grid.with_tokens(kept))
    puzzle = from_dict({"genre": "sudoku", **BLACK, **extra, "grid": grid})
    assert found(puzzle) == sorted(map(str, completions(puzzle, puzzle.given)))


@pytest.mark.parametrize("genre", GENRES)
def test_no_part_of_a_solution_breaks_a_rule(genre):
    tried = 0
    for seed in range(60):
        rng = Random(seed)
        puzzle = tiny_puzzle(genre, rng)
        for solution in islice(solutions(puzzle), 5):
            part = solution.with_tokens({c: "_" for c in solution if rng.random() < 0.4})
            assert check(puzzle, Grid.parse(str(part))).violations == (), (puzzle, part)
            tried += 1
    assert tried > 20
