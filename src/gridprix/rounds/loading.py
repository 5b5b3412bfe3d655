"""Reading a round file, and the puzzle files that it names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gridprix import formats, genres
from gridprix.errors import InputError
from gridprix.genre import Puzzle
from gridprix.rounds.schema import Round, Slot


class BadFiles(InputError):
    """Every fault in a round's files, so that one run shows them all."""

    def __init__(self, errors: Sequence[InputError]) -> None:
        self.errors = list({str(error): error for error in errors}.values())
        super().__init__("\n".join(map(str, self.errors)))

    @classmethod
    @contextmanager
    def gather(cls, errors: list[InputError]) -> Iterator[None]:
        """Add what the block raises to `errors`, and go on."""
        try:
            yield
        except BadFiles as several:
            errors += several.errors
        except InputError as error:
            errors.append(error)


class Sample(NamedTuple):
    """An example, not yet proved."""

    title: str
    file: Path
    puzzle: Puzzle
    built_in: bool


class Listed(NamedTuple):
    """A competition puzzle, not yet proved."""

    slot: Slot
    file: Path
    puzzle: Puzzle
    samples: tuple[Sample, ...]


def read_round(path: Path) -> Round:
    data = formats.read_toml(path)
    try:
        if "grid" in data and "puzzles" not in data:
            raise InputError("this is a puzzle, not a round; start one with: gridprix new round")
        round_ = formats.convert(data, Round)
        round_.validate()
    except InputError as error:
        raise formats.locate(error, path) from None
    return round_


def load_puzzles(round_: Round, path: Path) -> list[Listed]:
    """The puzzles and examples of the round that was read from `path`."""
    found: list[Listed] = []
    errors: list[InputError] = []

    def load(name: str, key: str) -> tuple[Path, Puzzle] | None:
        with BadFiles.gather(errors):
            if name.strip():
                file = beside(path, name, key)
                return file, formats.load(file)
        return None

    for number, slot in enumerate(round_.puzzles, 1):
        key = f"puzzles[{number}]"
        with BadFiles.gather(errors):
            slot.validate(key)
        loaded, own = load(slot.file, f"{key}.file"), load(slot.example, f"{key}.example")
        with BadFiles.gather(errors):
            if loaded:
                found.append(Listed(slot, *loaded, _samples(loaded[1], own, f"{key}.example")))
    if errors:
        raise BadFiles([formats.locate(error, path) for error in errors])
    return found


def beside(round_path: Path, name: str, key: str) -> Path:
    """The file that a round names under `key`. Windows' backslashes work everywhere."""
    file = round_path.parent / name.strip().replace("\\", "/")
    try:
        if file.is_file():
            return file
    except OSError as error:
        raise InputError(f"{name[:80]!r} cannot be read: {error.strerror}", key) from None
    raise InputError(f"there is no file {str(file)!r}", key)


def _samples(puzzle: Puzzle, own: tuple[Path, Puzzle] | None, key: str) -> tuple[Sample, ...]:
    """The setter's example, or else each type's. A genre from outside may have none."""
    if own:
        file, example = own
        if example.genre != puzzle.genre:
            raise InputError(f"{file} is {example.genre}, but the puzzle is {puzzle.genre}", key)
        return (Sample(example.name, file, example, built_in=False),)
    files = {puzzle.presets[name].title: genres.example_file(name) for name in puzzle.types}
    return tuple(
        Sample(title, file, formats.load(file), built_in=True)
        for title, file in files.items()
        if file.is_file()
    )
