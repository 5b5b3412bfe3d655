"""The rules' text. What has no drawing is stated there, in lines that can be read back."""

import html
import re
from collections.abc import Iterator, Sequence

from gridprix import genres
from gridprix.formats.links.common import Data
from gridprix.formats.schema import to_dict
from gridprix.genre import Puzzle
from gridprix.genres.sudoku.rules import Sudoku
from gridprix.words import counted

_FACTS = {
    "genre": "Genre",
    "words": "Words",
    "special": "Special letter",
    "digits": "Digits",
    "further": "Further rules",
    "limit": "Bust limit",
    "somewhere": "Somewhere cages, drawn dashed with the digit in the corner",
    "key": "Answer key",
}
_LISTS = ("words", "further", "somewhere", "key")
_FURTHER = ("anti_knight", "consecutive", "triominoes")
_ESCAPES = {",": "%2C", "\n": "%2D", "&": "%2E", "=": "%2F"}

ALL = "all"


def lines_for(puzzle: Puzzle) -> Iterator[str]:
    yield from puzzle.rules()
    facts = to_dict(puzzle)
    if "mines" in facts:
        yield counted(facts["mines"], "mine")
    if isinstance(puzzle, Sudoku):
        firsts = [str(min(cage.cells)) for cage in puzzle.somewhere]
        facts["somewhere"] = firsts if puzzle.cages or not firsts else [ALL]
        facts["further"] = [key.replace("_", "-") for key in _FURTHER if key in facts]
        facts["limit"] = puzzle.bust and str(puzzle.bust.limit)
    for key, title in _FACTS.items():
        if value := facts.get(key):
            yield f"{title}: {', '.join(value) if key in _LISTS else value}"
    if puzzle.key:
        yield puzzle.answer_format()


def genre_in(lines: Sequence[str]) -> str:
    """The one that they state, as our own links do."""
    label = f"{_FACTS['genre']}: "
    names = (genres.canonical(line[len(label) :]) for line in lines if line.startswith(label))
    return next((name for name in names if name in genres.all_genres()), "")


def facts_in(lines: Sequence[str], genre: type[Puzzle]) -> tuple[Data, list[str]]:
    """What the lines state of the genre's keys, in our form; and the other lines."""
    own = {*genre.__struct_fields__, *(("further", "limit") if issubclass(genre, Sudoku) else ())}
    keys = {title: key for key, title in _FACTS.items() if key in own}
    facts: Data = {}
    others = []
    for line in lines:
        title, _, value = line.partition(": ")
        if "mines" in own and (total := re.fullmatch(r"([0-9]{1,9}) mines?", line)):
            facts["mines"] = int(total[1])
        elif key := keys.get(title):
            facts[key] = re.split(r"\s*,\s*", value) if key in _LISTS else value
        elif genre_in([line]) == genre.genre:
            facts["genre"] = genre.genre
        else:
            others.append(line)
    for name in facts.pop("further", ()):
        if (key := name.replace("-", "_")) not in _FURTHER:
            others.append(name)
        else:
            facts[key] = [] if key == "consecutive" else True
    return facts, others


def escaped(text: str, characters: str = ",") -> str:
    """The page shows it as HTML, after undoing escapes of its own."""
    safe = html.escape(text, quote=False).replace("%", "&#37;")
    return safe.translate({ord(character): _ESCAPES[character] for character in characters})


def unescaped(text: str) -> str:
    for character, escape in _ESCAPES.items():
        text = text.replace(escape, character)
    return html.unescape(re.sub(r"(?i)<br */?>", "\n", text)).strip()
