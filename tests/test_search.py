"""The search's effort on large grids, counted in rounds and slices rather than in seconds."""

from gridprix import from_dict, load
from gridprix.engine import search
from gridprix.engine.search import Search
from gridprix.genres import example_file


def test_a_slice_of_work_is_long_enough_to_set_every_variable(monkeypatch):
    monkeypatch.setattr(search, "_PROPAGATIONS", 10)
    assert Search(from_dict({"genre": "sudoku", "grid": (9 * "." + "\n") * 9})).find(effort=20)


def candidates_for(copies):
    """How many candidates it takes to prove copies of one puzzle, side by side, unique."""
    rows = str(load(example_file("fillomino")).grid).splitlines()
    grid = "\n".join(" # ".join([row] * copies) for row in rows)
    proof, seen = Search(from_dict({"genre": "fillomino", "grid": grid})), []
    proof.model.lazy(lambda truth: seen.append(truth) or ())
    assert len(list(proof.solutions())) == 1
    return len(seen)


def test_rivals_are_refuted_all_over_the_grid_at_once():
    assert candidates_for(20) < 3 * candidates_for(2)
