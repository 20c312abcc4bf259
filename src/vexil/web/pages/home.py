"""The home page, the list of past games, the choice of a new one, and the health check."""

from __future__ import annotations

from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from vexil import catalogue
from vexil.club.games import cards, demos, housekeeping, sign_ups
from vexil.club.models import NAME_LENGTH, Member, StoredGame
from vexil.club.notices import services
from vexil.club.notices.carriers import CARRIERS
from vexil.club.talk.meetings import when_and_where
from vexil.formats.writing.render import PlainText

from ..forms.saving import unfinished
from ..responses import go, member_of, members_only, page, reader_for, url
from .thumbnails import cover_address, thumbnail_address

_CARDS_A_PAGE = 30


def _for_cards(request: HttpRequest) -> dict[str, Any]:
    """What cards.html needs."""

    def worded(row: StoredGame, text: object) -> str:
        """The text in the reader's language, from the catalogue of this game's rule set."""
        return PlainText(reader_for(request, row.ruleset if row.playable else None)).inline(text)

    return {
        "worded": worded,
        "headline": cards.headline,
        "when_and_where": when_and_where,
        "cover": cover_address,
        "thumbnail": thumbnail_address,
        "rulesets": catalogue.rulesets(),
    }


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    mine = cards.cards_of(member) if member else []
    ids = {card.row.pk for card in mine}
    context = {
        "current": [card for card in mine if not card.past],
        "past": sum(card.past for card in mine),
        "has_deleted": member is not None and housekeeping.restorable_by(member).exists(),
        "applications": list(sign_ups.of(member)) if member else [],
        "unfinished": list(unfinished(member)) if member else [],
        "faults": services.faults() if member and member.is_owner else {},
        "carriers": CARRIERS,
        "demos": demos.listed(),
        "open_games": [row for row in cards.open_to_spectators() if row.pk not in ids],
    }
    return page(request, "home.html", context | _for_cards(request))


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def past(request: HttpRequest, member: Member) -> HttpResponse:
    """The list of past games, and of deleted ones to restore. A search looks through current games too."""
    if request.method == "POST":
        housekeeping.restore(game_id := request.POST.get("restore", ""), member)
        return go(url("game", game_id))
    query, words = request.GET.get("q", "").strip()[:NAME_LENGTH], PlainText(reader_for(request))
    found = [
        card
        for card in cards.cards_of(member)
        if (card.matches(query, words.inline(card.row.ruleset_name)) if query else card.past)
    ]
    context = {
        "query": query,
        "found": Paginator(found, _CARDS_A_PAGE).get_page(request.GET.get("page")),
        "deleted": list(housekeeping.restorable_by(member)),
        "restorable_for": housekeeping.RESTORABLE_FOR,
    }
    return page(request, "past-games.html", context | _for_cards(request))


@require_safe
@members_only
def choose_ruleset(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, "new-game.html", _for_cards(request))


@require_POST
def restart_demo(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    row = (
        demos.restart(catalogue.ruleset(ruleset_id), request.POST.get("title"))
        if settings.VEXIL_DEMO
        else None
    )
    if row is None:
        raise Http404
    return go(url("game", row.pk))


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")
