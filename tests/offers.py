"""What a technique offers in a small puzzle, at the first point where nothing easier helps."""

from gridprix import from_dict
from gridprix.engine.walk import Walk
from gridprix.logic import Level


def sketched(genre, rows):
    return from_dict({"genre": genre, "grid": rows.replace("/", "\n")})


def first_offers(puzzle, name):
    """Each step as "r1c2=X r2c2!3": what it sets, and what it rules out."""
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
