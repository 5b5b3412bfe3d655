"""What a technique offers in a small puzzle."""

from paths import assert_sound, path_of

from gridprix import from_dict
from gridprix.engine.walk import Walk
from gridprix.logic import Level, Step


def sketched(genre, rows):
    return from_dict({"genre": genre, "grid": rows.replace("/", "\n")})


def first_offers(puzzle, name):
    """Its steps once nothing easier helps, as "r1c2=X r2c2!3": what is set, and ruled out."""
    walk = Walk(puzzle.logic())
    while offer := walk.easiest():
        technique, steps = offer
        if technique.name == name:
            return [_conclusion(step) for step in steps]
        walk.sweep(Level.HARD)
        walk.tidy()
    return []


def _conclusion(step):
    facts = [f"{spot}={token}" for spot, token in sorted(step.sets.items())]
    facts += [f"{spot}!{','.join(tokens)}" for spot, tokens in sorted(step.drops.items())]
    return " ".join(facts)


def shown_techniques(puzzle):
    techniques = puzzle.logic().techniques
    return {t.name for t in techniques if t.level > Level.FREE} - {"Last option"}


def offered_by(name, marks=None, **fields):
    """What one technique makes of a position."""
    walk = Walk(from_dict(fields).logic())
    walk.play(Level.TRIVIAL, Step("", sets=marks or {}))
    walk.tidy()
    [technique] = [t for t in walk.logic.techniques if t.name == name]
    return walk.steps(technique)


def assert_finished_by(puzzle, techniques):
    path = path_of(puzzle)
    assert_sound(puzzle, path)
    assert {move.technique for move in path} >= set(techniques)
    assert max(move.level for move in path) <= Level.HARD
