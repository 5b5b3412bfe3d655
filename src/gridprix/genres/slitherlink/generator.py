"""Making Slitherlink: wind a loop, number every cell, and let the engine thin the numbers."""

from collections.abc import Iterator

from gridprix.genres.slitherlink.loop import HOLE_INSIDE, INSIDE, OUTSIDE
from gridprix.genres.slitherlink.rules import Slitherlink
from gridprix.genres.slitherlink.winding import Winding
from gridprix.grid import Cell, Rule, pieces, reach
from gridprix.making import Maker, Survey, Unmet

_WINDINGS = 3


class SlitherlinkMaker(Maker[Slitherlink]):
    options = frozenset({"shape", "symmetry"})
    genre: type[Slitherlink] = Slitherlink
    giveaways: tuple[int, ...] = (0, 4)
    repairs = 0
    contenders = (1, 1, 1, 1)

    @classmethod
    def usual_shape(cls, type_name: str) -> str:
        return "10x10"

    def draft(self) -> Slitherlink | None:
        start = self.start()
        loop = min((self.wound(start) for _ in range(_WINDINGS)), key=self.slack)
        sides = dict.fromkeys(self.grid, OUTSIDE)
        sides.update({s: INSIDE if s in self.grid else HOLE_INSIDE for s in sorted(loop.inside)})
        numbers = {cell: str(self.number(loop.lines(cell), sides[cell])) for cell in self.grid}
        own = self.brief.draft.grid.clues if self.brief.draft else {}
        return self.genre(
            grid=self.grid.with_tokens(numbers | own), solution=self.grid.with_tokens(sides)
        )

    def start(self) -> list[Cell]:
        """The inside of a first loop."""
        draft = self.brief.draft
        if not (draft and draft.grid.numbers):
            return [self.rng.choice(max(pieces(self.grid, self.shape.sides), key=len))]
        if solution := self.bench.fill(draft):
            return [square for square in solution if solution[square] != OUTSIDE]
        raise Unmet("the draft has no solution; gridprix diagnose shows which clues clash")

    def wound(self, start: list[Cell]) -> Winding:
        loop = Winding(self.shape, start)
        own = self.brief.draft.grid.numbers if self.brief.draft else {}

        def suits_draft() -> bool:
            return all(
                loop.lines(c) in self.genre.edges_of(n, INSIDE if c in loop.inside else OUTSIDE)
                for c, n in own.items()
            )

        loop.wander(self.rng, suits_draft)
        return loop

    def slack(self, loop: Winding) -> int:
        """How many cells have no line, nor a neighbour with one."""
        passed = [cell for cell in self.grid if loop.lines(cell)]
        return len(self.grid) - len(reach(passed, self.grid, self.shape.sides, 1))

    def number(self, lines: int, side: str) -> int:
        return lines

    def droppable(self, puzzle: Slitherlink) -> list[list[Rule]]:
        """Numbers that give their cells away tend to go first."""

        def urgency(group: list[Rule]) -> float:
            cheap = any(puzzle.grid.numbers[rule.at[0]] in self.giveaways for rule in group)
            return self.rng.random() + cheap / 3

        return sorted(super().droppable(puzzle), key=urgency, reverse=True)

    def flaws(self, puzzle: Slitherlink, survey: Survey) -> Iterator[str]:
        return iter(())
