"""Geometry, and the field types that puzzle files are made of."""

from gridprix.grid.fields import Cells, Clues, Field, Grid, Labels, tidy
from gridprix.grid.shape import Line, Shape, pieces, reach, rim
from gridprix.grid.spots import Cell, Edge, Marks, Point, Rule, Spot, clue

__all__ = [
    "Cell",
    "Cells",
    "Clues",
    "Edge",
    "Field",
    "Grid",
    "Labels",
    "Line",
    "Marks",
    "Point",
    "Rule",
    "Shape",
    "Spot",
    "clue",
    "pieces",
    "reach",
    "rim",
    "tidy",
]
