"""The pages, by who they are for."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from gridprix.contest.models import Entry, Player, Round


def round_named(slug: str) -> Round:
    return get_object_or_404(Round, slug=slug.replace("\0", ""))


def is_organiser(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and request.user.is_organiser


def own_entry(request: HttpRequest, round_: Round) -> Entry | None:
    player = request.user
    return round_.entries.filter(player=player).first() if isinstance(player, Player) else None


def may_see_solutions(request: HttpRequest, round_: Round) -> bool:
    """The one gate before keys, solutions, marks and the unlocked booklet."""
    if round_.is_closed or is_organiser(request):
        return True
    entry = own_entry(request, round_) if round_.is_practice else None
    return entry is not None and not entry.is_running
