"""Jigsaw: regions of any shape take the place of boxes."""

from gridprix.errors import InputError
from gridprix.genres.sudoku.variants.base import Variant
from gridprix.words import counted


class Jigsaw(Variant):
    type, title, field = "sudoku-jigsaw", "Jigsaw", "regions"

    def validate(self) -> None:
        regions, size = self.sudoku.regions, self.sudoku.size
        assert regions is not None
        self.sudoku.require_shape(regions, self.field)
        for label, cells in regions.groups().items():
            if len(cells) != size:
                cause = f"region {label}, at {cells[0]}, has {counted(len(cells), 'cell')}"
                raise InputError(f"{cause} instead of {size}", self.field)
