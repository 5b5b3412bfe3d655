"""Setting the site up and running it. Django's models can be imported only after `prepare`."""

import os
import secrets
import socket
import warnings
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connections, transaction
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from gridprix import formats
from gridprix.errors import InputError
from gridprix.formats.files import StrPath
from gridprix.scoring.built import read_built

ORGANISER = "organiser"
_WORKERS, _THREADS = 2, 2
"""More threads only queue for the interpreter while one of them holds the database."""


def serve(
    *folders: StrPath,
    host: str = "127.0.0.1",
    port: int = 8000,
    data: StrPath | None = None,
    public_url: str | None = None,
    practice: StrPath | None = None,
    replace: bool = False,
    new_password: bool = False,
    progress: Callable[[str], object] = print,
) -> None:
    """Host built rounds until Ctrl-C. `progress` is told the address and the first password.

    This sets Django up for the whole process, and so can be called only once in it.
    """
    built = [read_built(folder) for folder in folders]
    if settings.configured:
        raise RuntimeError("Django is set up already; call serve in a process of its own")
    _require_free(host, port)
    if public_url := public_url or os.environ.get("GRIDPRIX_PUBLIC_URL"):
        parts = urlsplit(public_url)
        if parts.scheme != "https" or not parts.hostname or parts.path.strip("/"):
            raise InputError("give an address such as https://contest.example.org", "--public-url")
        os.environ["GRIDPRIX_PUBLIC_URL"] = public_url
    elif host not in ("127.0.0.1", "localhost", "::1"):
        os.environ["GRIDPRIX_HOSTS"] = "*"  # On a local network, the site has no one name.
    prepare(data)
    from gridprix.contest import installing

    slugs = [installing.slug_of(round_) for round_ in built]
    for folder, slug in zip(folders, slugs, strict=True):
        if slugs.count(slug) > 1:
            raise InputError(
                "another of these rounds has the same title and number", file=str(folder)
            )
    with transaction.atomic():
        news = [installing.install(Path(folder), replace=replace) for folder in folders]
        if practice:
            news.append(installing.install(Path(practice), practice=True, replace=True))
    installing.ensure_practice()
    address = public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}"
    for line in (
        *news,
        _organiser(new_password),
        f"The site is at {address}/ until you press Ctrl-C.",
    ):
        progress(line)
    connections.close_all()  # The worker must not inherit them.
    Granian(
        "gridprix.contest.wsgi:application",
        address=str(socket.getaddrinfo(host, port)[0][4][0]),
        port=port,
        interface=Interfaces.WSGI,
        workers=_WORKERS,
        blocking_threads=_THREADS,
        backpressure=4096,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
    ).serve()


def prepare(data: StrPath | None) -> None:
    """Make the data folder and the secret, and bring the database up to date."""
    os.umask(0o077)  # The database and its backups hold answers and password hashes.
    folder = data_folder(data)
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "secret").exists():
        formats.write_whole(folder / "secret", secrets.token_urlsafe(64).encode())
    os.environ.update(GRIDPRIX_DATA=str(folder), DJANGO_SETTINGS_MODULE="gridprix.contest.settings")
    warnings.filterwarnings("ignore", "No directory at")
    try:
        django.setup()
        call_command("migrate", interactive=False, verbosity=0)
    except ImproperlyConfigured as error:
        raise InputError(f"{error}; for PostgreSQL, install the postgres extra") from None
    except (DatabaseError, ValueError) as error:
        where = "DATABASE_URL" if os.environ.get("DATABASE_URL") else str(settings.DATA)
        raise InputError(f"the database cannot be used: {error}".strip(), file=where) from None


def data_folder(data: StrPath | None) -> Path:
    return Path(data or os.environ.get("GRIDPRIX_DATA", "gridprix-data")).absolute()


def _organiser(new_password: bool) -> str:
    from gridprix.contest.installing import fresh_password
    from gridprix.contest.models import Player

    with transaction.atomic():
        player, new = Player.objects.get_or_create(username=ORGANISER, is_organiser=True)
        if not (new or new_password):
            return f"Sign in as {ORGANISER}. If its password is lost, pass --new-password."
        player.set_password(password := fresh_password())
        player.save()
    return f"Sign in as {ORGANISER} with the password {password} (it is shown only now)."


def _require_free(host: str, port: int) -> None:
    """The server would share a port with another of its kind, without a word."""
    try:
        family, *_, address = socket.getaddrinfo(host, port)[0]
        socket.create_server(address, family=family).close()
    except OSError as error:
        cause = f"cannot listen on {host}, port {port}: {error.strerror}"
        raise InputError(f"{cause}; choose another with --port or --host") from None
