"""A whole solving path: at each turn, one step of the easiest technique that has any."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from gridprix.engine import trial
from gridprix.engine.cores import Cores
from gridprix.engine.search import Deadline
from gridprix.engine.walk import Walk
from gridprix.grid import Marks, Point, Rule, Spot
from gridprix.logic import Level, Step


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


def moves(walk: Walk, truth: Marks, deadline: Deadline, seed: int = 0) -> Iterator[Move]:
    """Finish a walk on a unique puzzle. The techniques know nothing of `truth`."""
    rng, eye, cores = Random(seed), Point(0, 0), None

    def distance(spot: Spot) -> float:
        x, y = spot.centre
        return abs(x - eye.x) + abs(y - eye.y)

    while left := walk.left:
        deadline.check()
        count = 1
        if offer := walk.easiest():
            (name, level, _), steps = offer
            count = len({(*step.sets.items(), *step.drops) for step in steps})
            # People go on near where they were, and like a step that settles much.
            step = min(
                steps, key=lambda s: distance(_first(s)) + 3 * rng.random() - min(len(s.sets), 4)
            )
        else:
            spots = sorted(walk.at.open(walk.at.options), key=distance)
            if found := trial.contradiction(walk, truth, spots, deadline):
                short = found.length <= trial.SHORT
                name, level = (
                    ("Contradiction", Level.TRIAL) if short else ("Long contradiction", Level.GUESS)
                )
                step = found.step
            else:
                cores = cores or Cores(walk.logic, deadline)
                name, level, step = "Case analysis", Level.GUESS, cores.step(walk.at, truth, spots)
        if any(truth[spot] != token for spot, token in step.sets.items()) or any(
            truth[spot] in tokens for spot, tokens in step.drops.items()
        ):
            raise AssertionError(f"{name} contradicts the solution: {step.text}")
        before = len(walk.at.marks)
        rules = walk.play(level, step).rules()
        walk.tidy()
        settled = dict(islice(walk.at.marks.items(), before, None))
        eye = _first(step).centre
        yield Move(name, level, step, rules, settled, left, count)


def _first(step: Step) -> Spot:
    return next(iter(step.sets or step.drops))
