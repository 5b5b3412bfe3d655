"""The organiser's desk."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import BadRequest, PermissionDenied
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.http import require_POST

from gridprix import formats
from gridprix.contest import archive, forms, standings
from gridprix.contest.models import Player, Round, Ruling
from gridprix.contest.near_misses import near_miss, other_lines
from gridprix.contest.views import download, is_organiser, round_named
from gridprix.scoring import rules
from gridprix.scoring.rulings import rulings_toml

View = Callable[..., HttpResponse]

_SHOWN = 20


def organisers_only(view: View) -> View:
    """Also turns the address's slug into its round."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, slug: str | None = None, **rest: Any) -> HttpResponse:
        if not is_organiser(request):
            raise PermissionDenied
        return view(request, *([] if slug is None else [round_named(slug)]), **rest)

    return guarded


@organisers_only
def desk(request: HttpRequest, round_: Round) -> HttpResponse:
    rulings = round_.rulings.select_related("player").order_by("-id")
    extra = round_.entries.filter(extra_seconds__gt=0).select_related("player")
    context = {"round": round_, "rulings": rulings, "kinds": Ruling.KINDS, "extra": extra}
    return render(request, "contest/desk.html", context)


@organisers_only
def progress(request: HttpRequest, round_: Round) -> HttpResponse:
    results, entries = standings.results(round_), list(standings.ranked(round_))
    puzzles = [
        puzzle | {"sent": len(marks), "right": sum(mark.correct for mark in marks)}
        for puzzle in round_.puzzles
        for marks in [_marks(results, puzzle["number"])]
    ]
    counts = {
        "Started": len(entries),
        "Solving now": sum(entry.is_running for entry in entries),
        "Claimed the bonus": sum(entry.claimed is not None for entry in entries),
    }
    context = {"round": round_, "counts": counts, "puzzles": puzzles, "leaders": results[:_SHOWN]}
    return render(request, "contest/progress.html", context)


@organisers_only
def wrong_answers(request: HttpRequest, round_: Round) -> HttpResponse:
    results = standings.results(round_)
    puzzles = []
    for built in round_.built().puzzles:
        lines = other_lines(formats.from_dict(built.puzzle))
        wrong = Counter(mark.answer for mark in _marks(results, built.number) if not mark.correct)
        groups = [
            (text, n, near_miss(text.split(","), built.answer, lines))
            for text, n in wrong.most_common()
        ]
        shown = [group for n, group in enumerate(groups) if n < _SHOWN or group[2]]
        puzzles.append({"built": built, "groups": shown, "more": len(groups) - len(shown)})
    return render(request, "contest/wrong.html", {"round": round_, "puzzles": puzzles})


def _marks(results: Iterable[rules.Result], number: int) -> list[rules.Mark]:
    return [result.marks[number] for result in results if number in result.marks]


@require_POST
@organisers_only
def window(request: HttpRequest, round_: Round) -> HttpResponse:
    now, was_closed, form = timezone.now(), round_.is_closed, forms.Closing(request.POST)
    match request.POST.get("action"):
        case "open":
            round_.opens = now if round_.is_upcoming else round_.opens
            round_.closes = None if was_closed else round_.closes
        case "close":
            round_.closes = round_.closes if was_closed else now
        case "extend" if not _valid(request, form):
            pass
        case "extend" if form.cleaned_data["closes"] <= max(now, round_.opens or now):
            messages.error(request, "The new close must be in the future, and after the opening.")
        case "extend":
            round_.closes = form.cleaned_data["closes"]
        case _:
            raise BadRequest
    round_.save(update_fields=["opens", "closes"])
    if was_closed and not round_.is_closed:
        messages.warning(request, "The solutions were public while the round was closed.")
    return _back(round_)


@require_POST
@organisers_only
def on_screen(request: HttpRequest, round_: Round) -> HttpResponse:
    round_.on_screen = request.POST.get("action") == "allow"
    round_.save(update_fields=["on_screen"])
    return _back(round_)


@require_POST
@organisers_only
def rule(request: HttpRequest, round_: Round) -> HttpResponse:
    if _valid(request, form := forms.NewRuling(round_, request.POST)):
        round_.rulings.get_or_create(**form.cleaned_data, undone=None)  # A double click is one.
        messages.success(request, "The ruling is made, and the round is rescored.")
    return _back(round_, "wrong-answers" if request.POST.get("from") == "wrong-answers" else "desk")


@require_POST
@organisers_only
def undo(request: HttpRequest, round_: Round, number: int) -> HttpResponse:
    round_.rulings.filter(pk=number, undone=None).update(undone=timezone.now())
    return _back(round_)


@require_POST
@organisers_only
def extra_time(request: HttpRequest, round_: Round) -> HttpResponse:
    if _valid(request, form := forms.ExtraTime(request.POST)):
        player, minutes = form.cleaned_data["player"], form.cleaned_data["minutes"]
        if round_.entries.filter(player=player).update(extra_seconds=round(60 * minutes)):
            messages.success(request, f"{player} has {minutes:g} extra minutes in all.")
        else:
            messages.error(request, f"{player} has not started this round.")
    return _back(round_)


@require_POST
@organisers_only
def reset_link(request: HttpRequest) -> HttpResponse:
    if not _valid(request, form := forms.OnePlayer(request.POST)):
        return redirect("home")
    player: Player = form.cleaned_data["player"]
    parts = (
        urlsafe_base64_encode(str(player.pk).encode()),
        default_token_generator.make_token(player),
    )
    link = request.build_absolute_uri(reverse("password_reset_confirm", args=parts))
    notice = f"Give {player} this link, which sets a new password once: {link}"
    return render(request, "contest/notice.html", {"notice": notice})


@organisers_only
def backup(request: HttpRequest) -> HttpResponse:
    name = f"gridprix-{timezone.now():%Y%m%d-%H%M%S}.backup"
    return download(name, archive.dump(), "application/octet-stream")


@organisers_only
def submissions_csv(request: HttpRequest, round_: Round) -> HttpResponse:
    """As `gridprix score` reads it."""
    sent, extra = standings.sheet(standings.ranked(round_))
    rows = (
        (
            _text(s.player),
            s.seconds,
            s.puzzle or "claim",
            s.answer and f"'{s.answer}",
            extra[s.player],
        )
        for s in sent
    )
    return _csv("submissions", ("player", "seconds", "puzzle", "answer", "extra_seconds"), rows)


@organisers_only
def standings_csv(request: HttpRequest, round_: Round) -> HttpResponse:
    players = Player.objects.filter(entries__round=round_)
    results, numbers = standings.results(round_), list(round_.terms.keys)
    about = {row[0]: row for row in players.values_list("username", "country", "category")}
    rows = (
        (
            *(r.rank, *map(_text, about[r.player]), r.points, r.bonus, r.total, r.normalised),
            *(r.marks[n].points if n in r.marks else "" for n in numbers),
        )
        for r in results
    )
    titles = ("rank", "player", "country", "category", "points", "bonus", "total", "normalised")
    return _csv("standings", (*titles, *numbers), rows)


@organisers_only
def rulings_file(request: HttpRequest, round_: Round) -> HttpResponse:
    """As `gridprix score --rulings` reads it."""
    text = rulings_toml(standings.rulings_of(round_))
    return download("rulings.toml", text, "application/toml; charset=utf-8")


def _csv(name: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> HttpResponse:
    response = download(f"{name}.csv", "\ufeff", "text/csv; charset=utf-8")
    csv.writer(response, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *rows])
    return response


def _text(value: str) -> str:
    """A spreadsheet must not take it for a formula."""
    return f"'{value}" if value.startswith(tuple("=+-@")) else value


def _valid(request: HttpRequest, form: Form) -> bool:
    for field, errors in form.errors.items():
        messages.error(request, f"{field.capitalize()}: {' '.join(map(str, errors))}")
    return form.is_valid()


def _back(round_: Round, page: str = "desk") -> HttpResponse:
    round_.touch()
    return redirect(page, round_.slug)
