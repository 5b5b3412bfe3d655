"""Rate limits. Those on an address are loose, since a whole classroom may share one."""

import hashlib
from datetime import timedelta
from ipaddress import ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from gridprix.contest.models import Attempt, folded

WINDOW = timedelta(minutes=15)
SIGN_UPS = 150
MESSAGE = "That is over the limit of tries. Wait a quarter of an hour, or ask the organiser."

Limits = dict[str, int]


def sign_in(request: HttpRequest, name: str) -> Limits:
    """Only failures count. A stranger elsewhere cannot use up a player's own tries."""
    place = _address(request)
    return {f"sign-in {place} {folded(name)}": 10, f"sign-in {place}": 500}


def sign_up(request: HttpRequest) -> Limits:
    return {f"sign-up {_address(request)}": SIGN_UPS}


def reset(request: HttpRequest, email: str) -> Limits:
    return {f"reset {folded(email)}": 3, f"reset {_address(request)}": 60}


def take(limits: Limits) -> list[int] | None:
    """Count one try, unless a limit is reached. Counting first catches parallel tries."""
    now = timezone.now()
    keys = {hashlib.sha256(key.encode()).hexdigest(): most for key, most in limits.items()}
    Attempt.objects.filter(expires__lt=now).delete()
    taken = [Attempt.objects.create(key=key, expires=now + WINDOW).pk for key in keys]
    if all(Attempt.objects.filter(key=key).count() <= most for key, most in keys.items()):
        return taken
    give_back(taken)
    return None


def give_back(taken: list[int]) -> None:
    Attempt.objects.filter(pk__in=taken).delete()


def _address(request: HttpRequest) -> str:
    """Behind the proxy, the last address that it added; a client can forge the earlier ones."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.PUBLIC_URL else ""
    address = forwarded.split(",")[-1].strip() or request.META.get("REMOTE_ADDR", "")
    try:
        # One IPv6 customer has a whole /64.
        return str(ip_network((address, 32 if "." in address else 64), strict=False))
    except ValueError:
        return address
