"""Every type is solved in Chromium, by pointer and keys: served, and from one file."""

import json
import re

import pytest
from click.testing import CliRunner
from playing import Hands, needed, serving
from test_toy import STARS

import gridprix
from gridprix import genres
from gridprix.cli import play
from gridprix.engine.sheet import is_solved
from gridprix.studio.player import Player

NAMES = [kind.name for kind in gridprix.types()]
# Each way of writing: a type, and which of its layers is used.
WAYS = [
    ("nurikabe", 0),
    ("slitherlink", 0),
    ("sudoku-6x6", 0),
    ("sudoku-0-to-9", 0),
    ("sudoku-triomino", 0),
    ("scrabble", 0),
    ("fillomino", 0),
    ("fillomino", 1),
    ("different-neighbors", 0),
]


def example(name):
    return gridprix.load(genres.example_file(name))


def solve_on(browser, page, puzzle, layer=0):
    """It is solved, with the right key, and no longer once a mark that matters is undone."""
    browser.expect(page.locator(".about h2")).to_have_text(puzzle.name)
    hands, status = Hands(page).look(), page.locator(".advice")
    marks = needed(puzzle, layer)
    last = next(
        s for s in marks if not is_solved(puzzle, {o: marks[o] for o in marks.keys() - {s}})
    )
    marks[last] = marks.pop(last)
    hands.write(puzzle, marks, layer)
    browser.expect(status, puzzle.name).to_have_text("Solved!")
    answer = list(gridprix.solve(puzzle).answer)
    assert page.locator(".entries output").all_text_contents() == answer
    hands.keys("Control+z")
    browser.expect(status, puzzle.name).to_be_empty()


def test_every_type_is_solved_on_the_served_page(browser):
    ways = [(name, 0) for name in NAMES] + [("fillomino", 1)]
    puzzles, page = [example(name) for name, _ in ways], browser.visitor()
    with serving({"/": Player.of_puzzles(puzzles)}) as server:
        page.goto(server.address)
        for number, (puzzle, (_, layer)) in enumerate(zip(puzzles, ways, strict=True), 1):
            page.evaluate("localStorage.clear()")
            page.goto(f"{server.address}#{number}")
            solve_on(browser, page, puzzle, layer)


def test_every_way_of_writing_solves_the_offline_file(browser, tmp_path):
    puzzles = [example(name) for name, _ in WAYS]
    source, out = tmp_path / "all.jsonl", tmp_path / "all.html"
    source.write_text("".join(json.dumps(gridprix.formats.to_dict(p)) + "\n" for p in puzzles))
    done = CliRunner().invoke(play.command, [str(source), "--out", str(out)])
    assert done.exit_code == 0, done.output
    page, requests = browser.visitor(offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(out.as_uri())
    for number, (puzzle, (_, layer)) in enumerate(zip(puzzles, WAYS, strict=True), 1):
        page.evaluate("localStorage.clear()")
        page.goto(f"{out.as_uri()}#{number}")
        solve_on(browser, page, puzzle, layer)
    page.reload()
    Hands(page).press("Redo")
    browser.expect(page.locator(".advice")).to_have_text("Solved!")
    assert {url.split("#")[0] for url in requests if url[:5] != "data:"} == {out.as_uri()}


@pytest.mark.parametrize("name", ["sudoku", "scrabble", "slitherlink"])
def test_the_offline_file_holds_only_the_puzzle_and_its_seals(name):
    puzzle = example(name)
    told = gridprix.formats.to_dict(puzzle) | {"notes": "A GIVEAWAY"}
    told["solution"] = str(gridprix.solve(puzzle).solutions[0])
    whole = Player.of_puzzles([gridprix.from_dict(told)]).page(sealed=True).whole()
    [view] = json.loads(re.search(r'id="data">(.*?)</script>', whole)[1])["puzzles"]
    assert "GIVEAWAY" not in whole
    assert json.dumps(gridprix.solve(puzzle).answer) not in json.dumps(view)
    assert {name for seal in view.pop("seals") for name in seal} == {"salt", "locked"}
    assert view == Player.of_puzzles([puzzle]).page().data["puzzles"][0]
    assert not {str(s) for s in needed(puzzle)} & view["layers"][0]["given"].keys()


def test_a_genre_from_outside_the_package_plays(browser, stars):
    puzzle, page = gridprix.from_dict(STARS), browser.visitor()
    with serving({"/": Player.of_puzzles([puzzle])}) as server:
        page.goto(server.address)
        solve_on(browser, page, puzzle)
