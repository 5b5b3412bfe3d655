"""A whole solving path: at each turn, one step of the easiest technique that has any."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from gridprix.engine import trial
from gridprix.engine.cores import Cores
from gridprix.engine.search import Deadline
from gridprix.engine.walk import Walk
from gridprix.grid import Marks, Point, Rule, Spot
from gridprix.logic import Level, Step

_PATIENCE = 3
"""After so many guesses, a path that need not prove them stops looking for contradictions."""


class Move(NamedTuple):
    technique: str
    level: Level
    step: Step
    rules: list[Rule]
    """All that the step rests on, besides earlier moves."""
    settled: Marks
    """What it sets, and what bookkeeping then fills in."""
    spots_open: int
    steps_open: int
    """How many different steps this technique offered. The fewer, the longer the search."""


def moves(
    walk: Walk,
    truth: Marks,
    deadline: Deadline,
    seed: int | None = None,
    prove_guesses: bool = True,
) -> Iterator[Move]:
    """Finish a walk on a unique puzzle. The techniques know nothing of `truth`.

    With a `seed`, steps are taken at random among the easiest, and not as is best to read.
    A rating only counts the guesses, and can save the time that their proofs take.
    """
    rng, eye, cores, guesses = Random(seed or 0), Point(0, 0), Cores(walk.logic, deadline), 0

    def distance(spot: Spot) -> float:
        x, y = spot.centre
        return abs(x - eye.x) + abs(y - eye.y)

    def appeal(step: Step) -> float:
        # People go on near where they were, and like a step that settles much.
        return min(len(step.sets), 4) - distance(_first(step)) + 3 * rng.random()

    def way_on(spots: Sequence[Spot]) -> tuple[str, Level, Step]:
        patient = prove_guesses or guesses < _PATIENCE
        if patient and (found := trial.contradiction(walk, truth, spots, deadline)):
            if found.length <= trial.SHORT:
                return "Contradiction", Level.TRIAL, found.step
            return "Long contradiction", Level.GUESS, found.step
        if prove_guesses:
            return "Case analysis", Level.GUESS, cores.step(walk.at, truth, spots)
        spot = min(spots, key=lambda spot: len(walk.at.options[spot]))
        return "Case analysis", Level.GUESS, Step("", sets={spot: truth[spot]})

    while left := walk.left:
        deadline.check()
        if offer := walk.easiest():
            (name, level, _), steps = offer
            count = len({(*step.sets.items(), *step.drops) for step in steps})
            step = max(steps, key=appeal) if seed is None else rng.choice(steps)
        else:
            name, level, step = way_on(sorted(walk.at.open(walk.at.options), key=distance))
            count, guesses = 1, guesses + (level == Level.GUESS)
        _confirm(step, truth)
        before = len(walk.at.marks)
        rules = walk.play(level, step).rules()
        walk.tidy()
        settled = dict(islice(walk.at.marks.items(), before, None))
        eye = _first(step).centre
        yield Move(name, level, step, rules, settled, left, count)


def _first(step: Step) -> Spot:
    return next(iter(step.sets or step.drops))


def _confirm(step: Step, truth: Marks) -> None:
    """A faulty technique must never reach a reader."""
    wrongly_set = any(truth[spot] != token for spot, token in step.sets.items())
    if wrongly_set or any(truth[spot] in tokens for spot, tokens in step.drops.items()):
        raise AssertionError(f"a step contradicts the solution: {step.text}")
