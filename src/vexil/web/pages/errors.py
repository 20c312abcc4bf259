"""The pages that say what went wrong."""

from __future__ import annotations

import sys

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError

from vexil.club import database
from vexil.club.games import health, permissions
from vexil.formats.writing.render import Html
from vexil.kernel import RuleSet, Wording, _
from vexil.kernel.inputs.refusal import UnreadableLog

from ..repeats import first_answer
from ..responses import member_of, page, reader_for


def trouble(
    request: HttpRequest, message: Wording, status: int, ruleset: RuleSet | None = None
) -> HttpResponse:
    html = Html(reader_for(request, ruleset))
    return page(request, "trouble.html", {"message": message, "status": status}, status=status, html=html)


def damaged_game(request: HttpRequest, error: Exception) -> HttpResponse | None:
    """The page for a game that cannot be opened. None if the error is not that game's fault."""
    route = request.resolver_match
    if route is None or route.namespace or "game_id" not in route.kwargs:
        return None
    if isinstance(
        error, (*database.FAILURES, Http404, BadRequest, SuspiciousOperation, MultiPartParserError)
    ):
        return None
    try:
        access = permissions.game_access(route.kwargs["game_id"], member_of(request))
    except permissions.NoSuchGame:
        return None
    if not access.row.published or (health.examine(access.row.pk) and not isinstance(error, UnreadableLog)):
        return None
    reason = _("Its rules fail on it. The server's owner will find the cause in its output.")
    if isinstance(error, UnreadableLog):
        reason = error.message
    return page(request, "damaged.html", {"access": access, "row": access.row, "reason": reason}, status=422)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return trouble(
        request, _("There is no such page, or it is a private game in which you hold no seat."), 404
    )


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return trouble(request, _("The request is malformed or too large."), 400)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return first_answer(request) or trouble(
        request, _("This form has expired, or cookies are off. Reload its page and send it again."), 403
    )


def server_error(request: HttpRequest) -> HttpResponse:
    # The database may be what failed, so the page must not ask it who is signed in.
    request.__dict__.pop("user", None)
    if isinstance(error := sys.exception(), database.FAILURES):
        return trouble(request, database.failure_message(error), 503)
    return trouble(
        request,
        _("Something went wrong on the server. Check the game before you send your order again."),
        500,
    )
