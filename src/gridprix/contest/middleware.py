"""Headers for every page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def private_pages(respond: Handler) -> Handler:
    """No cache keeps a page, and no script runs but the site's own files."""

    def handle(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response["Cache-Control"] = "no-store"
        response["Content-Security-Policy"] = "default-src 'self'; form-action 'self'"
        return response

    return handle
