"""Shikaku: rectangles, each with one number that gives its area.

A solver draws borders, but a file labels cells: equal labels are one rectangle. Marks may hold
either, or both. The solver's label for a rectangle is the name of its clue's cell.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from gridprix.checks import Violation
from gridprix.errors import InputError
from gridprix.genre import Layer, Preset, Puzzle
from gridprix.genres.paces import PACE
from gridprix.genres.wording import EACH_LINE, LAST_DIGIT, unknown_numbers
from gridprix.grid import Cell, Edge, Grid, Marks, Rule, Spot, clue, pieces
from gridprix.logic import Logic
from gridprix.making import Maker
from gridprix.sat import FALSE, Model, exactly_one
from gridprix.scene import Item, Stroke, Symbol, board, printed
from gridprix.words import counted, listed

WALL, JOIN = "|", "="
RECTANGLE, ONE_NUMBER = Rule("rectangle"), Rule("one-number")


class Box(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def round(cls, cells: Collection[Cell]) -> "Box":
        rows, columns = zip(*cells, strict=True)
        return cls(min(rows), min(columns), max(rows), max(columns))

    def __str__(self) -> str:
        first, last = Cell(self.top, self.left), Cell(self.bottom, self.right)
        return str(first) if first == last else f"{first}–{last}"

    @property
    def area(self) -> int:
        return (self.bottom - self.top + 1) * (self.right - self.left + 1)

    @property
    def cells(self) -> list[Cell]:
        columns = range(self.left, self.right + 1)
        return [Cell(r, c) for r in range(self.top, self.bottom + 1) for c in columns]


def _towards(root: Cell, cell: Cell) -> Iterator[Cell]:
    """The neighbours of a cell that are nearer to the root."""
    if cell.row != root.row:
        yield cell.step(1 if cell.row < root.row else -1, 0)
    if cell.column != root.column:
        yield cell.step(0, 1 if cell.column < root.column else -1)


class Shikaku(Puzzle, frozen=True):
    genre = "shikaku"
    presets = {genre: Preset("Shikaku", PACE[genre])}
    clue_help = "a rectangle's area from 1 up, ? for a rectangle of any area"

    @staticmethod
    def areas_of(number: int) -> tuple[int, ...]:
        return (number,)

    def is_clue(self, token: str) -> bool:
        return token == "?" or (token.isdecimal() and max(self.areas_of(int(token))) > 0)

    def rules(self) -> list[str]:
        return [
            "Divide the grid into rectangles along the dotted lines; a square is a rectangle too. "
            "Every rectangle holds exactly one number.",
            self.number_rule(),
            *unknown_numbers(self),
        ]

    def number_rule(self) -> str:
        return "The number is the area of its rectangle, in cells."

    def answer_format(self) -> str:
        return (
            f"{EACH_LINE} give the number printed in each rectangle that you pass through. "
            + LAST_DIGIT
        )

    def layers(self) -> list[Layer]:
        return [
            Layer(
                self.shape.inner_edges,
                {WALL: Stroke("border"), JOIN: None},
                JOIN,
                note=Symbol("link"),
            )
        ]

    def to_marks(self, written: Grid) -> Marks:
        return self.with_edges({c: label for c, label in written.items() if label not in "_."})

    def with_edges(self, marks: Marks) -> Marks:
        edges: dict[Spot, str] = {
            edge: JOIN if marks[edge.a] == marks[edge.b] else WALL
            for edge in self.shape.inner_edges
            if edge.a in marks and edge.b in marks
        }
        return {**edges, **marks}

    def to_solution(self, marks: Marks) -> Grid:
        regions = self.regions(self.with_edges(marks))
        return self.grid.with_tokens({c: str(n) for n, cs in enumerate(regions, 1) for c in cs})

    def completed(self, marks: Marks) -> Marks:
        joined = (region for region in self.regions(marks) if len(region) > 1)
        return self.with_edges({**self._owners([*joined, *self._rooms(marks)]), **marks})

    def read_off(self, marks: Marks) -> Grid:
        owners = self._owners(self._rooms(marks))
        return self.grid.with_tokens({cell: owners.get(cell, "_") for cell in self.grid})

    def _rooms(self, marks: Marks) -> list[list[Cell]]:
        """The pieces that the borders leave, but for those with a loose border inside."""
        walls = [edge for edge in self.shape.inner_edges if marks.get(edge) == WALL]
        rooms = pieces(self.grid, self.shape.sides_without(walls))
        room_of = {cell: room[0] for room in rooms for cell in room}
        loose = {room_of[a] for a, b in walls if room_of[a] == room_of[b]}
        return [room for room in rooms if room[0] not in loose]

    def _owners(self, regions: Sequence[Sequence[Cell]]) -> Marks:
        """The labels of the regions that hold one number."""
        numbered = ((r, [cell for cell in r if cell in self.grid.clues]) for r in regions)
        return {cell: str(roots[0]) for r, roots in numbered if len(roots) == 1 for cell in r}

    def undecided(self, marks: Marks) -> list[Cell]:
        whole = self.with_edges(marks)
        return sorted(
            {c for e in self.shape.inner_edges if e not in whole for c in e if c not in whole}
        )

    def regions(self, marks: Marks) -> list[list[Cell]]:
        """The cells that joins and equal labels put together, in reading order of their first."""
        pairs: list[tuple[Cell, Cell]] = [e for e in self.shape.inner_edges if marks.get(e) == JOIN]
        labelled = sorted((c for c in self.grid if c in marks), key=marks.__getitem__)
        pairs += [(a, b) for a, b in pairwise(labelled) if marks[a] == marks[b]]
        links = defaultdict(list)
        for a, b in pairs:
            links[a].append(b)
            links[b].append(a)
        return pieces(self.grid, links)

    def check(self, marks: Marks) -> Iterator[Violation]:
        whole = self.with_edges(marks)
        for region in self.regions(whole):
            box = Box.round(region)
            cells = dict.fromkeys(box.cells)
            edges = [(Edge.between(c, n), n in cells) for c in region for n in self.shape.sides[c]]
            split = any(inner and whole.get(edge) == WALL for edge, inner in edges)
            if split or any(cell not in self.grid for cell in cells):
                yield Violation(RECTANGLE, region, f"The region at {region[0]} is no rectangle.")
                continue
            closed = len(region) == box.area and all(i or whole.get(e) == WALL for e, i in edges)
            numbers = [cell for cell in cells if cell in self.grid.clues]
            if len(numbers) > 1:
                message = f"The rectangle {box} holds the numbers at {listed(numbers)}."
                yield Violation(ONE_NUMBER, region, message)
            elif closed and not numbers:
                yield Violation(ONE_NUMBER, region, f"The rectangle {box} holds no number.")
            elif numbers and (n := self.grid.numbers.get(numbers[0])) is not None:
                areas = [area for area in self.areas_of(n) if area > 0]
                if box.area > max(areas) or (closed and box.area not in areas):
                    message = f"The {n} at {numbers[0]} needs an area of {listed(areas, 'or')}"
                    message += f", but its rectangle {box} has {counted(box.area, 'cell')}."
                    yield Violation(clue(numbers[0]), region, message)

    def encode(self, m: Model) -> None:
        """A clue that is switched off counts as a question mark."""
        owners: dict[Cell, dict[str, int]] = {cell: {} for cell in self.grid}
        for root in self.grid.clues:
            owns: dict[Cell, int] = defaultdict(m.var)
            n = self.grid.numbers.get(root)
            if not m.fixed(clue(root)) or n is None:
                self._any_rectangle(m, root, owns)
            if n is not None:
                with m.rule(clue(root)):
                    self._listed_rectangle(m, root, owns)
            for cell, literal in owns.items():
                owners[cell][str(root)] = literal
        for cell, literals in owners.items():
            exactly_one(m, list(literals.values()))
            m.choices[cell] = literals
        if len(self.grid.numbers) == len(self.grid.clues) and not self._areas_can_add_up():
            with m.rule(*map(clue, self.grid.clues)):
                m.add(FALSE)

    def _any_rectangle(self, m: Model, root: Cell, owns: dict[Cell, int]) -> None:
        """Listing the rectangles of every area would take far too many clauses."""
        owns.update({cell: m.var() for cell in self.horizon(root)})
        m.add(owns[root])
        for cell, literal in owns.items():
            for nearer in _towards(root, cell):
                m.add(-literal, owns[nearer])
        for row in (cell.row for cell in owns if cell.column == root.column):
            for column in (cell.column for cell in owns if cell.row == root.row):
                arms = owns[Cell(row, root.column)], owns[Cell(root.row, column)]
                m.add(-arms[0], -arms[1], owns.get(Cell(row, column), FALSE))

    def _listed_rectangle(self, m: Model, root: Cell, owns: dict[Cell, int]) -> None:
        covers: dict[Cell, list[int]] = defaultdict(list)
        for box in self.boxes(root):
            chosen = m.var()
            for cell in box.cells:
                covers[cell].append(chosen)
                m.add(-chosen, owns[cell])
        exactly_one(m, covers[root])
        for cell, literal in owns.items():
            m.add(-literal, *covers[cell])

    def _areas_can_add_up(self) -> bool:
        """Plain to see, but very slow to find by search."""
        totals = 1  # Bit n is set if n cells can be covered.
        for n in self.grid.numbers.values():
            shifted = [totals << a for a in self.areas_of(n) if 0 < a <= len(self.grid)]
            totals = (shifted[0] | shifted[-1]) % (2 << len(self.grid)) if shifted else 0
        return bool(totals >> len(self.grid))

    def horizon(self, root: Cell) -> list[Cell]:
        """The cells that a rectangle of any area can share with this clue and no other."""
        found, seen = [root], {root}
        for cell in found:
            for n in self.shape.sides[cell]:
                if n not in seen and self.grid[n] == "." and seen.issuperset(_towards(root, n)):
                    found.append(n)
                    seen.add(n)
        return found

    def boxes(self, root: Cell) -> Iterator[Box]:
        """The rectangles that have an area to suit this clue, and hold no other."""
        areas = self.areas_of(self.grid.numbers[root]) if root in self.grid.numbers else None
        most = max(areas) if areas else len(self.grid)

        def run(start: Cell, down: int, right: int) -> int:
            """How many empty cells follow in a direction."""
            steps = 0
            while steps + 1 < most and self.grid.get(start := start.step(down, right)) == ".":
                steps += 1
            return steps

        row, column = root
        rows = range(row - run(root, -1, 0), row + run(root, 1, 0) + 1)
        lefts = {r: column - run(Cell(r, column), 0, -1) for r in rows}
        rights = {r: column + run(Cell(r, column), 0, 1) for r in rows}
        for top in range(rows[0], row + 1):
            for bottom in range(row, rows[-1] + 1):
                spanned = range(top, bottom + 1)
                if areas and all(area % len(spanned) for area in areas):
                    continue
                first, last = max(lefts[r] for r in spanned), min(rights[r] for r in spanned)
                for width in range(1, last - first + 2):
                    if not areas or width * len(spanned) in areas:
                        starts = range(
                            max(first, column - width + 1), min(column, last - width + 1) + 1
                        )
                        yield from (Box(top, left, bottom, left + width - 1) for left in starts)

    def logic(self) -> Logic[Any]:
        from gridprix.genres.shikaku.techniques import ShikakuLogic

        return ShikakuLogic(self)

    @classmethod
    def maker(cls) -> type[Maker[Any]]:
        from gridprix.genres.shikaku.generator import ShikakuMaker

        return ShikakuMaker

    def removable(self) -> list[Rule]:
        return []

    def draw(self) -> Iterator[Item]:
        yield from board(self.shape, "dotted")
        yield from printed(self.grid)

    def entry(self, line: Sequence[Cell], solution: Mapping[Cell, str]) -> str:
        root = {solution[cell]: cell for cell in self.grid.clues}
        roots = [root[label] for label, _ in groupby(solution[cell] for cell in line)]
        for cell in roots:
            if self.grid[cell] == "?":
                cause = f"a marked line meets the rectangle of the ? at {cell}, which has no number"
                raise InputError(f"{cause}; mark another line", "key")
        return "".join(self.grid[cell][-1] for cell in roots)

    def glance(self, line: Sequence[Cell]) -> str:
        return "".join(self.grid[cell][-1] for cell in line if cell in self.grid.clues)
