"""The database's rows, put through the scoring rules. The number of queries is fixed."""

import gc
from collections.abc import Iterable
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from gridprix.contest.models import Answer, Entry, Round
from gridprix.scoring import rules

_SETTLED = timedelta(seconds=30)
"""After the close, by when the last answer in transit has been stored."""


class Sheet(NamedTuple):
    """All that was sent in a round, as the scoring rules take it."""

    submissions: list[rules.Submission]
    extra_seconds: dict[str, float]


def rulings_of(round_: Round) -> list[rules.Ruling]:
    fields = ("kind", "reason", "puzzle", "answer", "player__username", "points")
    rows = round_.rulings.filter(undone=None).order_by("id").values_list(*fields)
    return [
        rules.Ruling(kind, reason, puzzle, answer, player, points or 0)
        for kind, reason, puzzle, answer, player, points in rows
    ]


def sheet(entries: QuerySet[Entry]) -> Sheet:
    rows = list(entries.values_list("id", "player__username", "extra_seconds", "claimed"))
    names = {pk: name for pk, name, _, _ in rows}
    answers = Answer.objects.filter(entry__in=entries, overtaken=False)
    answers = answers.order_by("entry", "puzzle", "id")  # The index's own order.
    submissions = [
        rules.Submission(names[pk], seconds, puzzle, text)
        for pk, seconds, puzzle, text in answers.values_list("entry", "seconds", "puzzle", "text")
        if pk in names  # Somebody may have started since the first query.
    ]
    submissions += [rules.Submission(n, at, rules.CLAIM) for _, n, _, at in rows if at is not None]
    return Sheet(submissions, {name: extra for _, name, extra, _ in rows})


def ranked(round_: Round) -> QuerySet[Entry]:
    """Organisers can see the answers, so they are never ranked."""
    return round_.entries.filter(player__is_organiser=False)


def scored(round_: Round, entries: QuerySet[Entry]) -> list[rules.Result]:
    gc.disable()  # Half a million tuples with no cycles: collecting them over and over is waste.
    try:
        submissions, extra_seconds = sheet(entries)
        return rules.score(round_.terms, submissions, rulings_of(round_), extra_seconds)
    finally:
        gc.enable()


def results(round_: Round) -> list[rules.Result]:
    return _kept(round_, round_.revision) if _settled(round_) else scored(round_, ranked(round_))


def season(rounds: Iterable[Round]) -> list[rules.Standing]:
    return rules.season(
        _kept_totals(round_, round_.revision) if _settled(round_) else _totals(round_)
        for round_ in rounds
    )


def _settled(round_: Round) -> bool:
    return round_.closes is not None and timezone.now() > round_.closes + _SETTLED


def _totals(round_: Round) -> dict[str, float]:
    return {result.player: result.total for result in results(round_)}


@lru_cache(maxsize=2)
def _kept(round_: Round, revision: int) -> list[rules.Result]:
    return scored(round_, ranked(round_))


@lru_cache(maxsize=64)
def _kept_totals(round_: Round, revision: int) -> dict[str, float]:
    return _totals(round_)
