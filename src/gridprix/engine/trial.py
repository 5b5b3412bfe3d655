"""Where techniques stall: suppose something, follow it up with easy steps, and see it fail."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridprix.engine.search import Deadline
from gridprix.engine.walk import Impasse, Played, Walk
from gridprix.grid import Marks, Spot
from gridprix.logic import Level, Step
from gridprix.words import listed

SHORT, LONG = 6, 14
"""The most steps between a supposition and its failure."""
_PLAIN = 2
"""A chain this short is not worth trying to beat."""
_ENOUGH, _ROUNDS, _FEW_OPTIONS = 4, 14, 3


class Contradiction(NamedTuple):
    length: int
    step: Step


def contradiction(
    walk: Walk, truth: Marks, spots: Sequence[Spot], deadline: Deadline, longest: int = LONG
) -> Contradiction | None:
    """The shortest of the first few contradictions at these spots.

    `truth` only saves trying what cannot fail. Each argument stands without it.
    """
    best, short = None, 0
    for spot, token, holds in _suppositions(walk, truth, spots):
        deadline.check()
        if (found := _refute(walk, spot, token, holds)) and found.length <= longest:
            best = found if best is None or found.length < best.length else best
            short += found.length <= SHORT
            if found.length <= _PLAIN or short == _ENOUGH:
                break
    return best


def _suppositions(
    walk: Walk, truth: Marks, spots: Sequence[Spot]
) -> Iterator[tuple[Spot, str, bool]]:
    options = walk.at.options
    for count in range(2, _FEW_OPTIONS + 1):
        for spot in spots:
            if len(options[spot]) == count:
                yield from ((spot, token, True) for token in sorted(options[spot] - {truth[spot]}))
    yield from ((spot, truth[spot], False) for spot in spots if len(options[spot]) > 2)


def _refute(walk: Walk, spot: Spot, token: str, holds: bool) -> Contradiction | None:
    trial, logic = walk.fork(), walk.logic
    supposed = Step("", sets={spot: token}) if holds else Step("", drops={spot: [token]})
    root = trial.play(Level.TRIAL, supposed)
    try:
        for _ in range(_ROUNDS):
            trial.tidy()
            if ends := list(trial.faults()):
                end = min(ends, key=lambda end: len(_chain(root, end)))
                outcome = f"breaks {end.step.text}"
                break
            if not trial.sweep(Level.EASY):
                return None
        else:
            return None
    except Impasse as impasse:
        end = impasse.played
        if end.step.drops or not end.step.rules:
            outcome = f"leaves no option for {logic.name(impasse.spot)}"
        else:
            outcome = f"breaks {logic.describe(end.step.rules[0])}"

    chain = _chain(root, end)
    shown = [played for played in chain if played.level > Level.FREE and played is not root]
    rules = list({rule: None for played in (*chain, end) for rule in played.rules()})
    facts = [fact for played in shown for fact in _facts(walk, played, chain[played])]
    then = f", then {listed(facts, most=LONG)}, which" if facts else ", that"
    rest = walk.at.options[spot] - {token} if holds else {token}
    if len(rest) == 1:
        [only] = rest
        conclusion, step = logic.says(spot, only), Step("", rules, [spot], sets={spot: only})
    else:
        conclusion = logic.says_none(spot, [token])
        step = Step("", rules, [spot], drops={spot: [token]})
    supposition = logic.says(spot, token) if holds else logic.says_none(spot, [token])
    text = f"If {supposition}{then} {outcome}; so {conclusion}."
    return Contradiction(len(shown), step._replace(text=text))


def _chain(root: Played, end: Played) -> dict[Played, dict[Spot, None]]:
    """The steps that lead from a supposition to `end`, in order, each with the spots used of it."""
    chain: dict[Played, dict[Spot, None]] = {}

    def visit(played: Played) -> None:
        for spot, parent in played.parents:
            if parent.time >= root.time:
                if parent not in chain:
                    visit(parent)
                chain.setdefault(parent, {})[spot] = None

    visit(end)
    return dict(sorted(chain.items(), key=lambda link: link[0].time))


def _facts(walk: Walk, played: Played, used: dict[Spot, None]) -> Iterator[str]:
    step = played.step
    for spot in list(used)[:3]:
        if spot in step.sets:
            yield walk.logic.says(spot, step.sets[spot])
        elif lost := sorted(walk.at.options[spot].intersection(step.drops[spot])):
            yield walk.logic.says_none(spot, lost)
