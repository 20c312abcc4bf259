"""Amending a running game's own rules in the editor, and copying them to the shelf."""

from __future__ import annotations

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from vexil.club.games import amending, permissions
from vexil.club.games.permissions import GameAccess
from vexil.club.library import kept_rules, maps, shared_rules
from vexil.club.models import KeptRules, Member
from vexil.formats.writing.render import PlainText
from vexil.kernel import Refusal, _

from ..play.links import game_html
from ..responses import go, members_only, page, reader_for, url, whole_number
from .rules_shelf import chosen_map


def _access(member: Member, game_id: str) -> GameAccess:
    access = permissions.game_access(game_id, member)
    permissions.require_published(access.row)
    if not (access.row.ruleset.own_rules and access.row.ruleset.own_rules.amendment):
        raise Http404
    return access


@require_POST
@members_only
def keep(request: HttpRequest, member: Member, game_id: str) -> HttpResponse:
    access = _access(member, game_id)
    kept = amending.copy_to_shelf(access, PlainText(reader_for(request, access.row.ruleset)).inline)
    return go(f"{url('kept-rules')}#rules-{kept.pk}")


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def amend(request: HttpRequest, member: Member, game_id: str) -> HttpResponse:
    access = _access(member, game_id)
    if not access.organises:
        raise Refusal("seat", _("Only a referee may do this."))
    if not access.may_stand_in:
        raise Refusal("seat", _("In a game with secrets, only a referee who holds no seat may do this."))
    if request.POST.get("do") == "edit":
        kept = amending.begin(access, PlainText(reader_for(request, access.row.ruleset)).inline)
        return go(url("rules-editor", kept.pk))
    if (copy := amending.working_copy(access)) is None:
        return go(url("game-rules", game_id))
    refusal, changes = None, []
    try:
        if request.method == "POST":
            return go(_act(request, member, access, copy))
    except Refusal as refused:
        refusal = refused
    try:
        changes, obstacle = amending.preview(access, copy), None
    except Refusal as refused:
        obstacle = refused
    context = {
        "row": access.row,
        "kept": copy,
        "changes": changes,
        "obstacle": obstacle,
        "refusal": refusal,
        "reason": request.POST.get("reason", ""),
        "maps": maps.shelf(member).filter(ruleset_id=copy.ruleset_id),
    }
    return page(
        request, "amend.html", context, status=422 if refusal else 200, html=game_html(request, access)
    )


def _act(request: HttpRequest, member: Member, access: GameAccess, kept: KeptRules) -> str:
    """Does what the form asks, and returns the address to go to."""
    row, do = access.row, request.POST.get("do")
    if do == "discard":
        shared_rules.remove(kept)
        return url("game-rules", row.pk)
    if do == "map":
        shared_rules.arrange(kept, offered=False, map=chosen_map(member, kept, request.POST.get("map")))
        return url("amend", row.pk)
    if whole_number(request.POST.get("revision")) != kept.revision:
        raise kept_rules.changed_elsewhere()
    amending.amend(access, kept, request.POST.get("reason", ""), whole_number(request.POST.get("seen")))
    return url("game-rules", row.pk)
