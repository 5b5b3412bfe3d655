"""Solving on screen. No solution is ever loaded here, so nothing can say what is right."""

from functools import lru_cache

import msgspec
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from gridprix import formats
from gridprix.contest.models import Entry, Round
from gridprix.contest.views import started, state_of
from gridprix.engine import sheet
from gridprix.errors import InputError
from gridprix.genre import Puzzle
from gridprix.studio.page import Page
from gridprix.studio.player.view import STYLE, read_marks, view


def page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    entry = started(request, slug)
    if not _may_solve(entry):
        return redirect("round", slug)
    round_, puzzle = entry.round, _puzzle(entry.round, number)
    points = {listed["number"]: listed["points"] for listed in round_.puzzles}
    data = {
        "title": round_.title,
        "view": view(puzzle, number, points[number]),
        "roundUrl": reverse("round", args=[slug]),
        "stateUrl": reverse("state", args=[slug]),
        "answerUrls": {n: reverse("answer", args=[slug, n]) for n in points},
        "state": state_of(entry),
        "store": entry.store,
    }
    html = Page(round_.title, "contest/solve.js", STYLE, data).linked(get_token(request))
    return HttpResponse(html)


@require_POST
def key(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    entry = started(request, slug)
    if not _may_solve(entry):
        raise PermissionDenied
    puzzle = _puzzle(entry.round, number)
    try:
        marks = read_marks(puzzle, msgspec.json.decode(request.body, type=dict[str, str]))
    except (InputError, msgspec.MsgspecError, UnicodeError):
        raise BadRequest from None
    return JsonResponse({"key": list(sheet.key(puzzle, marks))})


def _may_solve(entry: Entry) -> bool:
    return entry.round.on_screen and entry.is_running


def _puzzle(round_: Round, number: int) -> Puzzle:
    if puzzle := _unsolved(round_, round_.revision, round_.password).get(number):
        return puzzle
    raise Http404


@lru_cache(maxsize=8)
def _unsolved(round_: Round, revision: int, password: str) -> dict[int, Puzzle]:
    """Kept until the round is replaced. A setter's notes may give the solution away too."""
    hidden = {"solution": None, "notes": None, "id": None}
    return {p.number: formats.from_dict(p.puzzle | hidden) for p in round_.built().puzzles}
