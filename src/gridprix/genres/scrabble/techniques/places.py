"""Every place that a word could take. A set of places is an integer with a bit for each."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gridprix.genres.scrabble.crossword import BLANK, Run, across, ends
from gridprix.genres.scrabble.rules import Scrabble
from gridprix.grid import Cell
from gridprix.grid.bits import union


def members(places: int) -> Iterator[int]:
    while places:
        lowest = places & -places
        yield lowest.bit_length() - 1
        places ^= lowest


class Place(NamedTuple):
    word: str
    run: Run
    tokens: dict[Cell, str]
    """Its letters, and the blanks at its ends."""

    def __str__(self) -> str:
        return f"{'across' if across(self.run) else 'down'} from {self.run[0]}"


class Places:
    """Those that put a special letter where none is given are left out from the start."""

    def __init__(self, puzzle: Scrabble) -> None:
        self.puzzle, grid = puzzle, puzzle.grid
        self.all: list[Place] = []
        self.of = dict.fromkeys(puzzle.wanted, 0)
        self.putting: dict[Cell, dict[str, int]] = {cell: defaultdict(int) for cell in grid}
        self.over: dict[tuple[Cell, Cell], int] = defaultdict(int)
        """The places that take in two neighbours, given in either order."""
        self.across = 0
        for word, runs in puzzle.placements(filtered=False):
            special = [(n, letter) for n, letter in enumerate(word) if letter in puzzle.specials]
            for run in runs:
                if all(grid[run[n]] == letter for n, letter in special):
                    self._add(word, run)
        self.through = {
            cell: union(places for token, places in putting.items() if token != BLANK)
            for cell, putting in self.putting.items()
        }
        for a, b in list(self.over):
            self.over[b, a] = self.over[a, b]
        self._pairs = {pair for word in puzzle.wanted for pair in pairwise(word)}
        self._barred: dict[tuple[Cell, frozenset[str]], int] = {}
        self._against: dict[tuple[Cell, str], int] = {}
        self._clashes: dict[int, int] = {}
        self._crossers: dict[int, int] = {}

    def _add(self, word: str, run: Run) -> None:
        bit = 1 << len(self.all)
        tokens = dict(zip(run, word, strict=True))
        tokens.update({end: BLANK for end in ends(run) if end in self.putting})
        self.all.append(Place(word, run, tokens))
        self.of[word] |= bit
        if across(run):
            self.across |= bit
        for cell, token in tokens.items():
            self.putting[cell][token] |= bit
        for pair in pairwise(run):
            self.over[pair] |= bit

    def barred(self, cell: Cell, options: frozenset[str]) -> int:
        """The places that need something else in a cell."""
        if (cell, options) not in self._barred:
            others = (
                places for token, places in self.putting[cell].items() if token not in options
            )
            self._barred[cell, options] = union(others)
        return self._barred[cell, options]

    def against(self, cell: Cell, token: str) -> int:
        """The places that overwrite a token, or put a letter beside it as no word does."""
        if (cell, token) not in self._against:
            beside = (
                places
                for n in self.puzzle.shape.sides[cell]
                for letter, places in self.putting[n].items()
                if BLANK not in (token, letter)
                if ((token, letter) if cell < n else (letter, token)) not in self._pairs
            )
            self._against[cell, token] = self.barred(cell, frozenset([token])) | union(beside)
        return self._against[cell, token]

    def clashes(self, n: int) -> int:
        """The places that cannot be taken together with this one."""
        if n not in self._clashes:
            word, _, tokens = self.all[n]
            again = self.of[word] ^ 1 << n if self.puzzle.wanted[word] == 1 else 0
            self._clashes[n] = again | union(self.against(*item) for item in tokens.items())
        return self._clashes[n]

    def crossers(self, n: int) -> int:
        """The places that could cross this one."""
        if n not in self._crossers:
            run = self.all[n].run
            other_way = ~self.across if across(run) else self.across
            meeting = union(self.through[cell] for cell in run)
            self._crossers[n] = meeting & other_way & ~self.clashes(n)
        return self._crossers[n]
