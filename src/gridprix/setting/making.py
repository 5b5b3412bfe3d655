"""From orders to puzzles, on as many processes or machines as there are."""

import secrets
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from functools import partial
from os import fspath
from pathlib import Path

from msgspec.structs import replace

from gridprix import formats
from gridprix.engine import batch
from gridprix.engine.generator import Made, make
from gridprix.engine.rating import difficulty_of
from gridprix.engine.search import Deadline
from gridprix.errors import InputError
from gridprix.genre import Puzzle
from gridprix.making import Unmet
from gridprix.setting.request import Order, Request

_CREDITS = ("title", "author", "source", "notes")


def generate(
    type: str,
    *,
    size: str | None = None,
    shape: str | Path | None = None,
    seed: int | None = None,
    difficulty: str = "medium",
    symmetry: str | None = None,
    words: Path | str | Sequence[str] | None = None,
    all_words: bool = False,
    theme: str = "",
    special: str = "",
    draft: Puzzle | None = None,
    timeout: float | None = None,
) -> Made:
    """One puzzle, proved unique. Raises Unmet if none is found, and InputError for bad options."""
    options = {
        "type": type,
        "size": size,
        "shape": shape and fspath(shape),
        "seed": seed,
        "difficulty": difficulty,
        "symmetry": symmetry,
        "words": fspath(words) if isinstance(words, Path) else words,
        "all_words": all_words,
        "theme": theme,
        "special": special,
    }
    order = formats.convert(options, Request).order(
        fresh_seed() if seed is None else seed, draft=draft
    )
    return made(order, timeout)


def fresh_seed() -> int:
    """Too large to find by trying, since a seed gives its puzzle away."""
    return secrets.randbelow(10**12)


def made(order: Order, timeout: float | None = None) -> Made:
    genre, brief, seed = order
    try:
        result = make(genre.maker(), brief, seed, Deadline(timeout))
    except TimeoutError:
        raise Unmet(f"no puzzle was found within {timeout:g} s") from None
    credits = {key: getattr(brief.draft, key, None) for key in _CREDITS}
    name = f"{brief.type}-{difficulty_of(brief.level)}-{seed}"
    return result._replace(puzzle=replace(result.puzzle, id=name, **credits))


def generate_many(
    orders: Iterable[Order],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Generator[Made | Unmet | InputError, None, None]:
    """Each order's puzzle as soon as it is due, or in its place why there is none."""
    with _workers(scheduler, jobs) as (executor, count):
        results = batch.run(partial(_attempt, timeout), orders, count, executor)
        with closing(results):
            yield from results


def _attempt(timeout: float | None, order: Order) -> Made | Unmet | InputError:
    try:
        return made(order, timeout)
    except (Unmet, InputError) as failure:
        return failure


@contextmanager
def _workers(scheduler: str | None, jobs: int) -> Iterator[tuple[Executor | None, int]]:
    if scheduler is None:
        yield None, jobs
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "a scheduler needs Dask: install gridprix with its cluster extra"
        ) from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        yield client.get_executor(pure=False), max(jobs, sum(client.nthreads().values()))
