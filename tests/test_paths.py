"""What holds for the solving paths of every type."""

from random import Random

import pytest
from paths import assert_selectors_match_removal, assert_sound, labelled, path_of

from gridprix import load
from gridprix.genres import all_types, example_file


@pytest.mark.parametrize("name", all_types())
def test_each_step_follows_from_what_it_cites(name):
    for puzzle in [load(example_file(name)), *labelled(name)[:8]]:
        assert_sound(puzzle, path_of(puzzle))


def test_a_step_that_cites_too_little_is_caught():
    puzzle = load(example_file("minesweeper"))
    first, *rest = path_of(puzzle)
    with pytest.raises(AssertionError):
        assert_sound(puzzle, [first._replace(rules=first.rules[1:]), *rest])


@pytest.mark.parametrize("name", all_types())
def test_a_clue_switched_off_is_a_clue_left_out(name):
    for seed in range(3):
        assert_selectors_match_removal(load(example_file(name)), Random(seed))
