"""A board that breaks each rule, and nothing else."""

import pytest

from gridprix import InputError, check, from_dict, solve

EMPTY = "..../..../..../...."
SOLVED = "1234/3412/2143/4321"
SIX = "/".join(["......"] * 6)
REST = "//_ _ _ _" * 3
SPLIT = {"digits": "0-4", "split": "r1c1 r2c3 r3c2 r4c4"}
BLACK = {"digits": "1-4", "triominoes": True}


def rows(text):
    return text.replace("//", "\n") if "//" in text else text.replace("/", "\n")


def make(genre, grid, **keys):
    return from_dict({"genre": genre, "grid": rows(grid), **keys})


def six(*top):
    return "/".join([*top, *["______"] * (6 - len(top))])


BOARDS = [
    ("minesweeper", "1../...", {}, ".*./*..", "clue", "r1c1", "needs 1 mine around it, but has 2"),
    ("minesweeper", "2../...", {}, "..*/._.", "clue", "r1c1", "at most 1"),
    ("minesweeper", "1..", {"mines": 1}, ".**", "total", "r1c2 r1c3", "needs 1 mine"),
    ("minesweeper", "?..", {}, "*..", "given", "r1c1", "fixed by a clue"),
    ("minesweeper", "?..", {}, ".Q.", "token", "r1c2", "holds Q"),
    ("nurikabe", "2..", {}, "...", "clue", "r1c1 r1c2 r1c3", "has 3 cells"),
    ("nurikabe", "3..", {}, "._X", "clue", "r1c1", "room for only 2"),
    ("nurikabe", "2.2", {}, "...", "separate", "r1c1 r1c2 r1c3", "share one island"),
    ("nurikabe", "1..", {}, ".X.", "numbered", "r1c3", "no number"),
    ("nurikabe", "../..", {}, "XX/XX", "pool", "r1c1 r1c2 r2c1 r2c2", "2×2"),
    ("nurikabe", "..1.", {}, "XX.X", "wall", "r1c4", "cut off"),
    ("tents", "T../..T", {}, ".A./.A.", "apart", "r1c2 r2c2", "touch"),
    ("tents", "T.", {"row_counts": "0"}, ".A", "count", "r1c1 r1c2", "Row 1 needs 0"),
    ("tents", "T.T", {}, ".A.", "pairing", "r1c1 r1c3", "cannot each have a tent"),
    ("tents", "T...", {}, ".A.A", "pairing", "r1c4", "no tree beside it"),
    ("scrabble", "../..", {"words": ["AB"]}, "AB/.A", "other-word", "r1c2 r2c2", "BA from r1c2"),
    ("scrabble", "../..", {"words": ["AB"]}, "AB/B.", "word", "r1c1 r1c2 r2c1", "2 times"),
    ("scrabble", "..", {"words": ["AB"]}, "._", "word", "", "no place left"),
    ("scrabble", "..", {"words": ["AB"], "special": "a"}, "AB", "special", "r1c1", "letter A"),
    ("scrabble", ".....", {"words": ["AB", "BA"]}, "AB.BA", "connected", "r1c4 r1c5", "cut off"),
    ("different-neighbors", "../..", {}, "12/31", "different", "r1c1 r2c2", "both hold 1"),
    ("different-neighbors", "..", {"regions": "a a"}, "12", "one-digit", "r1c1 r1c2", "1 and 2"),
    ("fillomino", "...", {}, "222", "area", "r1c1 r1c2 r1c3", "has 3 cells"),
    ("fillomino", "...", {}, "3_1", "area", "r1c1", "room for only 2"),
    ("slitherlink", "3.", {}, "I.", "clue", "r1c1", "needs 3 of its edges, but has 4"),
    ("slitherlink", "...", {}, "I.I", "one-loop", "r1c1 r1c2", "leaves out"),
    ("slitherlink", "..", {}, "..", "one-loop", "", "no loop"),
    ("slitherlink", ".../.#./...", {}, "III/I#I/III", "one-loop", "r1c2 r2c1 r2c3 r3c2", "leaves"),
    ("slitherlink", "../..", {}, "I./.I", "junction", "r1c1 r1c2 r2c1 r2c2", "touches itself"),
    ("slitherlink", ".#", {}, "I@", "hole", "r1c1", "open to the outside"),
    ("slitherlink-out-liars", ".1", {}, "I.", "clue", "r1c2", "outside the loop needs 0 or 2"),
    ("slitherlink-out-liars", "3.", {}, "I.", "clue", "r1c1", "inside the loop needs 3"),
    ("shikaku", "3./.1", {}, "11/12", "rectangle", "r1c1 r1c2 r2c1", "no rectangle"),
    ("shikaku", "1 1", {}, "1 1", "one-number", "r1c1 r1c2", "holds the numbers"),
    ("shikaku", "1 .", {}, "1 2", "one-number", "r1c2", "no number"),
    ("shikaku", "3 .", {}, "1 1", "clue", "r1c1 r1c2", "needs an area of 3"),
    ("shikaku-liars", "2 .", {}, "1 1", "clue", "r1c1 r1c2", "needs an area of 1 or 3"),
    ("sudoku", EMPTY, {}, "1__1/____/____/____", "row", "r1c1 r1c4", "Row 1 has more"),
    ("sudoku", EMPTY, {}, "1___/____/____/1___", "column", "r1c1 r4c1", "Column 1"),
    ("sudoku", EMPTY, {}, "1___/_1__/____/____", "box", "r1c1 r2c2", "Box 1"),
    *(
        ("sudoku", EMPTY, keys, "1___/__1_/____/____", rule, "r1c1 r2c3", words)
        for keys, rule, words in [
            ({"regions": "aaab\nccab\ncdbb\ncddd"}, "region", "The region at r1c1"),
            ({"anti_knight": True}, "knight", "knight's move"),
            ({"extra_regions": ["r1c1 r2c3 r3c2 r4c4"]}, "extra-region", "shaded region"),
            ({"cages": [{"cells": "r1c1 r1c2 r1c3 r2c3"}]}, "cage", "more than one 1"),
        ]
    ),
    *(
        ("sudoku", EMPTY, keys, attempt + "/____/____/____", rule, "r1c1 r1c2", words)
        for keys, attempt, rule, words in [
            ({"consecutive": []}, "12__", "no-bar", "have no bar"),
            ({"consecutive": ["r1c1 r1c2"]}, "13__", "bar", "not consecutive"),
            ({"cages": [{"sum": 3, "cells": "r1c1 r1c2"}]}, "4___", "cage", "at least 5"),
            ({"arrows": [{"circle": "r1c1", "path": "r1c2"}]}, "13__", "arrow", "adds up to 3"),
            ({"somewhere": [{"digit": 4, "cells": "r1c1 r1c2"}]}, "13__", "somewhere", "no 4"),
            ({"bust": {"limit": 4, "left": "2 . . ."}}, "13__", "bust", "is 4 there"),
            ({"bust": {"limit": 2, "left": "2 . . ."}}, "3___", "bust", "too soon"),
        ]
    ),
    ("sudoku", EMPTY, SPLIT, "_ 1/2 _ _" + REST, "split", "r1c2", "one digit only"),
    (
        "sudoku",
        "1/. . . ." + "//. . . ." * 3,
        SPLIT,
        "0/1 _ _ _" + REST,
        "clue",
        "r1c1",
        "fit",
    ),
    ("sudoku", SIX, BLACK, six("X1____", "2_____"), "triomino", "r1c1", "has 1 cell"),
    ("sudoku", SIX, BLACK, six("X_X_X_"), "row", "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6", "no room"),
]


@pytest.mark.parametrize(("genre", "grid", "keys", "attempt", "rule", "cells", "words"), BOARDS)
def test_the_broken_rule_is_named(genre, grid, keys, attempt, rule, cells, words):
    [fault] = check(make(genre, grid, **keys), rows(attempt)).violations
    assert (fault.rule, " ".join(map(str, fault.cells))) == (rule, cells)
    assert words in fault.message


@pytest.mark.parametrize(
    ("genre", "grid", "attempt"),
    [("minesweeper", "1..", "1*."), ("tents", "T.", "TA"), ("nurikabe", "1..", "1xx")],
)
def test_clues_may_stay_in_an_attempt(genre, grid, attempt):
    assert check(make(genre, grid), attempt) == ((), True)


def test_a_stated_solution_must_be_whole():
    puzzle = make("sudoku", EMPTY, solution=rows(SOLVED.replace("4", ".", 1)))
    assert [fault.rule for fault in check(puzzle).violations] == ["unfinished"]


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "words"),
    [
        ("minesweeper", "9.", {}, "r1c1 holds '9'"),
        ("nurikabe", "0.", {}, "r1c1 holds '0'"),
        ("tents", "T.", {"column_counts": "1"}, "lists 1 where the grid needs 2"),
        ("scrabble", "..", {"words": ["SAN MARINO"]}, "no space"),
        ("different-neighbors", "...", {"regions": "a b a"}, "separate pieces"),
        ("fillomino", "./.", {"key": ["r1c1", "r2c1"]}, "two circles are in column 1"),
        ("nurikabe", "1.", {"key": ["row 2"]}, "no row 2"),
        ("sudoku", "...#/..../..../....", {}, "no holes"),
        ("sudoku", "0.../..../..../....", {}, "digits are 1 to 4"),
        ("sudoku", EMPTY, {"digits": "1-5"}, "so many need split cells"),
        ("sudoku", EMPTY, {"triominoes": True}, "fewer digits"),
        ("sudoku", EMPTY, {"box": "2x2", "regions": rows(SOLVED)}, "box and regions"),
        ("sudoku", EMPTY, {"consecutive": ["r1c1 r2c2"]}, "share a side"),
        ("sudoku", EMPTY, {"arrows": [{"circle": "r1c1 r1c2", "path": "r1c3"}]}, "one cell"),
        ("sudoku", EMPTY, {"arrows": [{"circle": "r1c1", "path": "r1c3"}]}, "jumps"),
        ("sudoku", EMPTY, SPLIT | {"arrows": [{"circle": "r1c1", "path": "r1c2"}]}, "and split"),
        ("sudoku", EMPTY, {"extra_regions": ["r1c1 r1c2"]}, "2 cells instead of 4"),
    ],
)
def test_a_malformed_puzzle_is_refused_by_name(genre, grid, keys, words):
    with pytest.raises(InputError, match=words):
        make(genre, grid, **keys)


@pytest.mark.parametrize(
    ("genre", "grid", "keys"),
    [
        ("nurikabe", "999 .", {}),
        ("fillomino", "999 .", {}),
        ("shikaku", "999 .", {}),
        ("minesweeper", "..", {"mines": 999}),
        ("different-neighbors", "1 2", {"regions": "a a"}),
        ("scrabble", "Z.", {"words": ["AB"]}),
        ("sudoku", "11../..../..../....", {}),
        ("sudoku", EMPTY, {"cages": [{"cells": "r1c1 r1c2 r1c3 r1c4 r2c1"}]}),
        ("sudoku", EMPTY, {"digits": "0-4", "split": "r1c1"}),
    ],
)
def test_clues_that_clash_are_a_puzzle_with_no_solution(genre, grid, keys):
    assert solve(make(genre, grid, **keys)).status == "none"
