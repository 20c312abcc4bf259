"""The home page, the ledger and the health check."""

from __future__ import annotations

from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from vexil import catalogue
from vexil.club.games import demos, permissions
from vexil.club.games.ledger import ledger as accounts_of
from vexil.club.models import Member, StoredGame
from vexil.formats.writing.render import PlainText
from vexil.kernel import Refusal, RuleSet, Wording, _
from vexil.kernel.inputs.refusal import UnreadableLog

from ..forms.saving import unfinished
from ..responses import go, member_of, members_only, page, reader_for, url


def _cover(ruleset: RuleSet) -> str | None:
    """The address of the rule set's picture, if it has one."""
    path = f"static/{ruleset.id}/cover.svg"
    return f"/{path}" if (catalogue.folder(ruleset) / path).is_file() else None


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    mine = permissions.games_of(member) if member else []
    ids = {each.row.pk for each in mine}

    def headline(row: StoredGame) -> str:
        try:
            text: Wording = _("Not published yet")
            if row.published:
                text = permissions.spectator(row).perspective(None).status().headline
            return PlainText(reader_for(request, row.ruleset)).inline(text)
        except (UnreadableLog, Refusal) as unreadable:
            return PlainText(reader_for(request)).inline(unreadable.message)

    context = {
        "mine": mine,
        "unfinished": list(unfinished(member)) if member else [],
        "waits_for": permissions.waits_for,
        "headline": headline,
        "cover": _cover,
        "demos": demos.listed(),
        "open_games": [row for row in permissions.open_games() if row.pk not in ids],
        "rulesets": catalogue.rulesets(),
    }
    return page(request, "home.html", context)


@require_POST
def restart_demo(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    row = demos.restart(catalogue.ruleset(ruleset_id)) if settings.VEXIL_DEMO else None
    if row is None:
        raise Http404
    return go(url("game", row.pk))


@require_safe
@members_only
def ledger(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, "ledger.html", {"books": accounts_of(member)})


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")
