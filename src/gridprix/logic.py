"""What a genre's solving techniques are written with.

A technique looks at a position and yields every step that is open there. It never sees the
solution. It may be shown an impossible position, since suppositions are followed up with it too.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from gridprix.grid import Cell, Grid, Marks, Rule, Spot, clue
from gridprix.words import listed

if TYPE_CHECKING:
    from gridprix.genre import Puzzle

P = TypeVar("P", bound="Puzzle")
T = TypeVar("T")
S = TypeVar("S", bound=Spot)
Anchor = TypeVar("Anchor", bound=Hashable)
Method = TypeVar("Method", bound=Callable[..., Any])


class Level(IntEnum):
    FREE = 0
    """Bookkeeping that nobody would call a step, such as crossing out what a digit sees."""
    TRIVIAL = 1
    EASY = 2
    MEDIUM = 3
    HARD = 4
    TRIAL = 5
    """A short contradiction."""
    GUESS = 6
    """More than a person can follow in their head."""


class Step(NamedTuple):
    """`sets` and `drops` follow from `rules`, and from what is known of the spots in `reads`."""

    text: str
    rules: Sequence[Rule] = ()
    reads: Collection[Spot] = ()
    sets: Marks = {}
    drops: Mapping[Spot, Collection[str]] = {}
    about: Collection[str] | None = None
    """If given, all that matters of an unsettled spot in `reads` is that it lacks these tokens."""


class Position:
    """What is known so far. A spot with one option left is not in `marks` until a step sets it."""

    def __init__(self, options: dict[Spot, frozenset[str]], marks: dict[Spot, str]) -> None:
        self.options, self.marks = options, marks
        self.changed: Collection[Spot] = ()
        """Every step that is open for the technique being asked depends on one of these."""
        self.memo: dict[object, Any] = {}

    def near(self, anchors: Mapping[Any, Iterable[Anchor]]) -> Iterable[Anchor]:
        """The anchors worth a look, given those that each spot bears on."""
        return {anchor: None for spot in self.changed for anchor in anchors.get(spot, ())}

    def down_to_one(self) -> Iterator[tuple[Spot, str]]:
        """The changed spots that are open, but have one option left; and that option."""
        for spot in self.changed:
            if len(self.options[spot]) == 1 and spot not in self.marks:
                [token] = self.options[spot]
                yield spot, token

    def open(self, spots: Iterable[S]) -> list[S]:
        return [spot for spot in spots if spot not in self.marks]

    def holding(self, token: str, spots: Iterable[S]) -> list[S]:
        return [spot for spot in spots if self.marks.get(spot) == token]


class Technique(NamedTuple):
    name: str
    level: Level
    find: Callable[[Position], Iterable[Step]]


def technique(name: str, level: Level) -> Callable[[Method], Method]:
    """Marks a method as a technique. Within a level, those defined first are tried first."""

    def mark(method: Method) -> Method:
        vars(method)["technique"] = name, level
        return method

    return mark


def per_position(method: Callable[[Any, Position], T]) -> Callable[[Any, Position], T]:
    """Keeps a method's result until the position changes, so that techniques can share it."""

    @wraps(method)
    def remembered(self: Any, at: Position) -> T:
        if method not in at.memo:
            at.memo[method] = method(self, at)
        result: T = at.memo[method]
        return result

    return remembered


def techniques_of(owner: object) -> list[Technique]:
    names = {name: None for cls in reversed(type(owner).__mro__) for name in vars(cls)}
    marks = {name: getattr(getattr(type(owner), name, None), "technique", None) for name in names}
    return [
        Technique(mark[0], mark[1], getattr(owner, name)) for name, mark in marks.items() if mark
    ]


class Logic(Generic[P]):
    """How people reason about one puzzle. With no techniques added, it still gets a whole path.

    Its spots and tokens are those that `encode` chooses when its rules are tracked.
    """

    trivial_share = 1.0
    """What a trivial step costs, against writing one digit of a Sudoku."""
    vague: Collection[str] = ()
    """Tokens that do not yet tell a cell's token in the solution, such as "larger than 9"."""
    phrases: ClassVar[Mapping[Rule, str]] = {}
    """What to call the rules that hold throughout the grid."""

    def __init__(self, puzzle: P) -> None:
        self.puzzle = puzzle
        self.grid, self.shape = puzzle.grid, puzzle.shape

    @cached_property
    def techniques(self) -> list[Technique]:
        """Easiest first."""
        return sorted(techniques_of(self), key=lambda technique: technique.level)

    def options(self) -> dict[Spot, frozenset[str]]:
        """What each spot could hold if there were no clues."""
        layer = self.puzzle.answer_layer
        return dict.fromkeys(sorted([*layer.spots, *layer.given]), frozenset(layer.glyphs))

    def givens(self) -> Iterator[Step]:
        """What the clues fill in outright."""
        for spot, token in self.puzzle.given.items():
            yield Step("", [clue(spot)] if isinstance(spot, Cell) else [], sets={spot: token})

    def truth(self, solution: Grid) -> Marks:
        """A solution in this logic's spots and tokens."""
        return self.puzzle.to_marks(solution)

    def cells(self, spot: Spot) -> Sequence[Cell]:
        """The squares of a solution grid that are known once this spot is."""
        return [spot] if isinstance(spot, Cell) else []

    def written(self, at: Position) -> Marks:
        """What a solver who knew this much could write in the puzzle's layers."""
        return {spot: token for spot, token in at.marks.items() if token not in self.vague}

    def faults(self, at: Position) -> Iterator[Step]:
        """The rules that a supposition has broken. Each text completes "which breaks ..."."""
        for violation in self.puzzle.check(at.marks):
            yield Step(self.describe(violation.rule), [violation.rule], list(at.marks))

    def name(self, spot: Spot) -> str:
        return str(spot)

    def word(self, token: str) -> str:
        """What a token is called: "a mine", "5"."""
        return token

    def says(self, spot: Spot, token: str) -> str:
        return f"{self.name(spot)} is {self.word(token)}"

    def says_none(self, spot: Spot, tokens: Sequence[str]) -> str:
        return f"{self.name(spot)} is not {listed(map(self.word, tokens), 'or')}"

    def describe(self, rule: Rule) -> str:
        """A rule or clue as a phrase: "the 3 at r1c2", "row 4"."""
        if rule in self.phrases:
            return self.phrases[rule]
        if rule.name == "clue":
            return f"the {self.grid[rule.at[0]]} at {rule.at[0]}"
        if rule.at:
            return f"the {rule.name} at {rule.at[0]}"
        return rule.which or f"the {rule.name} rule"

    @technique("Last option", Level.EASY)
    def last_option(self, at: Position) -> Iterator[Step]:
        for spot, token in at.down_to_one():
            text = f"All else is ruled out, so {self.says(spot, token)}."
            yield Step(text, reads=[spot], sets={spot: token})
