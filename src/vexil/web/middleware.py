"""What every request passes through: safety headers, and exceptions turned into pages."""

from __future__ import annotations

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from vexil.club.games.permissions import NoSuchGame
from vexil.club.people import accounts
from vexil.formats.language import LANGUAGES
from vexil.formats.reading.documents import FileMistake
from vexil.kernel import Refusal, _
from vexil.kernel.inputs.refusal import UnreadableLog

from .forms.loading import Download
from .pages.errors import damaged_game, not_found, trouble
from .responses import member_of, ruleset_at

MOST_REQUEST_BYTES = 80_000_000
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def assume_https(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Takes a request as https if its proxy names no protocol, or it would be redirected for ever."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return middleware


def adopt_language(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Moves a language picked before signing in to the account, where it can be seen and changed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        member = member_of(request) if picked in LANGUAGES else None
        if picked and member and not member.language:
            accounts.set_preferences(member, time_zone=member.time_zone, language=picked)
        response = get_response(request)
        if member:
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
        return response

    return middleware


class Guard:
    """Sets every answer's security headers, and turns a refusal that no page caught into a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.encoding:
            # Our forms are UTF-8. Some charsets that a request can name would let lone surrogates in.
            request.encoding = "utf-8"
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > MOST_REQUEST_BYTES:
            text = _("The file is larger than {size} MB.", size=MOST_REQUEST_BYTES // 1_000_000)
            response = trouble(request, text, 413)
        else:
            response = self._get_response(request)
        # The API's page is Swagger UI, which styles its elements inline.
        inline_styles = "; style-src 'self' 'unsafe-inline'" if request.path == "/api/v1/docs" else ""
        response.setdefault("Content-Security-Policy", _POLICY + inline_styles)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case Download():
                return error.response
            case NoSuchGame():
                return not_found(request)
            case Refusal():
                return trouble(
                    request,
                    error.message,
                    {"seat": 403, "unknown": 404, "throttled": 429, "busy": 429}.get(error.rule, 422),
                    ruleset_at(request),
                )
            case UnreadableLog():
                return damaged_game(request, error) or trouble(request, error.message, 422)
            case FileMistake():
                return trouble(request, error.message, 422)
        return damaged_game(request, error)
