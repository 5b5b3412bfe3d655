"""How people solve Fillomino. Any region may be hidden, so none is assumed to hold a clue."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from gridprix.genres.fillomino.areas import AREA, LARGE, largest_named
from gridprix.genres.fillomino.chart import Chart, Region
from gridprix.genres.fillomino.rules import Fillomino
from gridprix.genres.fitting import GLANCE, STUDY, Fit
from gridprix.grid import Grid, Marks, Spot
from gridprix.grid.bits import Bits, common, singles, union
from gridprix.logic import Level, Logic, Position, Step, per_position, technique
from gridprix.words import are, capital, listed

FEW_NUMBERS, FEW_CELLS = 3, 4
"""The most numbers that are worth pencilling into a cell, and the most cells in one step."""
_PHRASES = {AREA: "the rule that a number is its region's area"}


class FillominoLogic(Logic[Fillomino]):
    vague = (LARGE,)
    phrases = _PHRASES

    @cached_property
    def bits(self) -> Bits:
        return Bits(self.shape)

    @cached_property
    def sizes(self) -> dict[str, int]:
        """The least area that each token stands for."""
        largest = largest_named(self.grid)
        return {**{str(n): n for n in range(1, largest + 1)}, LARGE: largest + 1}

    @per_position
    def chart(self, at: Position) -> Chart:
        return Chart(self.bits, self.sizes, at)

    def options(self) -> dict[Spot, frozenset[str]]:
        return dict.fromkeys(self.grid, frozenset(self.sizes))

    def truth(self, solution: Grid) -> Marks:
        marks = super().truth(solution)
        return {cell: token if token in self.sizes else LARGE for cell, token in marks.items()}

    def word(self, token: str) -> str:
        return f"more than {self.sizes[LARGE] - 1}" if token == LARGE else token

    def fill(self, reason: str, reads: int, cells: int, token: str, alone: bool = True) -> Step:
        """`alone` says that the argument is about this number only."""
        filled = self.bits.cells(cells)
        text = f"{capital(reason)}, so {are(filled, self.word(token))}."
        sets: dict[Spot, str] = dict.fromkeys(filled, token)
        return Step(text, [AREA], self.bits.cells(reads), sets, about=[token] if alone else None)

    def bar(self, reason: str, reads: int, cells: int, token: str, alone: bool = True) -> Step:
        barred = self.bits.cells(cells)
        text = f"{capital(reason)}, so {are(barred, f'not {token}')}."
        drops: dict[Spot, list[str]] = {cell: [token] for cell in barred}
        return Step(text, [AREA], self.bits.cells(reads), {}, drops, [token] if alone else None)

    def faults(self, at: Position) -> Iterator[Step]:
        chart = self.chart(at)
        for region in chart.regions:
            if region.lacks < 0 and region.token != LARGE:
                text = f"{chart.name(region)} by making it too big"
            elif region.lacks > 0 and chart.cramped(region):
                text = f"{chart.name(region)} by leaving it too little room"
            else:
                continue
            yield Step(text, [AREA], self.bits.cells(chart.limits(region)), about=[region.token])

    @technique("Finished region", Level.FREE)
    def finished(self, at: Position) -> Iterator[Step]:
        chart = self.chart(at)
        for token, cells, lacks in chart.regions:
            if not lacks and token != LARGE and (rim := self.bits.rim(cells) & chart.may[token]):
                yield self.bar("the region is complete", cells, rim, token)

    @technique("Single exit", Level.TRIVIAL)
    def single_exit(self, at: Position) -> Iterator[Step]:
        chart = self.chart(at)
        for region in chart.growing:
            token, cells, lacks = region
            way, reads = self.bits.corridor(cells, chart.may[token], chart.sure[token], lacks)
            if way:
                yield self.fill(f"{chart.name(region)} has only one way to grow", reads, way, token)

    @technique("Pocket", Level.EASY)
    def pocket(self, at: Position) -> Iterator[Step]:
        chart, bits = self.chart(at), self.bits
        for pocket in bits.pieces(chart.open):
            if (size := pocket.bit_count()) > 2 or any(
                bits.halo(pocket & chart.may[token]) & sure for token, sure in chart.sure.items()
            ):
                continue
            reason = f"no region can grow into {listed(bits.cells(pocket), 'or')}"
            if size == 2:
                reason += ", and two 1s must not touch"
            yield self.fill(reason, bits.halo(pocket), pocket, str(size), alone=False)

    @technique("Forbidden merge", Level.EASY)
    def merge(self, at: Position) -> Iterator[Step]:
        chart, bits = self.chart(at), self.bits
        for token, sure in chart.sure.items():
            gaps: dict[int, int] = {}
            for cell in singles(bits.rim(sure) & chart.may[token] if token != LARGE else 0):
                joined = bits.flood(cell, sure) ^ cell
                if joined.bit_count() >= self.sizes[token]:
                    gaps[joined] = gaps.get(joined, 0) | cell
            for joined, cells in gaps.items():
                parts = listed(map(bits.first, bits.pieces(joined)))
                reason = f"joining the {token}s at {parts} would make at least "
                yield self.bar(f"{reason}{joined.bit_count() + 1} cells", joined, cells, token)

    @technique("Just enough room", Level.EASY)
    def exact_room(self, at: Position) -> Iterator[Step]:
        chart = self.chart(at)
        for region in chart.growing:
            if (reach := chart.reach(region)).bit_count() == self.sizes[region.token]:
                reason = f"{chart.name(region)} has just enough room"
                yield self.fill(reason, chart.limits(region), reach & chart.open, region.token)

    @technique("Room to grow", Level.MEDIUM)
    def room(self, at: Position) -> Iterator[Step]:
        chart = self.chart(at)
        for region in chart.growing:
            vital = self.bits.vital(region.cells, chart.reach(region), self.sizes[region.token])
            if cells := vital & chart.open:
                reason = f"{chart.name(region)} has too little room any other way"
                yield self.fill(reason, chart.limits(region), cells, region.token)

    @technique("Region shapes", Level.MEDIUM)
    def few_shapes(self, at: Position) -> Iterator[Step]:
        chart = self.chart(at)
        fits = {r: fit for r in chart.growing if (fit := chart.fit(r, GLANCE))}
        return self.agreed(chart, fits)

    @technique("Only number that fits", Level.MEDIUM)
    def only_fit(self, at: Position) -> Iterator[Step]:
        for cell, [token], reads in self.numbers(at, self.misfit, 1):
            reason = f"a region of no other area fits at {self.bits.first(cell)}"
            yield self.fill(reason, reads, cell, token, alone=False)

    @technique("Ruling out shapes", Level.HARD)
    def many_shapes(self, at: Position) -> Iterator[Step]:
        return self.agreed(self.chart(at), self.chart(at).fits)

    @technique("Ruling out numbers", Level.HARD)
    def only_harmless(self, at: Position) -> Iterator[Step]:
        for cell, [token], reads in self.numbers(at, self.harmful, 1):
            reason = f"any other number at {self.bits.first(cell)} would not fit, or would "
            yield self.fill(f"{reason}shut in a neighbour", reads, cell, token, alone=False)

    @technique("Neighbouring regions", Level.HARD)
    def neighbours(self, at: Position) -> Iterator[Step]:
        chart, lead = self.chart(at), "given its neighbours' shapes, "
        fits = chart.fits
        while (narrower := chart.narrowed(fits)) != fits:
            fits = narrower
            if steps := list(self.agreed(chart, fits, lead)):
                yield from steps
                return

    @technique("Border", Level.HARD)
    def border(self, at: Position) -> Iterator[Step]:
        chart = self.chart(at)
        for region, fit in chart.narrowed(chart.fits).items():
            cells = common(map(self.bits.rim, fit.shapes)) & chart.may[region.token]
            if fit.shapes and cells:
                reason = fit.reason(chart.name(region))
                yield self.bar(reason, fit.reads, cells, region.token, not fit.harms)

    @technique("Pencil marks", Level.HARD)
    def pencil(self, at: Position) -> Iterator[Step]:
        left, reads = {}, {}
        for bit, tokens, grounds in self.numbers(at, self.harmful, FEW_NUMBERS):
            if len(tokens) < len(at.options[cell := self.bits.first(bit)]):
                left[cell], reads[cell] = tokens, grounds
        for piece in self.bits.pieces(self.bits.of(left)):
            cells = self.bits.cells(piece)[:FEW_CELLS]
            marks = "; ".join(f"{c} is {listed(map(self.word, left[c]), 'or')}" for c in cells)
            text = f"Any other number would not fit, or would shut in a neighbour, so {marks}."
            drops: dict[Spot, list[str]] = {c: sorted(at.options[c] - {*left[c]}) for c in cells}
            yield Step(text, [AREA], self.bits.cells(union(reads[c] for c in cells)), drops=drops)

    def agreed(self, chart: Chart, fits: dict[Region, Fit], lead: str = "") -> Iterator[Step]:
        """The cells that are in all of a region's shapes."""
        for region, fit in fits.items():
            if fit.shapes and (cells := common(fit.shapes) & chart.open):
                reason = lead + fit.reason(chart.name(region))
                yield self.fill(reason, fit.reads, cells, region.token, not fit.harms)

    def numbers(
        self, at: Position, refute: Callable[[Chart, Region], int], most: int
    ) -> Iterator[tuple[int, list[str], int]]:
        """Each cell for which few numbers withstand a test, those, and what refutes the rest."""
        chart = self.chart(at)
        for cell in singles(chart.open):
            left, reads = [], cell
            for token in (token for token, may in chart.may.items() if may & cell):
                if grounds := refute(chart, chart.seed(cell, token)):
                    reads |= grounds
                else:
                    left.append(token)
                    if len(left) > most:
                        break
            if 0 < len(left) <= most:
                yield cell, left, reads

    def misfit(self, chart: Chart, seed: Region) -> int:
        """If a seed has no shape at all: the cells that show it."""
        fit = chart.fit(seed, GLANCE._replace(shapes=0))
        return fit.reads if fit and not fit.shapes else 0

    def harmful(self, chart: Chart, seed: Region) -> int:
        """If there is an objection to each of a seed's shapes: the cells that show it."""
        critic = partial(chart.objection, chart.fits, seed.token)
        fit = chart.fit(seed, STUDY._replace(shapes=0), critic)
        return fit.reads if fit and not fit.shapes else 0
