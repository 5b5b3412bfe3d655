"""Our own files: TOML, JSON and JSON Lines."""

from gridprix.formats.files import read_text, write_new, write_whole
from gridprix.formats.reading import (
    Entry,
    entries,
    load,
    load_all,
    load_draft,
    load_grid,
    loads,
    locate,
    read_toml,
)
from gridprix.formats.schema import convert, draft_from, from_dict, to_dict
from gridprix.formats.wordlists import load_words, words_in
from gridprix.formats.writing import to_toml, updated_toml

__all__ = [
    "Entry",
    "convert",
    "draft_from",
    "entries",
    "from_dict",
    "load",
    "load_all",
    "load_draft",
    "load_grid",
    "load_words",
    "loads",
    "locate",
    "read_text",
    "read_toml",
    "to_dict",
    "to_toml",
    "updated_toml",
    "words_in",
    "write_new",
    "write_whole",
]
