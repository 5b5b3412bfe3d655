"""The keys that are typed into a form, and not drawn."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from gridprix import formats
from gridprix.errors import InputError
from gridprix.genre import Puzzle
from gridprix.grid import Cells, Clues, Field, Grid
from gridprix.studio.editor.schema import Key, keys_of

_CREDITS = [
    Key((name,), str, False, None, name.capitalize(), "", {})
    for name in ("title", "author", "notes")
]
_MOST_WORDS = 5000


def described(draft: Puzzle) -> list[dict[str, Any]]:
    return [
        {
            "name": key.name,
            "title": key.title if key.kind is not Cells else key.name.capitalize(),
            "help": key.description,
            "input": kind,
            "value": _shown(key.get(draft), kind),
            "credit": key in _CREDITS,
        }
        for key, kind in _settings(draft)
    ]


def with_setting(draft: Puzzle, name: str, text: str) -> Puzzle:
    """Empty text is the key's default. It also switches a rule off."""
    for key, kind in _settings(draft):
        if key.name == name:
            return _with_value(draft, key, _value(key, kind, text.strip()))
    raise InputError("there is no such setting")


def _settings(draft: Puzzle) -> Iterator[tuple[Key, str]]:
    for key in (*keys_of(type(draft)), *_CREDITS):
        drawn = issubclass(key.kind, Cells | Clues | Grid | Struct)
        # A list that may be absent states a rule even when it is empty.
        if key.kind is bool or (key.many and drawn and key.default is None):
            yield key, "switch"
        elif key.kind is str and key.many:
            yield key, "lines"
        elif not (drawn or key.many) and issubclass(key.kind, int | str | Field):
            yield key, "number" if key.kind is int else "text"


def _shown(value: Any, kind: str) -> str:
    if value is None or value is False:
        return ""
    return "on" if kind == "switch" else "\n".join(value) if kind == "lines" else str(value)


def _value(key: Key, kind: str, text: str) -> object:
    if not text:
        return key.default
    if kind == "switch":
        return [] if key.many else True
    if kind == "lines":  # A word may be wanted twice, so each line is read by itself.
        lines = filter(str.strip, text.splitlines())
        return [word for line in lines for word in formats.words_in(f"{line},", _MOST_WORDS)]
    return text


def _with_value(draft: Puzzle, key: Key, value: object) -> Puzzle:
    """By way of plain data, so that a form is checked as a file is."""
    data = formats.to_dict(draft)
    outer, *inner = key.path
    for name in inner:
        value = None if value is None else data.get(outer, {}) | {name: value}
    try:
        return formats.draft_from(data | {outer: value})
    except InputError as error:
        raise InputError(error.cause, key.title) from None
