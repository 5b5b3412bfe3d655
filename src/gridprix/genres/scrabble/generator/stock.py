"""The words that a puzzle is made from: a setter's own, or a built-in theme."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from gridprix.errors import InputError, unknown
from gridprix.genres.scrabble.rules import Scrabble
from gridprix.grid import pieces
from gridprix.making import Brief, Unmet
from gridprix.words import counted

_THEMES = Path(__file__).with_name("themes")


def offered(brief: Brief[Scrabble], rng: Random) -> list[str]:
    if brief.theme and brief.words:
        raise InputError("give words or a theme, not both", "theme")
    if brief.draft:
        if brief.theme or brief.words:
            raise InputError("a draft lists its own words; add any others to it", "from")
        return list(brief.draft.wanted.elements())
    if brief.words:
        return list(brief.words)
    themes = {path.stem: path for path in sorted(_THEMES.glob("*.txt"))}
    if (name := brief.theme or rng.choice(list(themes))) not in themes:
        raise InputError(unknown("theme", name, themes), "theme")
    return themes[name].read_text(encoding="utf-8").upper().split()


def usable(words: Sequence[str], longest: int, cells: int, all_needed: bool) -> list[str]:
    """Those that fit the shape and can be linked by shared letters."""
    fitting = [word for word in words if len(word) <= longest]
    room = f"the shape's longest line has {counted(longest, 'cell')}"
    if not fitting or (all_needed and len(fitting) < len(words)):
        word = min((word for word in words if len(word) > longest), key=len)
        raise Unmet(f"{word[:40]} is too long: it has {len(word)} letters, and {room}")
    links: dict[str, list[str]] = {word: list(word) for word in fitting}
    for word in fitting:
        for letter in word:
            links.setdefault(letter, []).append(word)
    groups = pieces(links, links)
    linked = set(max(groups, key=lambda group: sum(len(node) > 1 for node in group)))
    kept = [word for word in fitting if word in linked]
    if len(kept) < len(fitting) and (all_needed or len(kept) == 1):
        word = next(word for word in fitting if word not in linked)
        raise Unmet(f"{word} cannot be joined to {kept[0]}: no shared letters lead between them")
    if all_needed and (letters := sum(map(len, words))) > cells:
        raise Unmet(
            f"{counted(len(words), 'word')} with {letters} letters are too many for "
            f"{counted(cells, 'cell')}; allow about two cells a letter"
        )
    return kept
