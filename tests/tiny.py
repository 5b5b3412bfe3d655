"""Tiny random puzzles with holes, and every grid that might solve them."""

from functools import cache
from itertools import permutations, product

from gridprix import Cell, Grid, from_dict
from gridprix.grid import pieces


def outline(rng, most):
    height, width = rng.choice([(1, 6), (2, 3), (2, 4), (3, 3), (3, 3), (3, 4), (4, 3)])
    cells = [Cell(r + 1, c + 1) for r in range(height) for c in range(width)]
    holes = max(len(cells) - most, rng.choice([0, 1, 1, 2]))
    if height > 2 and rng.random() < 0.3:
        cells.remove(Cell(2, 2))
        holes = max(holes - 1, 0)
    return Grid(height, width, dict.fromkeys(rng.sample(cells, len(cells) - holes), "."))


def clued(rng, most, tokens, counts=(1, 2, 3)):
    grid = outline(rng, most)
    cells = rng.sample(list(grid), min(rng.choice(counts), len(grid)))
    return grid.with_tokens({cell: rng.choice(tokens) for cell in cells})


def side(rng, length, tokens):
    return " ".join(rng.choice(tokens) for _ in range(length))


def cell_list(cells):
    return " ".join(map(str, cells))


def draw_minesweeper(rng):
    return {"grid": clued(rng, 9, "01122?"), "mines": rng.choice([None, 1, 2, 3, 4])}


def draw_nurikabe(rng):
    return {"grid": clued(rng, 10, "1223345?", (0, 1, 1, 2, 2, 3))}


def draw_tents(rng):
    grid = clued(rng, 10, "T")
    rows, columns = (side(rng, n, ".....01") for n in (grid.height, grid.width))
    return {"grid": grid, "row_counts": rows, "column_counts": columns}


def draw_scrabble(rng):
    words = rng.choices(["AB", "BA", "AA", "ABA", "BAB", "ABB"], k=rng.choice([1, 2, 2, 3]))
    special = rng.choice(["", "", "", "A"])
    return {"grid": clued(rng, 7, "AAB?", (0, 0, 1, 2)), "words": words, "special": special}


def draw_different_neighbors(rng):
    grid = clued(rng, 6, "1234")
    labels = {cell: str(n) for n, cell in enumerate(grid)}
    for a, b in rng.sample(grid.shape.inner_edges, min(2, len(grid.shape.inner_edges))):
        labels = {c: labels[a] if label == labels[b] else label for c, label in labels.items()}
    return {"grid": grid, "regions": str(grid.with_tokens(labels))}


def draw_fillomino(rng):
    return {"grid": clued(rng, 9, "11223456?", (0, 1, 2, 3))}


def draw_slitherlink(rng):
    return {"grid": clued(rng, 9, "0122334?", (0, 1, 2, 3))}


def draw_slitherlink_out_liars(rng):
    return {"grid": clued(rng, 9, "01223345", (1, 2, 3, 4))}


def draw_shikaku(rng, lies=(0,)):
    """Clues at random would hardly ever have a solution, so most are read off a tiling."""
    grid = outline(rng, 9)
    clues, free = {}, set(grid)
    while free:
        first, height, width = min(free), rng.randint(1, 2), rng.randint(1, 3)
        box = [first.step(r, c) for r in range(height) for c in range(width)]
        if free.issuperset(box):
            free -= set(box)
            number = str(len(box) + rng.choice(lies))
            clues[rng.choice(box)] = rng.choice([number] * 4 + ["?"] * 4 + ["2"])
    return {"grid": grid.with_tokens(clues)}


def draw_shikaku_liars(rng):
    return draw_shikaku(rng, lies=(-1, 1))


def draw_sudoku(rng):
    grid = Grid.parse("....\n" * 4)
    cells = list(grid)

    def walk(steps):
        path = [rng.choice(cells)]
        for _ in range(steps):
            path.append(rng.choice([c for c in grid.shape.around[path[-1]] if c not in path]))
        return path

    arrow = walk(rng.choice([1, 2]))
    variants = {
        "box": "1x4",
        "consecutive": [cell_list(e) for e in grid.shape.inner_edges if rng.random() < 0.5],
        "anti_knight": True,
        "extra_regions": [cell_list(rng.sample(cells, 4))],
        "cages": [{"sum": rng.choice([None, 5, 6, 7, 8]), "cells": cell_list(walk(2))}],
        "arrows": [{"circle": str(arrow[0]), "path": cell_list(arrow[1:])}],
        "somewhere": [{"digit": rng.randint(1, 4), "cells": cell_list(walk(1))}],
        "bust": {"limit": rng.randint(3, 8)}
        | {name: side(rng, 4, ".........1234") for name in ("left", "right", "top", "bottom")},
    }
    chosen = dict(rng.sample(list(variants.items()), rng.choice([1, 2])))
    if "box" not in chosen and rng.random() < 0.2:
        chosen["regions"] = "aaab\nacbb\nccdb\ncddd"
    return {"grid": grid.with_tokens({rng.choice(cells): rng.choice("1234")}), **chosen}


def tiny_puzzle(genre, rng):
    data = globals()[f"draw_{genre.replace('-', '_')}"](rng)
    return from_dict({"genre": genre, **data, "grid": str(data["grid"])})


def fillings(grid, tokens):
    for chosen in product(tokens, repeat=len(grid)):
        yield grid.with_tokens(dict(zip(grid, chosen, strict=True)))


def divisions(grid):
    """Every way to cut the grid into connected regions."""
    return _divisions(tuple(grid), tuple(grid.shape.inner_edges))


@cache
def _divisions(cells, edges):
    seen = set()
    for joined in product([False, True], repeat=len(edges)):
        links = {cell: [] for cell in cells}
        for (a, b), join in zip(edges, joined, strict=True):
            if join:
                links[a].append(b)
                links[b].append(a)
        seen.add(tuple(tuple(sorted(piece)) for piece in pieces(cells, links)))
    return seen


@cache
def latin_squares():
    rows = list(permutations("1234"))
    squares = [[]]
    for _ in range(4):
        squares = [
            [*square, row]
            for square in squares
            for row in rows
            if all(a != b for above in square for a, b in zip(above, row, strict=True))
        ]
    return [Grid.parse("\n".join(map("".join, square))) for square in squares]


def candidates(puzzle):
    """All grids of the right form, with no thought for the rules."""
    grid = puzzle.grid
    if puzzle.genre == "sudoku":
        return latin_squares()
    if puzzle.genre == "fillomino":
        areas = ({c: str(len(part)) for part in parts for c in part} for parts in divisions(grid))
        return set(map(grid.with_tokens, areas))
    if puzzle.genre.startswith("shikaku"):
        return (
            grid.with_tokens({c: str(n) for n, part in enumerate(parts, 1) for c in part})
            for parts in divisions(grid)
        )
    if puzzle.genre.startswith("slitherlink"):
        holes = [square for hole in grid.shape.holes for square in hole]
        return (
            sides.with_tokens({s: "@" for s, within in zip(holes, inside, strict=True) if within})
            for sides in fillings(grid, "I.")
            for inside in product([False, True], repeat=len(holes))
        )
    tokens = {"minesweeper": "*.", "nurikabe": "X.", "tents": "A.", "scrabble": "AB."}
    return fillings(grid, tokens.get(puzzle.genre, "1234"))
