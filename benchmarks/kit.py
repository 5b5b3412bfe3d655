"""puzzlekit, made to do the same work as ours: find a solution, forbid it, and solve again."""

import time
from collections.abc import Iterable
from typing import Any

from ortools.sat.python import cp_model
from puzzlekit import solvers

from gridprix import Grid


def judge(puzzle: Any, limit: float) -> tuple[str, float]:
    """Its verdict and its seconds, which leave out putting the puzzle into its form."""
    kit = _solver(puzzle)
    start = time.perf_counter()
    return _status(kit, puzzle, limit), time.perf_counter() - start


def _status(kit: Any, puzzle: Any, seconds: float) -> str:
    kit._add_constr()
    if puzzle.genre == "sudoku":  # Its cages let digits repeat, which would be another puzzle.
        for cage in puzzle.cages:
            kit.model.add_all_different(kit.x[r - 1, c - 1] for r, c in cage.cells)
    kit.solver.parameters.num_workers = 1
    for verdict in ("none", "unique"):
        kit.solver.parameters.max_time_in_seconds = seconds
        outcome = kit.solver.solve(kit.model)
        if outcome not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return verdict if outcome == cp_model.INFEASIBLE else "timeout"
        seconds = max(0.0, seconds - kit.solver.wall_time)
        if verdict == "none":
            kit.model.add_bool_or(list(_differences(kit, puzzle.genre)))
    return "multiple"


def takes(puzzle: Any) -> bool:
    """It has no holes and no ? clues, and needs every count and total."""
    whole = len(puzzle.grid) == puzzle.grid.height * puzzle.grid.width
    needs = {
        "minesweeper": lambda: puzzle.mines is not None,
        "tents": lambda: len(puzzle.counts) == puzzle.grid.height + puzzle.grid.width,
        "different-neighbors": lambda: puzzle.regions,
        "sudoku": lambda: puzzle.types == ["sudoku-killer"] and not puzzle.grid.clues,
    }
    return whole and "?" not in puzzle.grid.values() and bool(needs.get(puzzle.genre, lambda: 1)())


def _solver(puzzle: Any) -> Any:
    grid = puzzle.grid
    start = grid.height, grid.width, _matrix(grid)
    match puzzle.genre:
        case "minesweeper":
            return solvers.MinesweeperSolver(*start, puzzle.mines)
        case "tents":
            counts = (str(side).split() for side in (puzzle.row_counts, puzzle.column_counts))
            return solvers.TentSolver(*start, *counts)
        case "different-neighbors":
            return solvers.DiffNeighborsSolver(*start, puzzle.regions.table())
        case "sudoku":
            sums = {min(cage.cells): str(cage.sum or ".") for cage in puzzle.cages}
            labels = {cell: str(n) for n, cage in enumerate(puzzle.cages) for cell in cage.cells}
            matrices = _matrix(grid.with_tokens(sums)), grid.with_tokens(labels).table()
            return solvers.KillerSudokuSolver(grid.height, grid.width, *matrices)
    return getattr(solvers, f"{puzzle.genre.capitalize()}Solver")(*start)


def _matrix(grid: Grid) -> list[list[str]]:
    return [[{".": "-", "T": "x"}.get(token, token) for token in row] for row in grid.table()]


def _differences(kit: Any, genre: str) -> Iterable[Any]:
    """Literals of which one holds in any other solution."""
    value = kit.solver.value
    if genre == "tents":  # Another pairing of the same tents is no other solution.
        return (rope for ropes in kit.y.values() if not any(map(value, ropes)) for rope in ropes)
    if genre in ("sudoku", "different-neighbors"):
        differs = {key: kit.model.new_bool_var("") for key in kit.x}
        for key, digit in kit.x.items():
            kit.model.add(digit != value(digit)).only_enforce_if(differs[key])
        return differs.values()
    answer = getattr(kit, {"nurikabe": "is_black", "slitherlink": "arc_vars"}.get(genre, "x"))
    return (~literal if value(literal) else literal for literal in answer.values())
