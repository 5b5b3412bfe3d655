"""Checks on solving paths, for each genre's tests."""

from functools import cache
from itertools import islice

from support import CASES, records

from gridprix import from_dict, solve
from gridprix.engine.path import moves
from gridprix.engine.search import Deadline, Search
from gridprix.engine.solver import solutions
from gridprix.engine.walk import Walk


@cache
def _unique_cases():
    cases = (case for file in sorted(CASES.glob("*.jsonl")) for case in records(file))
    return [from_dict(case["puzzle"]) for case in cases if case["status"] == "unique"]


def labelled(type_name, most_cells=100):
    """The unique puzzles of one type among the labelled cases."""
    return [p for p in _unique_cases() if p.types == [type_name] and len(p.grid) <= most_cells]


def path_of(puzzle, seed=None):
    [solution] = solve(puzzle).solutions
    logic = puzzle.logic()
    return list(moves(Walk(logic), logic.truth(solution), Deadline(), seed))


def assert_sound(puzzle, path):
    """Each move follows from the rules that it cites and the earlier moves, and nothing else."""
    search = Search(puzzle, track=lambda rule: True)
    choices, selectors = search.model.choices, search.model.selectors
    known = []
    for move in path:
        claims = [choices[spot][token] for spot, token in move.settled.items()]
        for spot, tokens in move.step.drops.items():
            claims += [-choices[spot][token] for token in tokens]
        denied = search.model.var()
        search.model.add(-denied, *(-claim for claim in claims))
        cited = [selectors[rule] for rule in move.rules]
        others = [-on for rule, on in selectors.items() if rule not in move.rules]
        assert search.find([*known, *cited, *others, denied]) is None, (move, puzzle)
        assert move.step.text.endswith(".")
        known += claims


def assert_selectors_match_removal(puzzle, rng):
    """Switching clues off gives the same solutions as leaving them out."""
    gone = set(rng.sample(puzzle.removable(), min(2, len(puzzle.removable()))))
    search = Search(puzzle, track=gone.__contains__)
    off = [-search.model.selectors[rule] for rule in gone]
    switched = [puzzle.to_solution(marks) for marks in islice(search.solutions(off), 50)]
    removed = list(islice(solutions(puzzle.without(gone)), 50))
    assert len(switched) == len(removed)
    assert len(removed) == 50 or set(switched) == set(removed)
