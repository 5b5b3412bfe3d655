"""A round's `generate` entries: their seeds, and the cache that makes a rebuild quick."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec

from gridprix import formats, setting
from gridprix.engine.generator import Made
from gridprix.engine.rating import Rating
from gridprix.errors import InputError
from gridprix.genres import canonical
from gridprix.making import Unmet
from gridprix.rounds.schema import Round
from gridprix.setting import Order, Request

CACHE = ".gridprix-cache"
"""Beside the round file, and not among the booklets, which are meant to be handed out."""

Progress = Callable[[str], object]


def order_for(round_: Round, number: int, path: Path) -> Order:
    request = round_.puzzles[number - 1].generate
    assert request is not None
    # Counting only its like, an entry keeps its puzzle when others are added or moved.
    kinds = [_kind(slot.generate) for slot in round_.puzzles[:number] if slot.generate]
    derived = int(_digest([round_.seed or 0, kinds[-1], kinds.count(kinds[-1])]), 16)
    try:
        seed = derived % 10**12 if request.seed is None else request.seed
        return request.order(seed, path.parent, round_.shape)
    except InputError as error:
        if error.file or (error.key == "shape" and not request.shape):
            raise
        raise InputError(
            error.cause, f"puzzles[{number}].generate.{error.key}".rstrip(".")
        ) from None


def _kind(request: Request) -> tuple[str, str]:
    return canonical(request.type), canonical(request.difficulty)


def cache_file(order: Order, path: Path) -> Path:
    draft = order.brief.draft and formats.to_dict(order.brief.draft)
    brief = order.brief._replace(draft=draft)
    return path.parent / CACHE / f"{brief.type}-{_digest([brief, order.seed])}.json"


def fulfil(
    orders: Mapping[int, Order], path: Path, jobs: int, timeout: float | None, progress: Progress
) -> Iterator[tuple[int, Made | Unmet | InputError]]:
    """Each numbered order's puzzle, from the cache or made and put there at once."""
    wanted = {}
    for number, order in orders.items():
        if cached := _read(cache_file(order, path)):
            yield number, cached
        else:
            wanted[number] = order
    results = setting.made_each(
        wanted.values(), jobs=max(1, min(jobs, len(wanted))), timeout=timeout
    )
    with closing(results):
        for done, (number, result) in enumerate(zip(wanted, results, strict=True), 1):
            if isinstance(result, Made):
                _write(cache_file(wanted[number], path), result)
                progress(
                    f"Generated puzzle {number}, {result.puzzle.name} ({done} of {len(wanted)})."
                )
            yield number, result


class _Cached(msgspec.Struct):
    puzzle: dict[str, Any]
    rating: Rating
    warnings: tuple[str, ...]


def _read(file: Path) -> Made | None:
    """Whatever is found here is proved again, so a damaged file costs only time."""
    with suppress(OSError, InputError, msgspec.MsgspecError, UnicodeError):
        cached = msgspec.json.decode(file.read_bytes(), type=_Cached)
        return Made(formats.from_dict(cached.puzzle), cached.rating, cached.warnings)
    return None


def _write(file: Path, made: Made) -> None:
    cached = _Cached(formats.to_dict(made.puzzle), made.rating, made.warnings)
    with suppress(OSError):  # A round in a read-only folder still builds.
        formats.write_whole(file.with_name(".gitignore"), b"*\n")
        formats.write_whole(file, msgspec.json.encode(cached))


def _digest(parts: Sequence[object]) -> str:
    return hashlib.sha256(msgspec.json.encode(parts, enc_hook=str)).hexdigest()[:16]
