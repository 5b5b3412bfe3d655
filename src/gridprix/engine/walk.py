"""A position that moves on step by step, and remembers why it knows each thing."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from gridprix.grid import Rule, Spot
from gridprix.logic import Level, Logic, Position, Step, Technique


class Played:
    """A step that was taken, and the earlier ones behind each spot that it read."""

    __slots__ = ("level", "parents", "step", "time")

    def __init__(
        self, time: int, level: Level, step: Step, parents: list[tuple[Spot, "Played"]]
    ) -> None:
        self.time, self.level, self.step, self.parents = time, level, step, parents

    def rules(self) -> list[Rule]:
        """Its rules, and those of the bookkeeping that it leans on, which is never shown."""
        queue, seen = [self], {self}
        for played in queue:
            for _, parent in played.parents:
                if parent.level == Level.FREE and parent not in seen:
                    seen.add(parent)
                    queue.append(parent)
        return list({rule: None for played in queue for rule in played.step.rules})


class Impasse(Exception):
    """A step has left no option for a spot."""

    def __init__(self, played: Played, spot: Spot) -> None:
        self.played, self.spot = played, spot


class Walk:
    def __init__(self, logic: Logic[Any]) -> None:
        self.logic = logic
        self.at = Position(logic.options(), {})
        self._why: dict[Spot, tuple[tuple[frozenset[str], Played], ...]] = {}
        self._log = list(self.at.options)
        """Each spot as it changes."""
        self._seen: dict[object, int] = {}
        """For each technique, how much of the log holds nothing more for it."""
        for step in logic.givens():
            self.play(Level.FREE, step)
        self.tidy()

    def fork(self) -> "Walk":
        other = copy(self)
        other.at = Position(dict(self.at.options), dict(self.at.marks))
        other._why, other._log, other._seen = dict(self._why), list(self._log), dict(self._seen)
        other._seen[Logic.faults] = len(self._log)
        return other

    @property
    def left(self) -> int:
        """How many spots are still open."""
        return len(self.at.options) - len(self.at.marks)

    def adds(self, step: Step) -> bool:
        """Whether a step says anything new."""
        marks, options = self.at.marks, self.at.options
        return any(marks.get(spot) != token for spot, token in step.sets.items()) or any(
            not options[spot].isdisjoint(tokens) for spot, tokens in step.drops.items()
        )

    def trace(self, level: Level, step: Step) -> Played:
        parents = []
        for spot in step.reads:
            history = self._why.get(spot, ())
            if spot in self.at.marks:
                parents.append((spot, history[-1][1]))
            else:
                about = step.about
                parents += [
                    (spot, p) for lost, p in history if not about or not lost.isdisjoint(about)
                ]
        return Played(len(self._log), level, step, parents)

    def play(self, level: Level, step: Step, played: Played | None = None) -> Played:
        played = played or self.trace(level, step)
        options, marks = self.at.options, self.at.marks
        self.at.memo = {}
        for spot, tokens in step.drops.items():
            if lost := options[spot].intersection(tokens):
                self._narrow(spot, lost, played)
        for spot, token in step.sets.items():
            if marks.get(spot) != token:
                self._narrow(spot, options[spot] - {token}, played)
                marks[spot] = token
        return played

    def _narrow(self, spot: Spot, lost: frozenset[str], played: Played) -> None:
        if lost == self.at.options[spot]:
            played.parents += self.trace(Level.FREE, Step("", reads=[spot])).parents
            raise Impasse(played, spot)
        self.at.options[spot] -= lost
        self._why[spot] = (*self._why.get(spot, ()), (lost, played))
        self._log.append(spot)

    def steps(self, technique: Technique) -> list[Step]:
        """All that a technique has to offer here."""
        if not self._look(technique):
            return []
        found = [step for step in technique.find(self.at) if self.adds(step)]
        if not found:
            self._seen[technique] = len(self._log)
        return found

    def _look(self, looker: object) -> bool:
        self.at.changed = dict.fromkeys(self._log[self._seen.get(looker, 0) :])
        return bool(self.at.changed)

    def easiest(self, most: Level = Level.HARD) -> tuple[Technique, list[Step]] | None:
        """The easiest technique that has any steps, and those."""
        for technique in self.logic.techniques:
            if technique.level <= most and (found := self.steps(technique)):
                return technique, found
        return None

    def sweep(self, most: Level) -> Technique | None:
        """Take all the steps of the easiest technique at once, which is far quicker than singly."""
        if (offer := self.easiest(most)) is None:
            return None
        technique, found = offer
        self._seen[technique] = len(self._log)
        for played in [self.trace(technique.level, step) for step in found]:
            self.play(played.level, played.step, played)
        return technique

    def tidy(self) -> None:
        """Do the bookkeeping."""
        while self.sweep(Level.FREE):
            pass

    def faults(self) -> Iterator[Played]:
        if self._look(Logic.faults):
            self._seen[Logic.faults] = len(self._log)
            yield from (self.trace(Level.TRIAL, step) for step in self.logic.faults(self.at))
