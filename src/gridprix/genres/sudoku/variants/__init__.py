"""Sudoku's variants, one to a module, in the order in which a combined title names them."""

from gridprix.genres.sudoku.variants.anti_knight import AntiKnight
from gridprix.genres.sudoku.variants.arrow import Arrows
from gridprix.genres.sudoku.variants.base import Variant
from gridprix.genres.sudoku.variants.bust import Bust
from gridprix.genres.sudoku.variants.consecutive import Consecutive
from gridprix.genres.sudoku.variants.extra_region import ExtraRegions
from gridprix.genres.sudoku.variants.jigsaw import Jigsaw
from gridprix.genres.sudoku.variants.killer import Killer
from gridprix.genres.sudoku.variants.somewhere import Somewhere
from gridprix.genres.sudoku.variants.split import SplitCells
from gridprix.genres.sudoku.variants.triomino import Triominoes

__all__ = ["VARIANTS", "Variant"]

VARIANTS: tuple[type[Variant], ...] = (
    Jigsaw,
    Consecutive,
    AntiKnight,
    ExtraRegions,
    Killer,
    Arrows,
    SplitCells,
    Triominoes,
    Somewhere,
    Bust,
)
