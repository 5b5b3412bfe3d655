"""Minesweeper: numbers count the mines around them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import replace

from gridprix.checks import Violation, amount, possible, runs
from gridprix.genre import Layer, Preset, Puzzle
from gridprix.genres.paces import PACE
from gridprix.genres.wording import runs_format, unknown_numbers
from gridprix.grid import Cell, Marks, Point, Rule, clue
from gridprix.logic import Logic
from gridprix.making import Maker
from gridprix.sat import Model, count, count_lazily
from gridprix.scene import Item, Legend, Symbol, board, printed
from gridprix.words import counted

MINE, EMPTY = "*", "."
TOTAL = Rule("total")


class Minesweeper(Puzzle, frozen=True):
    genre = "minesweeper"
    presets = {genre: Preset("Minesweeper", PACE[genre])}
    clue_help = "a number from 0 to 8, ? for a number that is not shown"

    mines: Annotated[int, Meta(ge=0, description="how many mines there are")] | None = None

    def is_clue(self, token: str) -> bool:
        return token in tuple("012345678?")

    def rules(self) -> list[str]:
        rules = [
            "Put a mine in some of the empty cells. Each number counts the mines in the cells "
            "that touch it, at a side or a corner. A cell with a number holds no mine."
        ]
        if self.mines is not None:
            rules.append("The total number of mines is given under the grid.")
        return rules + unknown_numbers(self)

    def answer_format(self) -> str:
        return runs_format(self, "mines")

    def layers(self) -> list[Layer]:
        empty = [cell for cell in self.grid if cell not in self.grid.clues]
        given: Marks = dict.fromkeys(self.grid.clues, EMPTY)
        return [Layer(empty, {MINE: Symbol("mine"), EMPTY: None}, EMPTY, given)]

    def check(self, marks: Marks) -> Iterator[Violation]:
        for cell, n in self.grid.numbers.items():
            mines = possible(marks, self.shape.around[cell], MINE)
            if n not in mines:
                message = f"The {n} at {cell} needs {counted(n, 'mine')} around it"
                yield Violation(clue(cell), [cell], f"{message}, but has {amount(mines, n)}.")
        mines = possible(marks, self.grid, MINE)
        if self.mines is not None and self.mines not in mines:
            placed = [cell for cell in self.grid if marks.get(cell) == MINE]
            message = f"The grid needs {counted(self.mines, 'mine')}"
            yield Violation(TOTAL, placed, f"{message}, but has {amount(mines, self.mines)}.")

    def encode(self, m: Model) -> None:
        sure = {cell for cell in self.grid.clues if m.fixed(clue(cell))}
        mine = {c: -m.choose(c, [EMPTY] if c in sure else [MINE, EMPTY])[EMPTY] for c in self.grid}
        for cell in self.grid.clues:
            with m.rule(clue(cell)):
                m.add(-mine[cell])
                if cell in self.grid.numbers:
                    count(m, [mine[c] for c in self.shape.around[cell]], self.grid.numbers[cell])
        if self.mines is not None:
            with m.rule(TOTAL):
                count_lazily(m, list(mine.values()), self.mines)

    def logic(self) -> Logic[Any]:
        from gridprix.genres.minesweeper.techniques import MinesweeperLogic

        return MinesweeperLogic(self)

    @classmethod
    def maker(cls) -> type[Maker[Any]]:
        from gridprix.genres.minesweeper.generator import MinesweeperMaker

        return MinesweeperMaker

    def stated(self) -> list[Rule]:
        return [*super().stated(), *([] if self.mines is None else [TOTAL])]

    def without(self, clues: Collection[Rule]) -> Self:
        return replace(super().without(clues), mines=None if TOTAL in clues else self.mines)

    def draw(self) -> Iterator[Item]:
        yield from board(self.shape)
        yield from printed(self.grid)
        if self.mines is not None:
            yield Item(Point(0, 0), Legend((counted(self.mines, "mine"),), Symbol("mine")))

    def entry(self, line: Sequence[Cell], solution: Mapping[Cell, str]) -> str:
        return runs(solution[cell] == MINE for cell in line)
