"""A puzzle as a formula under construction."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations

from gridprix.grid import Rule, Spot

Clause = Sequence[int]
Truth = frozenset[int]
"""The literals that are true in a candidate solution."""

TRUE, FALSE = 1, -1
_BATCH = 20_000


class Model:
    """Collects clauses and hands them to `sink` in batches.

    Each rule that `track` picks gets a selector: a literal that switches it on. An encoding may
    lean on a rule outside that rule's block only if it is `fixed`.
    """

    def __init__(
        self, sink: Callable[[list[Clause]], None], track: Callable[[Rule], bool] | None = None
    ) -> None:
        self.size = TRUE
        self.choices: dict[Spot, dict[str, int]] = {}
        self.selectors: dict[Rule, int] = {}
        self._sink, self._track = sink, track
        self._pending: list[Clause] = [(TRUE,)]
        self._guard: tuple[int, ...] = ()
        self._lazy: list[tuple[tuple[int, ...], Callable[[Truth], Iterable[Clause]]]] = []

    def var(self) -> int:
        self.size += 1
        return self.size

    def add(self, *literals: int) -> None:
        """At least one of these holds."""
        self._pending.append(self._guard + literals)
        if len(self._pending) >= _BATCH:
            self.flush()

    def flush(self) -> None:
        """Also call this amid long work that adds no clause: it is where a deadline is seen."""
        pending, self._pending = self._pending, []
        self._sink(pending)

    def choose(self, spot: Spot, tokens: Sequence[str]) -> dict[str, int]:
        """The spot holds exactly one of the tokens. Solutions differ when their choices do."""
        if len(tokens) == 1:
            literals = [TRUE]
        elif len(tokens) == 2:
            literals = [first := self.var(), -first]
        else:
            literals = [self.var() for _ in tokens]
            self.add(*literals)
            self.at_most_one(literals)
        self.choices[spot] = dict(zip(tokens, literals, strict=True))
        return self.choices[spot]

    def any_of(self, literals: Sequence[int]) -> int:
        """A literal that holds just when one of these does."""
        if len(literals) < 2:
            return literals[0] if literals else FALSE
        either = self.var()
        self.add(-either, *literals)
        for literal in literals:
            self.add(-literal, either)
        return either

    def at_most_one(self, literals: Sequence[int]) -> None:
        # A long list is folded four at a time, so that the clauses grow linearly.
        rest = [-literal for literal in literals]
        while len(rest) > 9:
            folded = self.var()
            self._no_two([*rest[-4:], folded])
            rest[-4:] = [-folded]
        self._no_two(rest)

    def _no_two(self, negated: list[int]) -> None:
        guard, pairs = self._guard, combinations(negated, 2)
        self._pending.extend([guard + pair for pair in pairs] if guard else pairs)

    @property
    def tracking(self) -> bool:
        return self._track is not None

    def holds(self, rule: Rule) -> int:
        """The literal that is true while the rule is switched on."""
        if self._track is None or not self._track(rule):
            return TRUE
        if rule not in self.selectors:
            self.selectors[rule] = self.var()
        return self.selectors[rule]

    def fixed(self, rule: Rule) -> bool:
        return self.holds(rule) == TRUE

    @contextmanager
    def rule(self, *rules: Rule) -> Iterator[None]:
        """Clauses and cuts added in this block follow from these rules together."""
        outer = self._guard
        self._guard += tuple(-on for rule in rules if (on := self.holds(rule)) != TRUE)
        yield
        self._guard = outer

    def lazy(self, cuts: Callable[[Truth], Iterable[Clause]]) -> None:
        """A constraint too large to write out.

        `cuts` looks at each candidate solution and, if it is faulty, yields clauses that rule it
        out. Every such clause must hold in every real solution.
        """
        self._lazy.append((self._guard, cuts))

    def refine(self, truth: Truth) -> bool:
        """Add the cuts that a candidate calls for, and say whether it broke any."""
        faulty = False
        for guard, cuts in self._lazy:
            if truth.isdisjoint(guard):
                for cut in cuts(truth):
                    faulty = faulty or truth.isdisjoint(cut)
                    self.add(*guard, *cut)
        return faulty
