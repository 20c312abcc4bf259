"""Who sits where: invitations and handovers. For a draft, also the lobby from which it is published."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil.club import access, computer, drafts, seating
from vexil.club.drafts import Draft
from vexil.club.models import Member
from vexil.kernel import REFEREE, Pick, Record, Refusal, Rows, Text, _
from vexil.kernel.records import asks_of
from vexil.kernel.story import story

from ..drawing import absolute, go, local_only, members_only, page, url, whole_number
from ..forms import Form
from .game import game_html


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def seats(request: HttpRequest, member: Member, game_id: str) -> HttpResponse:
    visit = access.visit(game_id, member)
    row = visit.row
    if row.demo or not visit.held:
        raise Refusal("seat", _("You hold no seat in this game."))
    if request.headers.get("Vexil-Revision") == str(row.revision):
        return HttpResponse(status=204)
    if row.published and request.GET.get("lobby"):
        # Those who waited in the lobby go on to the game.
        return go(url("game", game_id))
    bring, publish, refusal = _bring_form(visit), Form([], row.ruleset), None
    if request.method == "POST":
        try:
            if after := _act(request, visit, bring, publish):
                return go(after)
        except Refusal as refused:
            if refused.rule == "seat" and not visit.organises:
                raise
            refusal = refused

    links = {
        invite.seat: absolute(url("join", seating.token_of(invite)))
        for invite in row.invites.all()
        if visit.organises or invite.seat in visit.held
    }
    closed = seating.why_closed(row)
    context = {
        "visit": visit,
        "row": row,
        "ruleset": row.ruleset,
        "seats": list(row.seats.select_related("member")),
        "links": links,
        "local_only": local_only(),
        "admits": visit.organises and not closed,
        "closed": closed,
        "computer_plays": computer.plays(row.ruleset),
        "refusal": refusal,
        "refused_name": request.POST.get("seat", "") if "newcomer" in request.POST else "",
        "bring": bring,
        "publish": publish,
    } | ({} if row.published else _lobby(visit))
    status = 422 if refusal else max(form.status for form in (bring, publish) if form)
    return page(request, "seats.html", context, status=status, html=game_html(request, visit))


def _lobby(visit: access.Visit) -> dict[str, Any]:
    row = visit.row
    draft = Draft.of(row)
    place = drafts.brought_to(row.ruleset)
    rows = draft.setup.get(place[0], []) if place else []
    brought = [(each.get("name"), each.get(place[1], REFEREE)) for each in rows if place]
    try:
        game = draft.rehearse(row.ruleset)
    except Refusal as refusal:
        return {"unready": refusal.message, "brought": brought, "opening": [], "rolls": False}
    (opening,) = story(game)
    # A rehearsal's dice are not the game's, so an opening that rolls is not shown.
    rolls = opening.dice is not None
    by_hand = rolls and game.position.options.hand_dice
    return {"unready": None, "brought": brought, "opening": [] if rolls else opening.blocks, "rolls": by_hand}


def _bring_form(visit: access.Visit) -> Form | None:
    ruleset = visit.row.ruleset
    place = drafts.brought_to(ruleset)
    if visit.row.published or place is None or visit.held[0] == REFEREE:
        return None
    rows = next(ask for ask in asks_of(ruleset.setup) if ask.name == place[0])
    assert isinstance(rows, Rows) and isinstance(rows.row, Record)
    others = Draft.of(visit.row).setup.get(place[0], [])
    if rows.most is not None and len(others) >= rows.most:
        return None

    def with_usual(ask: Text) -> Text:
        """What the others wrote, their sides say, is offered so that it is spelt alike."""
        written = dict.fromkeys(
            str(each[ask.name]) for each in others if ask.name != "name" and each.get(ask.name)
        )
        return replace(ask, usual=ask.usual or [Pick(value, value) for value in written])

    asks = [
        with_usual(ask) if isinstance(ask, Text) else ask for ask in rows.row.asks if ask.name != place[1]
    ]
    return Form([replace(rows.row, name="brought", asks=asks)], ruleset, visit.member)


def _act(request: HttpRequest, visit: access.Visit, bring: Form | None, publish: Form) -> str | None:
    """Where to go next, or None to draw the page again."""
    data, game_id, member = request.POST, visit.row.pk, visit.member
    assert member is not None
    do, seat = data.get("do"), data.get("seat", "").strip()
    own_seat = do in ("invite", "revoke") and seat in visit.held
    if not (visit.organises or own_seat or do == "bring"):
        raise Refusal("seat", _("Only a referee may do this."))
    match do:
        case "invite":
            seating.invite(game_id, seat, newcomer="newcomer" in data)
        case "revoke":
            seating.revoke(game_id, seat)
        case "take":
            seating.take(game_id, seat, member)
        case "computer" | "dismiss":
            computer.set_seat(game_id, seat, seated=do == "computer")
        case "vacate":
            seating.vacate(game_id, whole_number(seat) or 0)
            if not visit.row.seats.filter(member=member).exists():
                return url("home")
        case "public" | "private":
            seating.set_public(game_id, do == "public")
        case "discard":
            drafts.discard(game_id)
            return url("home")
        case "bring" if bring:
            try:
                if not bring.read(request):
                    return None
                drafts.bring(game_id, visit.held[0], bring.values["brought"])
            except Refusal as refusal:
                bring.refuse(refusal.under("brought"))
                return None
        case "bring":
            raise Refusal("stale", _("The game has moved on, and that order is no longer open."))
        case "publish":
            if not publish.read(request):
                return None
            try:
                drafts.publish(game_id, publish.dice)
            except Refusal as refusal:
                publish.refuse(refusal)
                return None
            return url("game", game_id)
    return url("seats", game_id)
