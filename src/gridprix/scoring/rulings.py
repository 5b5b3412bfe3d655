"""A director's rulings as a TOML file."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from gridprix import formats
from gridprix.errors import InputError
from gridprix.formats.files import StrPath
from gridprix.scoring.rules import RULING_NEEDS, Ruling, plain
from gridprix.scoring.sheet import player_name
from gridprix.words import listed


class _Table(Struct):
    reason: str
    kind: Literal["accept", "void", "award", "bonus"] | None = None
    puzzle: int | None = None
    answer: str | tuple[str, ...] | None = None
    player: str | None = None
    points: Annotated[float, Meta(ge=-1_000_000, le=1_000_000)] | None = None
    accept: int | None = None
    void: int | None = None


class _File(Struct):
    rulings: tuple[_Table, ...] = ()


def read_rulings(path: StrPath, puzzles: Collection[int], players: Collection[str]) -> list[Ruling]:
    try:
        tables = formats.convert(formats.read_toml(path), _File).rulings
        return [
            _ruling(table, f"rulings[{n}]", puzzles, players) for n, table in enumerate(tables, 1)
        ]
    except InputError as error:
        raise formats.locate(error, path) from None


def rulings_toml(rulings: Iterable[Ruling]) -> str:
    import tomlkit

    tables = [
        {
            key: value
            for key, value in ruling._asdict().items()
            if key in ("kind", "reason", "player", *RULING_NEEDS[ruling.kind]) and value is not None
        }
        for ruling in rulings
    ]
    return tomlkit.dumps({"rulings": tables})


def _ruling(table: _Table, key: str, puzzles: Collection[int], players: Collection[str]) -> Ruling:
    table = _in_full(table, key)
    if table.kind is None:
        raise InputError(f"the key 'kind' is missing; choose {listed(RULING_NEEDS, 'or')}", key)
    for name in ("puzzle", "answer", "player", "points"):
        given, needed = getattr(table, name) is not None, name in RULING_NEEDS[table.kind]
        if needed and not given:
            raise InputError(f"the key {name!r} is missing; {table.kind!r} needs it", key)
        if given and not needed and (table.kind, name) != ("award", "player"):
            raise InputError(f"{table.kind!r} takes no {name}", f"{key}.{name}")
    if not table.reason.strip():
        raise InputError("every ruling needs a reason", f"{key}.reason")
    if table.puzzle is not None and table.puzzle not in puzzles:
        cause = f"unknown puzzle {table.puzzle}; the round has {listed(puzzles, most=30)}"
        raise InputError(cause, f"{key}.puzzle")
    answer = table.answer if isinstance(table.answer, str) else ",".join(table.answer or ())
    if table.kind == "accept" and not plain(answer):
        raise InputError("the answer is empty", f"{key}.answer")
    player = None if table.player is None else _player(table.player, players, f"{key}.player")
    return Ruling(table.kind, table.reason, table.puzzle, answer, player, table.points or 0)


def _in_full(table: _Table, key: str) -> _Table:
    """`void = 3` is short for `kind = "void"` and `puzzle = 3`; so is `accept`."""
    for kind, puzzle in (("accept", table.accept), ("void", table.void)):
        if puzzle is not None:
            if table.kind is not None or table.puzzle is not None:
                cause = "this gives the kind and the puzzle, so neither may be given again"
                raise InputError(cause, f"{key}.{kind}")
            table = replace(table, kind=kind, puzzle=puzzle)
    return table


def _player(text: str, players: Collection[str], key: str) -> str:
    if (name := player_name(text)) in players:
        return name
    by_lower = {player.lower(): player for player in players}
    close = get_close_matches(name[:60].lower(), by_lower, n=1, cutoff=0.3)
    hint = f"did you mean {by_lower[close[0]]!r}?" if close else "the submissions have no such name"
    raise InputError(f"unknown player {name[:60]!r}; {hint}", key)
