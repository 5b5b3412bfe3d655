"""Help for somebody who is solving: their first mistake, or else their next step."""

from collections.abc import Sequence
from typing import NamedTuple

from gridprix.engine.path import Move, moves
from gridprix.engine.search import Deadline
from gridprix.engine.sheet import written_out
from gridprix.engine.walk import Walk
from gridprix.genre import Puzzle
from gridprix.grid import Cell, Edge, Grid, Marks, Spot, clue
from gridprix.logic import Level, Step
from gridprix.words import capital, counted


class Hint(NamedTuple):
    technique: str
    texts: Sequence[str]
    """The step that writes something, after any that lead up to it."""
    because: Sequence[Cell]
    writes: Marks


def mistakes(puzzle: Puzzle, solution: Grid, marks: Marks) -> list[Spot]:
    """The wrong marks, in the order given."""
    right, halves = written_out(puzzle, solution), puzzle.answer_layer.halves

    def agrees(spot: Spot, token: str) -> bool:
        if spot in halves:  # A lone digit may yet move to the other half.
            return set(token.split("/")) <= {".", *right[spot].split("/")}
        return token == right[spot]

    return [spot for spot, token in marks.items() if not agrees(spot, token)]


def hint(puzzle: Puzzle, solution: Grid, marks: Marks, deadline: Deadline) -> Hint:
    """The next step from marks that have no mistake."""
    logic, layer, right = puzzle.logic(), puzzle.answer_layer, written_out(puzzle, solution)
    have = {s: t for s, t in puzzle.completed(marks).items() if right.get(s, t) == t}
    edges = {spot for spot in layer.spots if isinstance(spot, Edge)}
    if not edges.isdisjoint(marks):  # Whoever works on edges must draw even the lines implied.
        have = {s: t for s, t in have.items() if s in marks or s not in edges or t == layer.blank}
    truth, walk = logic.truth(solution), Walk(logic)
    walk.play(Level.TRIVIAL, Step("", sets={s: truth[s] for s in walk.at.options if s in have}))
    walk.tidy()
    missing = {spot: right[spot] for spot in layer.spots if spot not in have}
    # Somebody who has marked much, but never a blank, does not want to be told to.
    notes_blanks = len(marks) < 3 or layer.blank in marks.values()

    def news(blanks_count: bool) -> Marks:
        new = {spot: t for spot, t in logic.written(walk.at).items() if spot in missing}
        return new if blanks_count or any(t != layer.blank for t in new.values()) else {}

    if writes := news(blanks_count=False):
        return _at_once(walk, writes)
    known = news(blanks_count=True)
    taken: list[Move] = []
    for move in moves(walk, truth, deadline):
        taken.append(move)
        writes = news(notes_blanks or move.level > Level.EASY)
        if writes.keys() - known.keys():
            used = [*_leading_to(writes, taken[:-1], walk), move]
            hardest = max(reversed(used), key=lambda move: move.level)
            told = [m for m in used if m in (move, hardest) or m.level > Level.TRIVIAL]
            because = sorted(
                {cell for m in (hardest, move) for rule in m.rules for cell in rule.at}
            )
            return Hint(hardest.technique, [capital(m.step.text) for m in told], because, writes)
    return Hint("Counting", ["All else is settled, so counting gives the rest."], (), missing)


def _leading_to(writes: Marks, taken: Sequence[Move], walk: Walk) -> list[Move]:
    """The moves that these marks rest on. Others only struck out candidates elsewhere."""
    known = walk.at.options
    spots = [
        s for spot in writes for s in ([spot] if spot in known else _beside(spot)) if s in known
    ]
    queue = [walk.trace(Level.FREE, Step("", reads=spots))]
    seen = set(queue)
    for played in queue:
        fresh = {parent for _, parent in played.parents} - seen
        seen |= fresh
        queue += fresh
    return [move for move in taken if any(played.step is move.step for played in seen)]


def _beside(spot: Spot) -> Sequence[Cell]:
    return spot if isinstance(spot, Edge) else ()


def _at_once(walk: Walk, writes: Marks) -> Hint:
    """What takes no step. Where the logic gives cells to clues, that is their borders."""
    logic, blank = walk.logic, walk.logic.puzzle.answer_layer.blank
    borders = [
        spot
        for spot, token in writes.items()
        if isinstance(spot, Edge) and spot not in walk.at.options and token != blank
    ]
    if not borders:
        return Hint("Bookkeeping", ["This follows at once from what is in the grid."], (), writes)
    if between := [edge for edge in borders if all(cell in logic.grid.clues for cell in edge)]:
        one, other = (logic.describe(clue(cell)) for cell in between[0])
        technique, borders = "Neighbouring clues", between
        reason = f"{capital(one)} and {other} cannot share a region"
    else:
        a, b = borders[0]
        technique, reason = "Out of reach", f"No clue's region can take in both {a} and {b}"
    texts = [f"{reason}, so a border parts them."]
    if len(borders) > 1:
        texts.append(f"The same reason gives {counted(len(borders) - 1, 'more border')}.")
    return Hint(technique, texts, (), {edge: writes[edge] for edge in borders})
