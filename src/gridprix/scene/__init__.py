"""Pictures as data. Genres say what stands where; `svg` and `terminal` decide how it looks."""

from gridprix.scene.items import (
    Area,
    Arrow,
    Cage,
    Glyph,
    Item,
    Legend,
    Pointer,
    Role,
    Scene,
    Shade,
    Stroke,
    Symbol,
    Text,
    board,
    borders,
    printed,
)

__all__ = [
    "Area",
    "Arrow",
    "Cage",
    "Glyph",
    "Item",
    "Legend",
    "Pointer",
    "Role",
    "Scene",
    "Shade",
    "Stroke",
    "Symbol",
    "Text",
    "board",
    "borders",
    "printed",
]
