"""The solver and the techniques, as a generator uses them."""

from collections.abc import Iterator, Sequence
from random import Random

from gridprix.engine import trial
from gridprix.engine.diagnosis import differing
from gridprix.engine.search import Deadline, Exhausted, Search
from gridprix.engine.walk import Walk
from gridprix.genre import Puzzle
from gridprix.grid import Cell, Grid, Rule
from gridprix.logic import Level
from gridprix.making import Survey

_EFFORT = 400
_MOST_TRIALS = 6


class Workbench:
    def __init__(self, rng: Random, deadline: Deadline) -> None:
        self._rng, self._deadline = rng, deadline

    def fill(self, puzzle: Puzzle) -> Grid | None:
        search = Search(puzzle, self._deadline)
        # The solver's first find is much the same every time, so it is given random wishes and
        # drops those that prove to stand in its way.
        choices = [list(tokens.values()) for tokens in search.model.choices.values()]
        some = self._rng.sample(choices, len(choices))[: max(4, len(choices) // 3)]
        wishes = [self._rng.choice(literals) for literals in some if len(literals) > 1]
        while True:
            try:
                if marks := search.find(wishes, _EFFORT if not wishes else _EFFORT // 40):
                    return puzzle.to_solution(marks)
                core = search.core()
                if not (blamed := [wish for wish in wishes if wish in core]):
                    return None
                wishes.remove(blamed[-1])
            except Exhausted:
                if not wishes:
                    return None
                del wishes[len(wishes) // 2 :]

    def rival(self, puzzle: Puzzle) -> list[Cell] | None:
        assert puzzle.solution is not None
        search = Search(puzzle, self._deadline)
        try:
            while marks := search.find(effort=_EFFORT):
                if (other := puzzle.to_solution(marks)) != puzzle.solution:
                    return differing(puzzle, [puzzle.solution, other])
                search.exclude(marks)
        except Exhausted:
            return list(puzzle.grid)
        return None

    def thinnings(self, puzzle: Puzzle, groups: Sequence[list[Rule]]) -> Iterator[list[list[Rule]]]:
        # One solver serves every question, with the clues switched on and off.
        clues = [rule for group in groups for rule in group]
        search = Search(puzzle, self._deadline, track=set(clues).__contains__)
        switches = [list(map(search.model.holds, group)) for group in groups]
        search.exclude(search.find([on for group in switches for on in group]) or {})
        while True:
            kept = dict(enumerate(switches))
            for n in self._rng.sample(list(kept), len(kept)):
                others = [on for k, group in kept.items() if k != n for on in group]
                if search.refutes(others, _EFFORT):
                    del kept[n]
            yield [group for n, group in enumerate(groups) if n not in kept]

    def survey(self, puzzle: Puzzle, most: Level) -> Survey:
        self._deadline.check()
        logic = puzzle.logic()
        walk, sweeps, trials = Walk(logic), list[tuple[Level, str]](), 0
        while walk.left:
            if technique := walk.sweep(min(most, Level.HARD)):
                sweeps.append((technique.level, technique.name))
                continue
            if most < Level.TRIAL or trials == _MOST_TRIALS or (not trials and self.rival(puzzle)):
                break
            assert puzzle.solution is not None
            spots, truth = walk.at.open(walk.at.options), logic.truth(puzzle.solution)
            if not (found := trial.contradiction(walk, truth, spots, self._deadline, trial.SHORT)):
                break
            walk.play(Level.TRIAL, found.step)
            sweeps.append((Level.TRIAL, "Contradiction"))
            trials += 1
        spots = walk.at.open(walk.at.options)
        cells = (c for spot in spots for c in ([spot] if isinstance(spot, Cell) else spot))
        return Survey(sorted({cell for cell in cells if cell in puzzle.grid}), sweeps)
