"""Lists of words, as people keep them."""

import re

from gridprix.errors import InputError
from gridprix.formats.files import StrPath, name_of, read_text
from gridprix.grid import tidy


def load_words(path: StrPath, most: int) -> tuple[str, ...]:
    try:
        return words_in(read_text(path), most)
    except InputError as error:
        raise error.within(name_of(path)) from None


def words_in(text: str, most: int) -> tuple[str, ...]:
    """Words in capitals, in order and once each. Lines that start with # are comments.

    Where lines or commas part the words, a space lies within one: NEW YORK is NEWYORK.
    """
    lines = [(n, line.strip()) for n, line in enumerate(tidy(text).splitlines(), 1)]
    lines = [(n, line) for n, line in lines if line and not line.startswith("#")]
    spaced = len(lines) == 1 and not re.search(r"[,;\t]", lines[0][1])
    words: dict[str, None] = {}
    for number, line in lines:
        for part in re.split(r"\s+" if spaced else r"[,;\t]", line):
            word = re.sub(r"[\s\-'’\"]", "", part)
            if word and (len(word) < 2 or not word.isalpha()):
                raise InputError(f"{part[:40]!r} is not a word of two or more letters", line=number)
            words[word] = None
    words.pop("", None)
    if not words:
        raise InputError("no words are listed")
    if len(words) > most:
        raise InputError(f"{len(words):,} words are over the limit of {most:,}")
    return tuple(words)
