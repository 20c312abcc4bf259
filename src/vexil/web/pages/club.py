"""The pages that any member reads: the club's list, each member's record, and their own library."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from vexil import catalogue
from vexil.club.games import cards, permissions
from vexil.club.models import Member, StoredGame
from vexil.club.operations import membership
from vexil.club.people import accounts
from vexil.formats.writing.render import PlainText
from vexil.kernel import REFEREE

from ..responses import members_only, page, reader_for


@dataclass(frozen=True)
class _RecordLine:
    row: StoredGame
    played: list[str]
    refereed: bool
    # How the game stands or ended, as a spectator reads it.
    headline: str


@require_safe
@members_only
def library(request: HttpRequest, member: Member) -> HttpResponse:
    shelves = [(ruleset, kind) for ruleset in catalogue.rulesets() for kind in ruleset.keepsakes]
    return page(request, "library.html", {"shelves": shelves})


@require_safe
@members_only
def club(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, "club.html", {"members": accounts.listed()})


@require_safe
@members_only
def record(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    """A member's record of games. Only those that the reader could open are listed or counted."""
    subject = get_object_or_404(Member, pk=number)
    rows = permissions.listed().filter(pk__in=subject.seats.values("game"), draft=None, demo=False)
    lines = []
    for row in rows.order_by("finished", "-updated_at"):
        with suppress(permissions.NoSuchGame):
            access = permissions.access_to(row, member)
            held = [seat.name for seat in access.seats if seat.member_id == subject.pk]
            played = [name for name in held if name != REFEREE]
            lines.append(_RecordLine(row, played, REFEREE in held, _headline(request, access)))
    context = {"subject": subject, "lines": lines, "manages": membership.may_manage(member, subject)}
    return page(request, "member.html", context)


def _headline(request: HttpRequest, access: permissions.GameAccess) -> str:
    row = access.row
    return PlainText(reader_for(request, row.ruleset if row.playable else None)).inline(cards.headline(row))
