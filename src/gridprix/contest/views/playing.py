"""The pages on which a round is played."""

from itertools import zip_longest

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from gridprix.contest import play
from gridprix.contest.models import Player, Round
from gridprix.contest.views import (
    download,
    may_see_solutions,
    own_entry,
    round_named,
    started,
    state_of,
)

MAX_LINE = 200

_PUBLIC_FILES, _SEALED_FILES = ("instructions.pdf", "locked.pdf"), ("puzzles.pdf", "solutions.pdf")
_REFUSALS = {
    "overtaken": "A newer answer was saved first, and stands.",
    "late": "Not saved: your time is over.",
    "locked": "This puzzle is already right.",
    "limit": f"Not saved: you are over the limit of {play.MAX_ANSWERS:,} answers.",
}


def home(request: HttpRequest) -> HttpResponse:
    return render(
        request, "contest/home.html", {"rounds": Round.objects.order_by("is_practice", "-id")}
    )


def rules_page(request: HttpRequest) -> HttpResponse:
    return render(request, "contest/rules.html")


def round_page(request: HttpRequest, slug: str) -> HttpResponse:
    round_ = round_named(slug)
    entry = own_entry(request, round_)
    context = {"round": round_, "entry": entry, "unsealed": may_see_solutions(request, round_)}
    if entry is None or not entry.is_running:
        return render(request, "contest/round.html", context)
    now = state_of(entry)
    rows = []
    for puzzle in round_.puzzles:
        saved = now["answers"].get(puzzle["number"], {})
        pairs = zip_longest(
            puzzle["lines"], saved.get("lines", [])[: len(puzzle["lines"])], fillvalue=""
        )
        rows.append({**puzzle, "saved": saved, "fields": list(pairs)})
    return render(request, "contest/play.html", context | {"rows": rows, "state": now})


@require_POST
@login_required
def start(request: HttpRequest, slug: str) -> HttpResponse:
    assert isinstance(request.user, Player)
    play.start(round_named(slug), request.user)
    return redirect("round", slug)


@require_POST
def answer(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    entry = started(request, slug)
    puzzle = next((p for p in entry.round.puzzles if p["number"] == number), None)
    if puzzle is None:
        raise Http404
    lines, written = request.POST.getlist("line"), request.POST.get("written", "0")
    if len(lines) != len(puzzle["lines"]) or not (written.isdecimal() and len(written) < 16):
        raise BadRequest
    if any(len(line) > MAX_LINE or "\0" in line for line in lines):
        raise BadRequest
    outcome = play.submit(entry, number, lines, int(written) if "written" in request.POST else None)
    if request.headers.get("Accept") == "application/json":
        reply = {"outcome": outcome, "message": _REFUSALS.get(outcome, "")}
        return JsonResponse(reply | state_of(entry))
    if outcome != "saved":
        messages.error(request, _REFUSALS[outcome])
    return redirect("round", slug)


def state(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse(state_of(started(request, slug)))


@require_POST
def claim(request: HttpRequest, slug: str) -> HttpResponse:
    if not play.claim(started(request, slug)):
        messages.error(request, "The bonus needs an answer to every puzzle, within your time.")
    return redirect("round", slug)


@require_POST
def restart(request: HttpRequest, slug: str) -> HttpResponse:
    entry = started(request, slug)
    if not entry.round.is_practice:
        raise PermissionDenied
    entry.delete()
    return redirect("round", slug)


def document(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    round_ = round_named(slug)
    if name not in _PUBLIC_FILES + _SEALED_FILES:
        raise Http404
    if name in _SEALED_FILES and not may_see_solutions(request, round_):
        raise PermissionDenied
    content = get_object_or_404(round_.documents.all(), name=name).content
    return download(f"round-{round_.pk}-{name}", bytes(content), "application/pdf")
