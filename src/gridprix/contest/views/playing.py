"""The pages on which a round is played."""

from contextlib import suppress
from datetime import timedelta
from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from gridprix.contest import play
from gridprix.contest.models import Entry, Player, Round
from gridprix.contest.views import may_see_solutions, own_entry, round_named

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
    now = _state(entry)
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
    entry = _started(request, slug)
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
        return JsonResponse(reply | _state(entry))
    if outcome != "saved":
        messages.error(request, _REFUSALS[outcome])
    return redirect("round", slug)


def state(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse(_state(_started(request, slug)))


@require_POST
def claim(request: HttpRequest, slug: str) -> HttpResponse:
    if not play.claim(_started(request, slug)):
        messages.error(request, "The bonus needs an answer to every puzzle, within your time.")
    return redirect("round", slug)


@require_POST
def restart(request: HttpRequest, slug: str) -> HttpResponse:
    entry = _started(request, slug)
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
    response = HttpResponse(bytes(content), content_type="application/pdf")
    response["Content-Disposition"] = f'attachment; filename="round-{round_.pk}-{name}"'
    return response


def _started(request: HttpRequest, slug: str) -> Entry:
    entries = Entry.objects.select_related("round")
    if isinstance(request.user, Player) and "\0" not in slug:
        with suppress(Entry.DoesNotExist):
            return entries.get(round__slug=slug, player=request.user)
    raise PermissionDenied


def _state(entry: Entry) -> dict[str, Any]:
    """All that the page's script is told."""
    latest = play.latest_answers(entry)
    verdicts = play.verdicts(entry, list(latest.values()))
    answers = {
        number: {
            "lines": answer.text.split(","),
            "written": answer.written,
            "at": f"{entry.started + timedelta(seconds=answer.seconds):%H:%M:%S}",
            "correct": verdicts.get(number),
        }
        for number, answer in latest.items()
    }
    return {
        "elapsed": entry.elapsed(),
        "limit": entry.limit(),
        "ends": f"{entry.started + timedelta(seconds=entry.limit()):%H:%M}",
        "running": entry.is_running,
        "complete": play.has_all(entry, latest),
        "answers": answers,
    }
